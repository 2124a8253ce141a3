import { findBanks } from '../../bank/discovery';
import { isInside } from '../../base/paths';
import { lossesOf } from '../../losses/losses';
import { titleOf, type Problem, type Rule } from '../rule';

export const contentLost: Rule = {
  name: 'content-lost',
  async check({ project, bank, pages }) {
    const losses = await lossesOf(project);
    if (losses.length === 0) return [];
    const banks = await findBanks(project);
    const innermostFirst = banks.toSorted((a, b) => b.dir.length - a.dir.length);
    return losses.flatMap(({ path, reason }): Problem[] => {
      // The main bank speaks for one that is gone altogether.
      const home = innermostFirst.find(({ dir }) => isInside(dir, path)) ?? banks[0];
      // Problems cannot open a file that is not there, so the bank's first page carries the finding.
      const page = pages.find((each) => each.path.normalize() === path) ?? pages[0];
      return page && home?.dir === bank.dir ? [{ ...titleOf(page), level: 'warning', message: reason }] : [];
    });
  },
};
