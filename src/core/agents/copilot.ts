import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const copilot: Agent = {
  name: 'copilot',
  title: 'GitHub Copilot',
  signs: ['.github/copilot-instructions.md', '.github/instructions'],
  ownRules: (files) => filesOfSources(files, [{ path: '.github/copilot-instructions.md' }]),
  sharedRules: ['AGENTS.md', 'CLAUDE.md'],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: '.github/copilot-instructions.md', header: '' }]),
};
