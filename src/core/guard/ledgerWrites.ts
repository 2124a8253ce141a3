// Verdicts cost a model's work, and are trusted because recording has checked them.
import phrases from '../../../templates/guard.json';
import { isInside } from '../base/paths';
import type { Files } from '../base/ports';
import { LEDGER } from '../verdicts/places';
import type { Ruling, Write } from './ruling';
import type { Sweep } from './sweeps';

/** Deleting one file of several passes, since that is what a damaged one asks for. */
async function losesVerdicts(files: Files, sweeps: Sweep[]): Promise<boolean> {
  // "git clean" is judged as the discarding of work.
  const own = sweeps.filter(({ among }) => among === undefined);
  const paths = own.length > 0 ? (await files.list(LEDGER)).map(({ name }) => `${LEDGER}/${name}`) : [];
  const lost = paths.filter((path) => own.some((sweep) => sweep.reaches(path, LEDGER)));
  return lost.length > 1 || (lost.length === 1 && paths.length === 1);
}

export async function judgeLedgerWrites(files: Files, writes: Write[], sweeps: Sweep[]): Promise<Ruling[]> {
  if (writes.some(({ path, deletes }) => isInside(LEDGER, path) && !deletes))
    return [{ tier: 'block', reason: phrases.ledger.written }];
  return (await losesVerdicts(files, sweeps)) ? [{ tier: 'confirm', reason: phrases.ledger.deleted }] : [];
}
