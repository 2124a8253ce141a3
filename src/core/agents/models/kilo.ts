import { baseName, folderOf } from '../../base/paths';
import type { Agent } from '../agent';
import { AGENTS_MD, instructionsListedIn, mcpEntry, obeying, placesIn, ruleFolder } from '../conventions';
import { modeSources } from '../ruleFolders';
import { passedOverFor } from '../settings';
import { stubFromAnywhere } from '../stub';
import { kiloHooks } from './kiloHooks';

const RULES = '.kilo/rules';
const OLDER_RULES = '.kilocode/rules';
const SETTINGS = ['kilo.json', 'kilo.jsonc'];

export const kilo: Agent = {
  name: 'kilo',
  title: 'Kilo Code',
  ...kiloHooks,
  signs: ['.kilo', '.kilocode', '.kilocoderules', ...SETTINGS],
  sources: [
    ...[RULES, OLDER_RULES].map((path) => ({ path, extensions: ['md'] })),
    // Only the older engine reads subfolders and text files.
    { ...ruleFolder(OLDER_RULES, ['md', 'txt']), unsure: true },
    { path: '.kilocoderules' },
    AGENTS_MD,
    { path: 'CLAUDE.md', unless: [AGENTS_MD.path] },
  ],
  async configuredSources(files) {
    const settings = SETTINGS.flatMap((name) => [name, `.kilo/${name}`]);
    const sources = await Promise.all([
      ...settings.map((path) => instructionsListedIn(files, path)),
      modeSources(files, '.kilocode', ['.kilocoderules-']),
      modeSources(files, '.kilo', []),
    ]);
    return sources.flat();
  },
  async idleAmong(files, path) {
    const rival = `${RULES}/${baseName(path)}`;
    return folderOf(path) === OLDER_RULES && (await files.kindOf(rival)) ? passedOverFor(rival) : undefined;
  },
  ignoreFiles: obeying({ path: '.kilocodeignore' }),
  // Both engines read the older folder and its mcp.json.
  places: placesIn(OLDER_RULES),
  skillFolders: ['.kilocode/skills', '.kilo/skills'],
  commandFolders: ['.kilocode/workflows'],
  mcp: async (args, files) =>
    mcpEntry('.kilocode/mcp.json', 'mcpServers', await stubFromAnywhere(files, args)),
};
