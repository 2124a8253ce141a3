import type { Agent } from '../agent';
import { AGENTS_MD, cutOff, SHARED_SKILLS } from '../conventions';
import { MCP_SERVER, stubFromAnywhere } from '../stub';

const OVERRIDE = 'AGENTS.override.md';
const BYTES_READ = 32 * 1024;

export const codex: Agent = {
  name: 'codex',
  title: 'Codex',
  signs: ['.codex', OVERRIDE],
  sources: [
    { path: OVERRIDE, nested: true },
    { ...AGENTS_MD, nested: true, unless: [OVERRIDE] },
  ],
  idleBecause: (_path, text) => cutOff(text, BYTES_READ, (start) => Buffer.byteLength(start)),
  places: [{ path: AGENTS_MD.path, header: '' }, { path: OVERRIDE }],
  skillFolders: [SHARED_SKILLS],
  async mcp(given, files) {
    const { command, args } = await stubFromAnywhere(files, given);
    const table = `mcp_servers.${MCP_SERVER}`;
    const text = `[${table}]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}`;
    return { parts: [{ kind: 'lines', path: '.codex/config.toml', text, unless: table }] };
  },
};
