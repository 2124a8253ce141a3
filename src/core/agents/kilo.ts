import type { Agent } from './agent';
import { filesOfSources } from './ruleFolders';

export const kilo: Agent = {
  name: 'kilo',
  title: 'Kilo Code',
  signs: ['.kilo', '.kilocode', '.kilocoderules'],
  ownRules: (files) => filesOfSources(files, [{ path: '.kilocode/rules/memory-bank.md' }]),
  sharedRules: ['AGENTS.md'],
  alwaysApplies: () => true,
  rulePlaces: () => Promise.resolve([{ path: '.kilocode/rules/memory-bank.md', header: '' }]),
};
