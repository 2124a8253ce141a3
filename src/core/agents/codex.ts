import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const codex: Agent = {
  name: 'codex',
  title: 'Codex',
  signs: ['.codex', 'AGENTS.override.md'],
  ownRules: (files) => filesOfSources(files, [{ path: 'AGENTS.md' }]),
  sharedRules: [],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: 'AGENTS.md', header: '' }]),
};
