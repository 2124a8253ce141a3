import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, obeying, placesIn, ruleFolder, SHARED_SKILLS } from '../conventions';
import { modeSources } from '../ruleFolders';
import { switchedOffInEditor } from '../settings';
import { STUB, stubFromAnywhere } from '../stub';

/** A rule in either hides the older files. */
const RULE_FOLDERS = ['.roo/rules', '~/.roo/rules'];

export const roo: Agent = {
  name: 'roo',
  title: 'Roo Code',
  signs: ['.roo', '.roorules', '.roomodes'],
  editor: { extension: 'RooVeterinaryInc.roo-cline' },
  sources: [
    ruleFolder('.roo/rules', ['md', 'txt']),
    { path: '.roorules', unless: RULE_FOLDERS },
    { path: '.clinerules', unless: [...RULE_FOLDERS, '.roorules'] },
    AGENTS_MD,
  ],
  configuredSources: (files) => modeSources(files, '.roo', ['.roorules-', '.clinerules-']),
  idleAmong: async (files, path) =>
    path === AGENTS_MD.path ? switchedOffInEditor(files, 'roo-cline.useAgentRules') : undefined,
  ignoreFiles: obeying({ path: '.rooignore' }),
  places: [...placesIn('.roo/rules'), { path: '.roorules' }, { path: '.clinerules' }],
  skillFolders: ['.roo/skills', SHARED_SKILLS],
  commandFolders: ['.roo/commands'],
  // On Windows it hands the command to cmd.exe, which cannot read a path that starts with `./`.
  mcp: async (args, files) =>
    mcpEntry(
      '.roo/mcp.json',
      'mcpServers',
      await stubFromAnywhere(files, args, `\${workspaceFolder}/${STUB}`),
    ),
};
