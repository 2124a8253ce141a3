import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const opencode: Agent = {
  name: 'opencode',
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  ownRules: (files) => filesOfSources(files, [{ path: 'AGENTS.md' }]),
  sharedRules: [],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: 'AGENTS.md', header: '' }]),
};
