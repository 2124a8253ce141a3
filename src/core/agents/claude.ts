import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const claude: Agent = {
  name: 'claude',
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md', 'CLAUDE.local.md'],
  ownRules: (files) => filesOfSources(files, [{ path: 'CLAUDE.md' }]),
  sharedRules: [],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: 'CLAUDE.md', header: '' }]),
};
