// How far a text can be taken for the truth of today. It scales the match, so a far better match still wins.
import type { Bank, BankFile } from '../../bank/bank';
import { doubtAbout } from '../../bank/authority';
import type { Report } from '../../check/report';
import { doubtsOf } from '../context/marks';
import { isArchived, type Passage } from '../context/passages';
import { placePassages } from '../context/topics';

export type Checked = Pick<Report, 'findings' | 'assessments'>;

const PAGE = { archive: 0.7, record: 0.75, doubted: 0.95 };
const LOG = { newest: 0.95, oldest: 0.85 };
const LINE = { stale: 0.6, 'in doubt': 0.9, verified: 1.15 };

function weightOfPage(bank: Bank, file: BankFile): number {
  if (isArchived(bank, file)) return PAGE.archive;
  if (file.role === 'record') return PAGE.record;
  return file.document && doubtAbout(file.document) ? PAGE.doubted : 1;
}

/** For each passage of one page. An entry of a log counts for less the more entries are newer. */
export function weightsOf(bank: Bank, file: BankFile, passages: Passage[]): number[] {
  const placed = placePassages(passages);
  const dates = [...new Set(placed.flatMap(({ date }) => date ?? []))].sort().reverse();
  const ages = new Map(dates.map((date, at) => [date, at / Math.max(1, dates.length - 1)]));
  const page = weightOfPage(bank, file);
  return placed.map(({ topic, date = '' }) =>
    topic === 'log' ? page * (LOG.newest - (LOG.newest - LOG.oldest) * (ages.get(date) ?? 0)) : page,
  );
}

/** What the check says of a line. */
export function lineWeightsOf(checked?: Checked): (file: string, line: number) => number {
  const weights = new Map<string, number>();
  for (const { status, statement } of checked?.assessments ?? [])
    if (status === 'verified')
      for (let line = statement.line; line <= statement.endLine; line++)
        weights.set(`${line} ${statement.page.path}`, LINE.verified);
  for (const { file, line, word } of doubtsOf(checked?.findings ?? [])) {
    const key = `${line} ${file}`;
    weights.set(key, Math.min(LINE[word], weights.get(key) ?? 1));
  }
  return (file, line) => weights.get(`${line} ${file}`) ?? 1;
}
