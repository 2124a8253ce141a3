import type { Bank } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import { codeChangesOf } from '../../bank/reviews';
import { findDate } from '../../base/dates';
import type { TextEdit } from '../../base/edits';
import { message, UserError } from '../../base/message';
import { lineEndingOf, type Range } from '../../base/range';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { marker, markerPattern } from '../../markdown/markers';
import { shortId } from '../../project/history';
import type { Project } from '../../project/project';

/** The findings that a review clears. */
export const AGE_RULES = ['behind-code', 'review-overdue'];

/** At the top, where no open fence or later entry can swallow it. */
function markerEdit(document: Document, mark: string): TextEdit {
  const { text, blocks } = document;
  const start = headerEndOf(document);
  for (const { kind, range, text: own } of blocks) {
    const [existing] = (kind === 'html' && own.match(markerPattern('reviewed'))) || [];
    if (existing && own.startsWith(existing))
      return { start: range.start, end: range.start + existing.length, text: mark };
  }
  const ending = lineEndingOf(text);
  const lead = start === 0 || /[\r\n]/.test(text[start - 1] ?? '') ? '' : ending;
  return { start, end: start, text: lead + mark + ending + ending };
}

/** The date in a value, however it is written, or else a lone word such as `never`. Other words are the user's. */
function dateIn(value: string): Range | undefined {
  const date = findDate(value, true);
  if (date)
    return { start: date.start, end: date.end + (/^ ?[日月]/.exec(value.slice(date.end))?.[0].length ?? 0) };
  const [start, end] = /^["']?([\w/.-]+)["']?\s*$/d.exec(value)?.indices?.[1] ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

function stampEdits({ text, frontMatter }: Document, today: string): TextEdit[] {
  const line = /^(last-reviewed:[ \t]*)([^#\r\n]*)/m.exec(text.slice(0, frontMatter?.range.end ?? 0));
  const date = dateIn(line?.[2] ?? '');
  if (!line || !date) return [];
  const offset = line.index + (line[1]?.length ?? 0);
  return [{ start: offset + date.start, end: offset + date.end, text: today }];
}

/** Sets `last-reviewed` to today in those of the files that have it. It never adds the key. */
export function planReviewDates(banks: Bank[], paths: string[], today: string): ChangePlan {
  const changes = banks
    .flatMap(({ files }) => files)
    .flatMap(({ path, document }): FileChange[] =>
      document && paths.includes(path)
        ? [{ kind: 'edit', path, expected: document.text, edits: stampEdits(document, today) }]
        : [],
    );
  return { title: message('Refresh last-reviewed'), changes, notes: [] };
}

/** The mark is in the file, so once it is committed, teammates and CI see the review too. */
export async function planMarkReviewed(project: Project, paths: string[]): Promise<ChangePlan> {
  const [banks, history] = await Promise.all([findBanks(project), project.history()]);
  const { today } = project.workspace;
  const changes = [...new Set(paths)].flatMap((path): FileChange[] => {
    const bank = banks.find(({ files }) => files.some((file) => file.path === path));
    const document = bank?.files.find((file) => file.path === path)?.document;
    if (!bank || !document)
      throw new UserError(message('{0} is not a readable file of a memory bank.', path));
    // With the commit in it, a second review on the same day is a change too.
    const latest = history?.commits.find((commit) => codeChangesOf(commit, bank).length > 0);
    const mark = marker('reviewed', today, ...(latest ? [shortId(latest)] : []));
    const edits = [...stampEdits(document, today), markerEdit(document, mark)].filter(
      ({ start, end, text }) => document.text.slice(start, end) !== text,
    );
    return edits.length > 0 ? [{ kind: 'edit', path, expected: document.text, edits }] : [];
  });
  return { title: message('Mark as Reviewed'), changes, notes: [] };
}
