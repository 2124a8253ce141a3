import guardPlugin from '../../../../templates/packs/cline-guard.js.txt';
import windowsHookScript from '../../../../templates/packs/cline-hook.ps1.txt';
import hookScript from '../../../../templates/packs/cline-hook.sh.txt';
import plugin from '../../../../templates/packs/cline-plugin.js.txt';
import { message } from '../../base/message';
import { extensionOf, joinPath } from '../../base/paths';
import { fillTemplate } from '../../base/template';
import type { Part } from '../../changes/parts';
import type { Agent } from '../agent';
import { AGENTS_MD, placesIn, pluginText, ruleFolder, scopedBy, SHARED_SKILLS } from '../conventions';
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
    if (path === AGENTS_MD.path || extensionOf(path) === 'mdc') return undefined;
    if (headerValue(text, 'disabled') === 'true')
      return {
        reason: message('It is disabled.'),
        broken: true,
        remedy: { key: 'disabled', value: 'false' },
      };
    // Only the CLI and the newer engine drop such a rule.
    if (hasInvalidHeader(text))
      return { reason: message('Its front matter is not valid YAML.'), broken: false };
    return headerValue(text, 'paths') === undefined ? undefined : scopedBy('paths');
  },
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

  forUser({ documents, cline: home, clineExtension, launcher }) {
    const rules = documents === undefined ? [] : [joinPath(documents, 'Cline/Rules')];
    const settings = [home === undefined ? home : joinPath(home, 'data'), clineExtension].filter(
      (folder) => folder !== undefined,
    );
    return {
      sources: [...rules, ...(home ? [`${home}/rules`] : [])].map((path) => ({ path, extensions })),
      // A global rule replaces a project's rule of the same name, so this name is like none of ours.
      places: rules.map((folder) => ({ path: `${folder}/memory-bank-keeper-global.md`, header: '' })),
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
