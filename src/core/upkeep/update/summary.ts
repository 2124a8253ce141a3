import phrases from '../../../../templates/summary.json';
import type { Bank } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import type { TextEdit } from '../../base/edits';
import { asMarkdownLine } from '../../base/quoting/markdownLine';
import { mayHoldSecret } from '../../base/secrets/possibleSecrets';
import { fillTemplate } from '../../base/template';
import { languageOf, type ProseLanguage } from '../../language/language';
import { marker, markerPattern } from '../../markdown/markers';
import { shortId, isRoutine, type Commit } from '../../project/history';
import { logEntryEdit } from './logEntry';

const SUBJECTS_SHOWN = 5;
const SUBJECT_LENGTH = 80;

/** After a rebase the last summarised commit is gone, and its date stands in for it. */
function notYetSummarised(bank: Bank, commits: Commit[]): Commit[] {
  const summaries = bank.files.flatMap(({ document }) => [
    ...(document?.text.matchAll(markerPattern('summary')) ?? []),
  ]);
  const known = summaries.map(([, details = '']) => details.split(' '));
  const latest = commits.findIndex((commit) => known.some(([, id]) => id && commit.id.startsWith(id)));
  if (latest >= 0) return commits.slice(0, latest);
  const oldest = commits.at(-1)?.date ?? '';
  // A summary from before the last review covers none of these commits.
  const through =
    known
      .map(([date = '']) => date)
      .filter((date) => date > oldest)
      .sort()
      .at(-1) ?? '';
  return commits.filter(({ date }) => date > through);
}

function sentenceOf(commits: Commit[], language: ProseLanguage): string | undefined {
  const { entry, separator } = phrases[language];
  const subjects = commits
    .filter(({ subject }) => !isRoutine(subject) && !mayHoldSecret(subject))
    .flatMap(
      ({ subject }) =>
        asMarkdownLine(
          [...subject].length > SUBJECT_LENGTH
            ? `${[...subject].slice(0, SUBJECT_LENGTH).join('')}…`
            : subject,
        ) ?? [],
    );
  const unique = [...new Set(subjects)];
  if (unique.length === 0) return undefined;
  const shown = [...unique.slice(0, SUBJECTS_SHOWN), ...(unique.length > SUBJECTS_SHOWN ? ['…'] : [])];
  return fillTemplate(entry, { count: String(commits.length), subjects: shown.join(separator) });
}

export interface Summary {
  path: string;
  expected: string;
  edit: TextEdit;
  count: number;
}

/** One dated line for the commits that neither a review nor an earlier summary covers. */
export function summaryOf(bank: Bank, unrecorded: Commit[]): Summary | undefined {
  const commits = notYetSummarised(bank, unrecorded);
  const [newest] = commits;
  const journals = bank.files.flatMap(({ path, role, document }) =>
    document && isJournal(role) ? [{ path, document }] : [],
  );
  // The index is read for every task, and has no log.
  if (bank.layout === 'indexed') journals.reverse();
  const language = languageOf(journals.map(({ document }) => document.text).join('\n'));
  const sentence = sentenceOf(commits, language);
  if (!newest || !sentence) return undefined;
  const entry = { date: newest.date, sentence, mark: marker('summary', newest.date, shortId(newest)) };
  // The bank's own heading in either file, before a new one.
  for (const newHeading of [undefined, phrases[language].heading]) {
    for (const { path, document } of journals) {
      const edit = logEntryEdit(document, entry, newHeading);
      if (edit) return { path, expected: document.text, edit, count: commits.length };
    }
  }
  return undefined;
}
