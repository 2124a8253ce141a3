import { isInside } from '../../base/paths';
import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, placesIn, ruleFolder, scopedBy, SHARED_SKILLS } from '../conventions';
import { headerList, headerValue } from '../ruleHeader';
import { STUB } from '../stub';

const SCOPED = '.github/instructions';

/** VS Code adds a rule with one of these to each request, whether or not a file is attached. */
const EVERYWHERE = ['**', '**/*', '*'];

export const copilot: Agent = {
  name: 'copilot',
  title: 'Copilot',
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
    const isEverywhere = headerList(text, 'applyTo').some((glob) => EVERYWHERE.includes(glob));
    if (isEverywhere || !isInside(SCOPED, path)) return undefined;
    return { ...scopedBy('applyTo'), remedy: { key: 'applyTo', value: "'**'" } };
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
