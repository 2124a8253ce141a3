// Judges a call by the pages that it would delete, empty or move. Removing one side page is everyday work.
import phrases from '../../../templates/guard.json';
import { isInside } from '../base/paths';
import type { Files } from '../base/ports';
import { quotedPath } from '../base/quoting/quotedPath';
import { fillTemplate } from '../base/template';
import { judgeBankWrites, type BankMap } from './bankWrites';
import type { Ruling } from './ruling';
import type { Sweep } from './sweeps';

/** More would only lengthen the answer. */
const PAGES_NAMED = 3;

async function judgeInBank(files: Files, map: BankMap, sweeps: Sweep[], bank: string): Promise<Ruling[]> {
  const pages = map.pages.filter((page) => isInside(bank, page));
  const core = pages.filter((page) => map.core?.includes(page));
  const reachedBy = (wanted: Sweep['does']): string[] =>
    pages.filter((page) =>
      sweeps.some(
        (sweep) =>
          sweep.does === wanted &&
          !(sweep.to !== undefined && isInside(bank, sweep.to)) &&
          (sweep.among?.some((state) => map[state]?.includes(page)) ?? true) &&
          sweep.reaches(page, bank || page),
      ),
    );
  const [deleted, displaced] = [reachedBy('deletes'), reachedBy('displaces')];
  const folder = quotedPath(bank || '.');
  if (deleted.length > 0 && (core.length > 0 ? core : pages).every((page) => deleted.includes(page)))
    return [{ tier: 'block', reason: fillTemplate(phrases.bank.deleted, { file: folder }) }];

  const gone = [...new Set([...deleted, ...displaced])];
  const names =
    gone.slice(0, PAGES_NAMED).map(quotedPath).join(', ') + (gone.length > PAGES_NAMED ? ', …' : '');
  const isGrave = gone.length > 1 || gone.some((page) => core.includes(page));
  const faults = await judgeBankWrites(files, map, [
    ...deleted.map((path) => ({ path, destroys: true, deletes: true })),
    ...reachedBy('empties').map((path) => ({ path, content: '' })),
  ]);
  return [
    ...faults.slice(0, PAGES_NAMED),
    ...(isGrave
      ? [{ tier: 'confirm' as const, reason: fillTemplate(phrases.pagesGone, { files: names }) }]
      : []),
  ];
}

export async function judgeSweeps(files: Files, map: BankMap, sweeps: Sweep[]): Promise<Ruling[]> {
  if (sweeps.length === 0) return [];
  return (await Promise.all(map.folders.map((bank) => judgeInBank(files, map, sweeps, bank)))).flat();
}
