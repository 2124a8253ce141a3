import { noBankError } from '../../bank/absence';
import type { Bank } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import type { Project } from '../../project/project';
import { loadOf, type Load } from './load';

export type BankLoad = Load & { bank: Bank };

/** Each bank with what a task loads of it, the heaviest first. `budget` outweighs the configured one. */
export async function banksByLoad(project: Project, budget?: number): Promise<[BankLoad, ...BankLoad[]]> {
  const loads = await Promise.all(
    (await findBanks(project)).map(async (bank) => {
      const load = await loadOf(project, bank);
      return { ...load, bank, limit: budget ?? load.limit };
    }),
  );
  const [first, ...rest] = loads.sort((a, b) => b.total - a.total);
  if (!first) throw await noBankError(project);
  return [first, ...rest];
}
