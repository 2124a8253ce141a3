import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, placesIn, ruleFolder } from '../conventions';
import { modeSources } from '../ruleFolders';
import { STUB } from '../stub';

export const kilo: Agent = {
  name: 'kilo',
  title: 'Kilo Code',
  signs: ['.kilo', '.kilocode', '.kilocoderules'],
  sources: [
    ruleFolder('.kilocode/rules', ['md', 'txt']),
    ruleFolder('.kilo/rules', ['md', 'txt']),
    { path: '.kilocoderules' },
    AGENTS_MD,
  ],
  configuredSources: (files) => modeSources(files, '.kilocode', ['.kilocoderules-']),
  places: placesIn('.kilocode/rules'),
  skillFolders: ['.kilocode/skills'],
  commandFolders: ['.kilocode/workflows'],
  mcp: (args) => mcpEntry('.kilocode/mcp.json', 'mcpServers', { command: `./${STUB}`, args }),
};
