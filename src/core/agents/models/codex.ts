import { parse } from 'smol-toml';
import type { Files } from '../../base/ports';
import { textIn } from '../../base/textIn';
import type { Agent } from '../agent';
import { AGENTS_MD, cutOff, SHARED_SKILLS } from '../conventions';
import { MCP_SERVER, stubFromAnywhere } from '../stub';
import { codexHooks } from './codexHooks';

const OVERRIDE = 'AGENTS.override.md';
const SETTINGS = '.codex/config.toml';
const USUAL_BYTES_READ = 32 * 1024;

function limitIn(settings: string): unknown {
  try {
    return parse(settings).project_doc_max_bytes;
  } catch {
    // Codex reports broken settings itself.
    return undefined;
  }
}

async function bytesRead(files: Files): Promise<number> {
  for (const path of [SETTINGS, `~/${SETTINGS}`]) {
    const limit = limitIn((await textIn(files, path)) ?? '');
    if (typeof limit === 'number') return limit;
  }
  return USUAL_BYTES_READ;
}

export const codex: Agent = {
  name: 'codex',
  title: 'Codex',
  ...codexHooks,
  signs: ['.codex', OVERRIDE],
  sources: [
    { path: OVERRIDE, nested: true },
    { ...AGENTS_MD, nested: true, unless: [OVERRIDE] },
  ],
  idleAmong: async (files, _path, text) =>
    cutOff(text, Buffer.from(text).toString('utf8', 0, await bytesRead(files)).length),
  places: [{ path: AGENTS_MD.path, header: '' }, { path: OVERRIDE }],
  skillFolders: [SHARED_SKILLS],
  async mcp(given, files) {
    const { command, args } = await stubFromAnywhere(files, given);
    const table = `mcp_servers.${MCP_SERVER}`;
    const text = `[${table}]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}`;
    return { parts: [{ kind: 'lines', path: SETTINGS, text, unless: table }] };
  },
};
