import { readablePagesOf, type Bank } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import { markFileOf, reviewMarksOf, type MarkFile } from '../../bank/reviewMarks';
import { reviewsOf } from '../../bank/reviews';
import { findDate } from '../../base/dates';
import type { TextEdit } from '../../base/edits';
import { message, UserError } from '../../base/message';
import { lineEndingOf, type Range } from '../../base/range';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { marker, markerPattern } from '../../markdown/markers';
import type { Project } from '../../project/project';
import { isShared } from '../../project/shared';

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

function editOf(path: string, { text }: Document, wanted: TextEdit[]): FileChange[] {
  const edits = wanted.filter((edit) => text.slice(edit.start, edit.end) !== edit.text);
  return edits.length > 0 ? [{ kind: 'edit', path, expected: text, edits }] : [];
}

/** A new mark takes the place of the page's earlier ones, except one that a topic goes by. */
async function markChanges(project: Project, bank: Bank, page: string): Promise<FileChange[]> {
  const { today } = project.workspace;
  const [marks, reviews, { head }] = await Promise.all([
    reviewMarksOf(project),
    reviewsOf(project, bank),
    project.repository(),
  ]);
  const { mark: latest, commitsSince } = reviews[page] ?? {};
  const { path, text } = markFileOf({ page, date: today, commit: head });
  if ((latest?.date === today && commitsSince === 0) || marks.some((mark) => mark.path === path)) return [];
  const isInUse = (mark: MarkFile): boolean =>
    Object.entries(reviews).some(([other, review]) => other !== page && review.mark === mark);
  const replaced = marks.filter((mark) => (mark.page === page || mark === latest) && !isInUse(mark));
  return [
    { kind: 'create', path, text },
    ...replaced.map((old): FileChange => ({ kind: 'delete', path: old.path, expected: old.text })),
  ];
}

/** Keeps up the age of edited pages that have `last-reviewed`, where the project's history will not tell it. */
export async function planReviewDates(project: Project, banks: Bank[], paths: string[]): Promise<ChangePlan> {
  const changes: FileChange[] = [];
  for (const bank of banks)
    for (const { path, document } of readablePagesOf(bank).filter((page) => paths.includes(page.path))) {
      const edits = stampEdits(document, project.workspace.today);
      if (edits.length === 0) continue;
      if (!(await isShared(project, path))) changes.push(...editOf(path, document, edits));
      else if (!(await project.tree()).hasFile(path))
        changes.push(...(await markChanges(project, bank, path)));
    }
  return { title: message('Refresh last-reviewed'), changes, notes: [] };
}

/** The mark on a shared page is a file of its own, so once that is committed, teammates and CI see the review too. */
export async function planMarkReviewed(project: Project, paths: string[]): Promise<ChangePlan> {
  const banks = await findBanks(project);
  const { today } = project.workspace;
  const changes: FileChange[] = [];
  for (const path of new Set(paths)) {
    const bank = banks.find(({ files }) => files.some((file) => file.path === path));
    const document = bank?.files.find((file) => file.path === path)?.document;
    if (!bank || !document)
      throw new UserError(message('{0} is not a readable file of a memory bank.', path));
    const stamps = [...stampEdits(document, today), markerEdit(document, marker('reviewed', today))];
    changes.push(
      ...((await isShared(project, path))
        ? await markChanges(project, bank, path)
        : editOf(path, document, stamps)),
    );
  }
  return { title: message('Mark as Reviewed'), changes, notes: [] };
}
