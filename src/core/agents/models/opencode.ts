import guardPlugin from '../../../../templates/packs/opencode-guard.js.txt';
import plugin from '../../../../templates/packs/opencode-plugin.js.txt';
import { joinPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import type { Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { AGENTS_MD, instructionsListedIn, mcpEntry, pluginText, SHARED_SKILLS } from '../conventions';
import { stubFromAnywhere } from '../stub';

const READER_HEADER = [
  'mode: subagent',
  'permission:',
  '  "*": deny',
  '  read: allow',
  '  grep: allow',
  '  glob: allow',
];

async function settingsIn(files: Files, folder: string): Promise<string> {
  const commented = joinPath(folder, 'opencode.jsonc');
  return (await files.kindOf(commented)) ? commented : joinPath(folder, 'opencode.json');
}

const pluginIn =
  (folder: string, name = 'memory-bank', template = plugin) =>
  (): Promise<Setup> =>
    Promise.resolve({
      parts: [{ kind: 'file', path: `${folder}/plugins/${name}.js`, text: pluginText(template, 'opencode') }],
    });

async function serverIn(files: Files, folder: string, command: string[]): Promise<Setup> {
  return mcpEntry(await settingsIn(files, folder), 'mcp', { type: 'local', command });
}

export const opencode: Agent = {
  name: 'opencode',
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  sources: [
    { ...AGENTS_MD, nested: true },
    { path: 'CLAUDE.md', unless: [AGENTS_MD.path] },
  ],
  configuredSources: async (files) => instructionsListedIn(files, await settingsIn(files, '')),
  places: [{ path: AGENTS_MD.path, header: '' }, { path: 'CLAUDE.md' }],
  skillFolders: [SHARED_SKILLS, '.claude/skills', '.opencode/skills'],
  commandFolders: ['.opencode/commands', '.opencode/command'],
  reader: { path: '.opencode/agents/memory-reader.md', header: READER_HEADER },
  hooks: pluginIn('.opencode'),
  guard: pluginIn('.opencode', 'memory-bank-guard', guardPlugin),
  async mcp(given, files) {
    const { command, args } = await stubFromAnywhere(files, given);
    return serverIn(files, '', [command, ...args]);
  },

  forUser({ config, launcher }) {
    if (config === undefined) return { sources: [], places: [] };
    const home = joinPath(config, 'opencode');
    const rules = `${home}/AGENTS.md`;
    return {
      sources: [{ path: rules }, { path: '.claude/CLAUDE.md', unless: [rules] }],
      places: [{ path: rules, header: '' }],
      skillFolders: [`${home}/skills`],
      reader: { path: `${home}/agents/memory-reader.md`, header: READER_HEADER },
      hooks: pluginIn(home),
      mcp: (args, files) => serverIn(files, home, [launcher, ...args]),
    };
  },
};
