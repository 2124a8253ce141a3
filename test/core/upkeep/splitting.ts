import { inEnglish } from '../../../src/core/base/message';
import { planClean } from '../../../src/core/upkeep/clean/clean';
import type { CleanOptions } from '../../../src/core/upkeep/clean/shrink';
import { applyPlan } from '../../../src/node/writing/writer';
import { Repository, type Folder } from '../../support/repository';
import { projectOn } from './cleaning';

/** About 40 tokens a row, mostly in words that no other name's rows have. */
export const rowsAbout = (name: string, count = 10) =>
  Array.from({ length: count }, (_, at) => {
    const words = Array.from('abcdefghijkl', (letter) => `${letter}${'abcde'[at % 5]}${name}`);
    return `- The ${name} step number ${at} is for the ${words.join(' ')}.`;
  });

export const section = (heading: string, name: string, count = 10) => [
  heading,
  '',
  ...rowsAbout(name, count),
  '',
];

/** By default, moves all that may go. */
export async function split(folder: Folder, options: CleanOptions = {}) {
  const cleaning = await planClean(projectOn(folder), { budget: 1, split: true, ...options });
  await applyPlan(folder.root, cleaning.plan, { git: folder instanceof Repository });
  return { ...cleaning, notes: cleaning.plan.notes.map(inEnglish).join('\n') };
}
