import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const gemini: Agent = {
  name: 'gemini',
  title: 'Gemini CLI',
  signs: ['.gemini', 'GEMINI.md'],
  ownRules: (files) => filesOfSources(files, [{ path: 'GEMINI.md' }]),
  sharedRules: [],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: 'GEMINI.md', header: '' }]),
};
