import ignore from 'ignore';
import { isInside } from '../../base/paths';
import type { Files } from '../../base/ports';
import type { Setup } from '../../changes/parts';
import type { Agent, Idleness, IgnoreFile } from '../agent';
import { AGENTS_MD, mcpEntry, placesIn, ruleFolder, scopedBy } from '../conventions';
import { hookEntries, type Events, type HookPrefix } from '../hookEntries';
import { headerValue } from '../ruleHeader';
import { stringsIn, switchedOffBy } from '../settings';
import { STUB, stubFromAnywhere } from '../stub';

const MEMORY_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

const EVENTS: Events = {
  SessionStart: {},
  UserPromptSubmit: {},
  PostToolUse: { matcher: 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell' },
  Stop: {},
};

const GUARD_EVENTS: Events = {
  PreToolUse: {
    matcher: 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Read|Agent|Task|mcp__memory-bank__record',
  },
  UserPromptSubmit: {},
  SessionStart: { matcher: 'compact' },
};

function hooksFor(events: Events, prefix: HookPrefix = ''): Promise<Setup> {
  const parts = hookEntries({ agent: 'claude', path: '.claude/settings.json' }, events, prefix, (mark) => {
    // A shell that misses its script exits with 2, which would mean "block".
    const command = `sh "$CLAUDE_PROJECT_DIR/${STUB}" ${mark} || true`;
    // Copilot runs these too. On Windows it would give `command` to PowerShell, and deny the call when that fails.
    return { hooks: [{ type: 'command', command, powershell: 'exit 0', timeout: 60 }] };
  });
  return Promise.resolve({ parts });
}

/** Their lists add up. */
const SETTINGS_FILES = ['.claude/settings.json', '.claude/settings.local.json'];

/** It matches absolute paths, so only a glob that starts in any folder can be judged from the project. */
async function exclusionOf(files: Files, path: string): Promise<Idleness | undefined> {
  for (const settings of SETTINGS_FILES) {
    const globs = (await stringsIn(files, settings, ['claudeMdExcludes'])).filter((glob) =>
      glob.startsWith('**/'),
    );
    if (ignore({ allowRelativePaths: true }).add(globs).ignores(path))
      return switchedOffBy('claudeMdExcludes', settings);
  }
  return undefined;
}

/** `Read(…)` holds a pattern as in .gitignore. One that starts with `//` or `~` is not about the project. */
async function deniedIn(files: Files, path: string): Promise<IgnoreFile> {
  const denied = await stringsIn(files, path, ['permissions', 'deny']);
  const patterns = denied.flatMap(
    (rule) => /^Read\((?!\/\/|~)(.+)\)$/.exec(rule)?.[1]?.replace(/^\.\//, '/') ?? [],
  );
  return { path, patterns };
}

export const claude: Agent = {
  name: 'claude',
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md', 'CLAUDE.local.md'],
  editor: { extension: 'anthropic.claude-code' },
  sources: [
    ...MEMORY_FILES.map((path) => ({ path, nested: !path.includes('/') })),
    ruleFolder('.claude/rules'),
    { ...AGENTS_MD, unless: MEMORY_FILES },
  ],
  expandsImports: true,
  mayTrimImports: true,
  idleBecause: (path, text) =>
    isInside('.claude/rules', path) && headerValue(text, 'paths') !== undefined
      ? scopedBy('paths')
      : undefined,
  idleAmong: exclusionOf,
  ignoreFiles: (files) => Promise.all(SETTINGS_FILES.map((path) => deniedIn(files, path))),
  scopeOf: (path) => (isInside('.claude/rules', path) ? { key: 'paths', isAnchored: true } : undefined),
  headerToScope: (path, globs) =>
    isInside('.claude/rules', path) ? [{ key: 'paths', value: globs }] : undefined,
  // A new CLAUDE.md would hide the user's AGENTS.md, and other agents read it too.
  places: [...placesIn('.claude/rules'), { path: 'CLAUDE.md', header: '', imports: AGENTS_MD.path }],
  skillFolders: ['.claude/skills'],
  commandFolders: ['.claude/commands'],
  reader: {
    path: '.claude/agents/memory-reader.md',
    header: ['name: memory-reader', 'tools: Read, Grep, Glob'],
  },
  hooks: () => hooksFor(EVENTS),
  guard: () => hooksFor(GUARD_EVENTS, 'guard-'),
  // Without `alwaysLoad` the model sees only the tools' names.
  mcp: async (args, files) =>
    mcpEntry('.mcp.json', 'mcpServers', { ...(await stubFromAnywhere(files, args)), alwaysLoad: true }),
};
