import { ResourceTemplate, type McpServer } from '@modelcontextprotocol/server';
import type { BankFile } from '../core/bank/bank';
import { findBanks } from '../core/bank/discovery';
import { percentDecoded } from '../core/base/paths';
import { maskedLinesOf } from '../core/markdown/masking';
import { openProject } from '../node/project';

const PREFIX = 'memory-bank:///';
const mimeType = 'text/markdown';

/** Only a bank's own pages can be read, and without their secrets and hidden text. */
export function registerResources(server: McpServer, root: string): void {
  const pages = async (): Promise<BankFile[]> =>
    (await findBanks(openProject(root))).flatMap(({ files }) => files);
  const template = new ResourceTemplate(`${PREFIX}{+path}`, {
    list: async () => ({
      resources: (await pages()).map(({ path }) => ({
        name: path,
        uri: PREFIX + path.split('/').map(encodeURIComponent).join('/'),
        mimeType,
      })),
    }),
  });
  server.registerResource(
    'page',
    template,
    { description: 'A file of the memory bank', mimeType },
    async ({ href }) => {
      const wanted = percentDecoded(href.slice(PREFIX.length));
      const document = (await pages()).find(({ path }) => path === wanted)?.document;
      if (!document) throw new Error('That is not a readable file of the memory bank.');
      return { contents: [{ uri: href, mimeType, text: maskedLinesOf(document).join('\n') }] };
    },
  );
}
