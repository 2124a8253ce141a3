import header from '../../../../templates/cursor-header.md';
import { message } from '../../base/message';
import { extensionOf } from '../../base/paths';
import type { Part, Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, obeying, placesIn, ruleFolder, scopedBy, SHARED_SKILLS } from '../conventions';
import { headerValue } from '../ruleHeader';
import { STUB } from '../stub';

const CURSOR_HOOKS = '.cursor/hooks.json';

const EVENTS = ['sessionStart', 'beforeSubmitPrompt', 'postToolUse', 'preCompact', 'stop'];

const GUARD_EVENTS = ['preToolUse', 'postToolUse', 'beforeSubmitPrompt', 'preCompact'];

function hooksFor(events: string[], prefix = ''): Promise<Setup> {
  const entries = events.map((event): Part => {
    const mark = `hook cursor ${prefix}${event}`;
    // Windows runs this in PowerShell, which needs the ending. The file is a shell script too.
    return {
      kind: 'item',
      path: CURSOR_HOOKS,
      at: ['hooks', event],
      mark,
      value: { command: `./${STUB}.cmd ${mark}`, timeout: 60 },
    };
  });
  return Promise.resolve({
    parts: [{ kind: 'member', path: CURSOR_HOOKS, at: ['version'], value: 1, required: true }, ...entries],
  });
}

export const cursor: Agent = {
  name: 'cursor',
  title: 'Cursor',
  signs: ['.cursor', '.cursorrules', '.cursorignore', '.cursorindexingignore'],
  editor: { schemes: ['cursor'] },
  sources: [
    ruleFolder('.cursor/rules', ['mdc']),
    { path: '.cursorrules' },
    { ...AGENTS_MD, nested: true },
    { path: 'CLAUDE.md' },
    { ...ruleFolder('.cursor/rules'), ignored: true },
  ],
  idleBecause(path, text) {
    if (extensionOf(path) !== 'mdc' || headerValue(text, 'alwaysApply') === 'true') return undefined;
    const remedy = { key: 'alwaysApply', value: 'true' };
    return headerValue(text, 'globs')?.replace(/[[\]"' ]/g, '')
      ? { ...scopedBy('globs'), remedy }
      : { reason: message('"alwaysApply" is not true.'), broken: true, remedy };
  },
  ignoreFiles: obeying({ path: '.cursorignore' }),
  scopeOf: (path, text) =>
    extensionOf(path) === 'mdc' && headerValue(text, 'alwaysApply') !== 'true'
      ? { key: 'globs', isOffered: !!headerValue(text, 'description') }
      : undefined,
  headerToScope: (path, globs) =>
    extensionOf(path) === 'mdc'
      ? [
          { key: 'globs', value: globs.join(',') },
          { key: 'alwaysApply', value: 'false' },
        ]
      : undefined,
  places: placesIn('.cursor/rules', 'mdc', header),
  skillFolders: [SHARED_SKILLS, '.claude/skills', '.cursor/skills'],
  commandFolders: ['.cursor/commands'],
  reader: { path: '.cursor/agents/memory-reader.md', header: ['name: memory-reader', 'readonly: true'] },
  hooks: () => hooksFor(EVENTS),
  guard: () => hooksFor(GUARD_EVENTS, 'guard-'),
  mcp: (args) => mcpEntry('.cursor/mcp.json', 'mcpServers', { command: `\${workspaceFolder}/${STUB}`, args }),
};
