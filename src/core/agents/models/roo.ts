import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, placesIn, ruleFolder } from '../conventions';
import { modeSources } from '../ruleFolders';
import { STUB } from '../stub';

export const roo: Agent = {
  name: 'roo',
  title: 'Roo Code',
  signs: ['.roo', '.roorules', '.roomodes'],
  editor: { extension: 'RooVeterinaryInc.roo-cline' },
  sources: [
    ruleFolder('.roo/rules', ['md', 'txt']),
    { path: '.roorules', unless: ['.roo/rules'] },
    { path: '.clinerules', unless: ['.roo/rules', '.roorules'] },
    AGENTS_MD,
  ],
  configuredSources: (files) => modeSources(files, '.roo', ['.roorules-', '.clinerules-']),
  places: [...placesIn('.roo/rules'), { path: '.roorules' }, { path: '.clinerules' }],
  skillFolders: ['.roo/skills'],
  commandFolders: ['.roo/commands'],
  mcp: (args) => mcpEntry('.roo/mcp.json', 'mcpServers', { command: `./${STUB}`, args }),
};
