import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const windsurf: Agent = {
  name: 'windsurf',
  title: 'Windsurf',
  signs: ['.windsurf', '.windsurfrules', '.devin'],
  ownRules: (files) => filesOfSources(files, [{ path: '.windsurfrules' }]),
  sharedRules: ['AGENTS.md'],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: '.windsurfrules', header: '' }]),
};
