import guardPlugin from '../../../../templates/packs/cline-guard.js.txt';
import windowsHookScript from '../../../../templates/packs/cline-hook.ps1.txt';
import hookScript from '../../../../templates/packs/cline-hook.sh.txt';
import plugin from '../../../../templates/packs/cline-plugin.js.txt';
import { message } from '../../base/message';
import { baseName, extensionOf, folderOf, joinPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import { fillTemplate } from '../../base/template';
import { textIn } from '../../base/textIn';
import type { Part } from '../../changes/parts';
import type { Agent, Idleness } from '../agent';
import {
  AGENTS_MD,
  obeying,
  placesIn,
  pluginText,
  ruleFolder,
  scopedBy,
  SHARED_SKILLS,
} from '../conventions';
import { filesOfSource } from '../ruleFolders';
import { hasInvalidHeader, headerValue } from '../ruleHeader';
import { MCP_SERVER } from '../stub';

export const CLINE_ID = 'saoudrizwan.claude-dev';

const extensions = ['md', 'markdown', 'txt'];

const CLI_ONLY = message(
  "Only Cline's CLI gets the hooks, since its extension needs .clinerules to be a folder.",
);

const OLDER_ENGINE = [
  { ...ruleFolder('.clinerules', [...extensions, 'mdc', '']), except: ['workflows', 'hooks', 'skills'] },
  ruleFolder('.cursor/rules', ['mdc']),
  { path: '.cursorrules' },
  { path: '.windsurfrules' },
].map((source) => ({ ...source, unsure: true }));

/** In the order in which the CLI and the newer engine read them. Of rules with one name, they keep the last. */
const RULE_FOLDERS = [
  '.clinerules',
  '.cline/rules',
  '~/.cline/rules',
  '~/Documents/Cline/Rules',
  '~/Cline/Rules',
];

function nameOf(path: string, text: string): string {
  const given = headerValue(text, 'name')?.replace(/^["']|["']$/g, '');
  return (given || baseName(path).replace(/\.\w+$/, '')).toLowerCase();
}

async function replacementOf(files: Files, path: string, text: string): Promise<Idleness | undefined> {
  const at = RULE_FOLDERS.indexOf(folderOf(path));
  for (const folder of at < 0 ? [] : RULE_FOLDERS.slice(at + 1)) {
    for (const rival of await filesOfSource(files, { path: folder, extensions })) {
      if (nameOf(rival, (await textIn(files, rival)) ?? '') !== nameOf(path, text)) continue;
      const reason = message('Its CLI and newer engine read {0} instead, which has the same name.', rival);
      return { reason, broken: false };
    }
  }
  return undefined;
}

/** `disabled` overrules `enabled`. */
function switchOf(text: string): Idleness | undefined {
  const isNegative = headerValue(text, 'disabled') !== undefined;
  const [key, off, on] = isNegative ? ['disabled', 'true', 'false'] : ['enabled', 'false', 'true'];
  if (headerValue(text, key)?.toLowerCase() !== off) return undefined;
  return { reason: message('It is disabled.'), broken: true, remedy: { key, value: on } };
}

function globalRuleIn(folders: string[]): Pick<Agent, 'sources' | 'places'> {
  return {
    sources: folders.map((path) => ({ path, extensions })),
    // A global rule replaces a project's rule of the same name, so this name is like none of ours.
    places: folders.map((folder) => ({ path: `${folder}/memory-bank-keeper-global.md`, header: '' })),
  };
}

/** The extension runs only the script with no ending on Unix, and only the PowerShell one on Windows. */
function hookScripts(folder: string, event: string, prefix = ''): Part[] {
  const values = { event: prefix + event };
  return [
    { kind: 'file', path: `${folder}/${event}`, text: fillTemplate(hookScript, values), executable: true },
    { kind: 'file', path: `${folder}/${event}.ps1`, text: fillTemplate(windowsHookScript, values) },
  ];
}

export const cline: Agent = {
  name: 'cline',
  title: 'Cline',
  signs: ['.clinerules', '.cline', '.clineignore', 'cline_docs'],
  editor: { extension: CLINE_ID },
  sources: [
    { path: '.clinerules', extensions },
    { path: '.cline/rules', extensions },
    AGENTS_MD,
    ...OLDER_ENGINE,
  ],
  idleBecause(path, text) {
    if (extensionOf(path) === 'mdc')
      return headerValue(text, 'paths') === undefined ? undefined : scopedBy('paths');
    const off = switchOf(text);
    if (off || path === AGENTS_MD.path) return off;
    // Only the CLI and the newer engine drop such a rule.
    if (hasInvalidHeader(text))
      return { reason: message('Its front matter is not valid YAML.'), broken: false };
    return headerValue(text, 'paths') === undefined ? undefined : scopedBy('paths');
  },
  idleAmong: replacementOf,
  // Only the older engine obeys it.
  ignoreFiles: obeying({ path: '.clineignore', unsure: true }),
  // To the older engine an empty list means "never". Cursor has no such key.
  headerToSkip: (path) => (extensionOf(path) === 'mdc' ? { key: 'paths', value: '[]' } : undefined),
  scopeOf: (path) => (/^\.cline\/?rules\//.test(path) ? { key: 'paths', isAnchored: true } : undefined),
  headerToScope: (path, globs) =>
    /^\.cline\/?rules\/.*\.md$/.test(path) ? [{ key: 'paths', value: globs }] : undefined,
  scopeCaution: message(
    'Cline\'s CLI and newer engine may load a rule whatever its "paths" say. Nothing is saved there.',
  ),
  places: [{ path: '.clinerules' }, ...placesIn('.clinerules')],
  skillFolders: [SHARED_SKILLS, '.claude/skills', '.cline/skills'],
  commandFolders: ['.clinerules/workflows', '.cline/workflows'],

  async hooks(files) {
    // The CLI drops what its start hooks say, so a plugin speaks there.
    const forCli: Part = {
      kind: 'file',
      path: '.cline/plugins/memory-bank.js',
      text: pluginText(plugin, 'cline'),
    };
    if ((await files.kindOf('.clinerules')) !== 'file') {
      const events = ['TaskStart', 'PostToolUse', 'PreCompact'];
      return { parts: [forCli, ...events.flatMap((event) => hookScripts('.clinerules/hooks', event))] };
    }
    return {
      parts: [forCli, ...hookScripts('.cline/hooks', 'PostToolUse')],
      notes: [CLI_ONLY],
    };
  },

  async guard(files) {
    const forCli: Part = {
      kind: 'file',
      path: '.cline/plugins/memory-bank-guard.js',
      text: pluginText(guardPlugin, 'cline'),
    };
    if ((await files.kindOf('.clinerules')) === 'file') return { parts: [forCli], notes: [CLI_ONLY] };
    return {
      parts: [
        forCli,
        ...['PreToolUse', 'UserPromptSubmit'].flatMap((event) =>
          hookScripts('.clinerules/hooks', event, 'guard-'),
        ),
      ],
    };
  },

  forUser({ documents, isDocumentsMoved, cline: home, clineExtension, launcher }) {
    const rules = documents === undefined ? [] : [joinPath(documents, 'Cline/Rules')];
    const own = home === undefined ? [] : [joinPath(home, 'rules')];
    // The older engine asks the system for Documents, and the others look only in its usual place.
    const folders = isDocumentsMoved ? [...rules, ...own] : rules;
    const settings = [home === undefined ? home : joinPath(home, 'data'), clineExtension].filter(
      (folder) => folder !== undefined,
    );
    return {
      sources: globalRuleIn([...rules, ...own]).sources,
      places: globalRuleIn(folders).places,
      engines: isDocumentsMoved ? folders.map((folder) => globalRuleIn([folder])) : undefined,
      mcp:
        settings.length === 0
          ? undefined
          : (args) =>
              Promise.resolve({
                parts: settings.map((folder) => ({
                  kind: 'member',
                  path: joinPath(folder, 'settings/cline_mcp_settings.json'),
                  at: ['mcpServers', MCP_SERVER],
                  // The extension starts one server for all its windows.
                  value: { command: launcher, args: [...args, '--any-project'] },
                })),
              }),
    };
  },
};
