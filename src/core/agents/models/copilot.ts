import { message } from '../../base/message';
import { isInside } from '../../base/paths';
import type { Agent } from '../agent';
import {
  AGENTS_MD,
  mcpEntry,
  placesIn,
  ruleFolder,
  scopedBy,
  SHARED_SKILLS,
  WRONG_ENDING,
} from '../conventions';
import { headerList, headerValue } from '../ruleHeader';
import { switchedOffInEditor } from '../settings';
import { STUB } from '../stub';
import { copilotHooks } from './copilotHooks';

const SCOPED = '.github/instructions';

/** VS Code adds a rule with one of these to each request, whether or not a file is attached. */
const EVERYWHERE = ['**', '**/*', '*'];

/** The editor's setting that switches off the rules in each place. */
const SWITCHES: [place: string, setting: string, ...entry: string[]][] = [
  ['.github/copilot-instructions.md', 'github.copilot.chat.codeGeneration.useInstructionFiles'],
  [AGENTS_MD.path, 'chat.useAgentsMdFile'],
  ['CLAUDE.md', 'chat.useClaudeMdFile'],
  [SCOPED, 'chat.instructionsFilesLocations', SCOPED],
  ['.claude/rules', 'chat.instructionsFilesLocations', '.claude/rules'],
];

export const copilot: Agent = {
  name: 'copilot',
  title: 'Copilot',
  ...copilotHooks,
  signs: ['.github/copilot-instructions.md', SCOPED, '.github/agents', '.github/prompts'],
  sources: [
    { path: '.github/copilot-instructions.md' },
    ruleFolder(SCOPED),
    AGENTS_MD,
    { path: 'CLAUDE.md' },
    ruleFolder('.claude/rules'),
  ],
  idleBecause(path, text) {
    if (isInside('.claude/rules', path))
      return headerValue(text, 'paths') === undefined ? undefined : scopedBy('paths');
    if (!isInside(SCOPED, path)) return undefined;
    if (!path.endsWith('.instructions.md')) return WRONG_ENDING;
    const globs = headerList(text, 'applyTo');
    if (globs.some((glob) => EVERYWHERE.includes(glob))) return undefined;
    const why =
      globs.length > 0 ? scopedBy('applyTo') : { reason: message('It has no "applyTo".'), broken: false };
    return { ...why, remedy: { key: 'applyTo', value: "'**'" } };
  },
  async idleAmong(files, path) {
    const [, setting, ...entry] = SWITCHES.find(([place]) => isInside(place, path)) ?? [];
    return setting === undefined ? undefined : switchedOffInEditor(files, setting, ...entry);
  },
  scopeOf: (path, text) =>
    isInside(SCOPED, path) ? { key: 'applyTo', isOffered: !!headerValue(text, 'description') } : undefined,
  headerToScope: (path, globs) =>
    isInside(SCOPED, path) ? [{ key: 'applyTo', value: `"${globs.join(',')}"` }] : undefined,
  places: [
    { path: '.github/copilot-instructions.md', header: '' },
    ...placesIn(SCOPED, 'instructions.md', "---\napplyTo: '**'\n---\n"),
  ],
  skillFolders: [SHARED_SKILLS, '.claude/skills', '.github/skills'],
  commandFolders: ['.github/prompts'],
  reader: {
    path: '.github/agents/memory-reader.agent.md',
    header: ['name: memory-reader', "tools: ['read', 'search']"],
  },
  mcp: (args) =>
    mcpEntry('.vscode/mcp.json', 'servers', { type: 'stdio', command: `\${workspaceFolder}/${STUB}`, args }),
};
