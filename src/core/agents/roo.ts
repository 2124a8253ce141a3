import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const roo: Agent = {
  name: 'roo',
  title: 'Roo Code',
  signs: ['.roo', '.roorules', '.roomodes'],
  ownRules: (files) => filesOfSources(files, [{ path: '.roorules' }]),
  sharedRules: ['AGENTS.md'],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: '.roorules', header: '' }]),
};
