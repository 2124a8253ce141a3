import { isInside, relativePath } from '../base/paths';
import { isCode } from '../project/fileKinds';
import { headOf, type Head } from '../project/head';
import { takesAway, type Commit, type History } from '../project/history';
import { innerRepositoryAt, type InnerRepository } from '../project/innerRepository';
import type { Project } from '../project/project';
import { formerPaths } from '../project/removals';
import type { Bank } from './bank';
import { acrossMerges } from './mergedEdits';
import { editsOf, editsOfTopic, mayHaveBeen, withoutUndone, type PageEdit } from './pageEdits';
import { isReview } from './reviewChange';
import { reviewMarksOf, type MarkFile } from './reviewMarks';

/** When a person or an agent last worked on a bank file, as far as git knows. */
export interface Review {
  /** YYYY-MM-DD. Absent for a file that git does not track, unless it was marked. */
  date?: string;
  /** The review is in the work tree only. */
  uncommitted: boolean;
  /** Commits since then that changed code within the bank's package. */
  commitsSince: number;
  /** The review's commit, and the commits that `commitsSince` counts, newest first. */
  commit?: Commit;
  codeCommits: Commit[];
  /** Its file, where it came from Mark as Reviewed. */
  mark?: MarkFile;
}

const UNKNOWN: Review = { uncommitted: false, commitsSince: 0, codeCommits: [] };

/** Past its latest edit, the versions of a page are read so many at a time. */
const BATCH = 20;

/** Git lists the submodule that holds a bank as one file. */
export const isCodeOf = (bank: Bank, path: string): boolean =>
  isInside(bank.home, path) &&
  isCode(path) &&
  !isInside(path, bank.dir) &&
  !bank.files.some((file) => file.path === path);

export function codeChangesOf(commit: Commit, bank: Bank): string[] {
  return commit.changes.map(({ path }) => path).filter((path) => isCodeOf(bank, path));
}

/** The name under which HEAD holds the page, which may have moved since. */
function committedName(head: Head, gone: string[], path: string, wasPage: (name: string) => boolean): string {
  return head.blobs.has(path) ? path : (gone.find((name) => wasPage(name) && head.blobs.has(name)) ?? path);
}

const blobsOf = (edits: PageEdit[]): string[] =>
  edits.flatMap(({ oldBlob, newBlob, sourceBlob = [], otherBlob = [] }) =>
    [oldBlob, newBlob, sourceBlob, otherBlob].flat(),
  );

const commitsAfter = (project: Project, history: History, commit: Commit): Promise<Commit[]> =>
  project.once(`commits since ${commit.id}`, () => Promise.resolve(history.since(commit)));

/** The one way to count how far a page is behind: the commits to its bank's code that the review's commit lacks. */
async function reviewAt(project: Project, history: History, bank: Bank, commit: Commit): Promise<Review> {
  const codeCommits = await project.once(`code since ${commit.id} for ${bank.dir}`, async () =>
    (await commitsAfter(project, history, commit)).filter(({ changes }) =>
      changes.some(({ path }) => isCodeOf(bank, path)),
    ),
  );
  return { date: commit.date, uncommitted: false, commitsSince: codeCommits.length, commit, codeCommits };
}

function commitThatAdded(history: History, { path }: MarkFile): Commit | undefined {
  const [touch] = history.touches(path);
  return touch && !takesAway(touch.change, path) ? touch.commit : undefined;
}

const newestCommitBy = ({ commits }: History, day: string): Commit | undefined =>
  commits.find(({ date }) => date <= day) ?? commits.at(-1);

/** A mark counts from the commit that added it, which a squash or rebase keeps. One that is never committed ages too. */
async function markedReview(project: Project, history: History, bank: Bank, mark: MarkFile): Promise<Review> {
  const added = commitThatAdded(history, mark);
  const { commits } = history;
  const commit = added ?? commits.find(({ id }) => id === mark.commit) ?? newestCommitBy(history, mark.date);
  const review = commit && (await reviewAt(project, history, bank, commit));
  return review && (added || review.commitsSince > 0)
    ? { ...review, date: mark.date, mark }
    : { ...UNKNOWN, date: mark.date, uncommitted: true, mark };
}

const latestFirst = (a: Review, b: Review): number =>
  Number(b.uncommitted) - Number(a.uncommitted) ||
  a.commitsSince - b.commitsSince ||
  (b.date ?? '').localeCompare(a.date ?? '');

/** A page may be reviewed on two branches, and is then behind only by the commits that neither review has seen. */
function together(reviews: Review[]): Review {
  const [newest = UNKNOWN, ...others] = reviews.filter(({ date }) => date).sort(latestFirst);
  const unseen = others.map(({ codeCommits }) => new Set(codeCommits));
  const codeCommits = newest.codeCommits.filter((commit) => unseen.every((each) => each.has(commit)));
  return { ...newest, codeCommits, commitsSince: codeCommits.length };
}

/** Where git does not see a page's edits, a mark tells its age, but not how far it is behind. */
const byMarksAlone = (marks: MarkFile[], path: string): Review =>
  together(marks.flatMap((mark) => (mark.page === path ? [{ ...UNKNOWN, date: mark.date, mark }] : [])));

/** Those under any name that the page has had. A topic also has those of its core page from before the split. */
function marksOn(
  history: History,
  marks: MarkFile[],
  path: string,
  own: PageEdit[],
  ofSource: PageEdit[],
): MarkFile[] {
  const split = own.at(-1)?.commit;
  const isOn = (edits: PageEdit[], { page }: MarkFile): boolean => edits.some((edit) => edit.path === page);
  const isInherited = (mark: MarkFile): boolean => {
    if (!split || !isOn(ofSource, mark)) return false;
    const added = commitThatAdded(history, mark);
    return !!added && !history.since(split).includes(added);
  };
  return marks.filter((mark) => mark.page === path || isOn(own, mark) || isInherited(mark));
}

/** A merge is a review only by what neither branch had written. */
function countsAsReview(edit: PageEdit, texts: ReadonlyMap<string, string | undefined>): boolean {
  const [source, other] = [edit.sourceBlob, edit.otherBlob].map((blob) => blob && texts.get(blob));
  const [before, after] = [edit.isCreation && source ? '' : texts.get(edit.oldBlob), texts.get(edit.newBlob)];
  if (before === undefined || after === undefined) return true;
  return other === undefined
    ? isReview(before, after, source)
    : isReview(before, after, other) && isReview(other, after, before);
}

async function committedReview(
  project: Project,
  history: History,
  bank: Bank,
  edits: PageEdit[],
): Promise<Review> {
  for (const [at, edit] of edits.entries()) {
    const { commit } = edit;
    if (at % BATCH === 1) await project.blobs(blobsOf(edits.slice(at, at + BATCH)));
    if (!countsAsReview(edit, await project.blobs(blobsOf([edit])))) continue;
    const unseen = new Set(await commitsAfter(project, history, commit));
    const onOtherBranches = edits.slice(at + 1).filter((other) => unseen.has(other.commit));
    return together([
      await reviewAt(project, history, bank, commit),
      await committedReview(project, history, bank, onOtherBranches),
    ]);
  }
  return UNKNOWN;
}

/** Writing in a topic is writing in its page, which may hold no more than the index. */
function withTopicReviews({ files }: Bank, reviews: Record<string, Review>): Record<string, Review> {
  const withTopics = (page: string): Review =>
    together(files.flatMap(({ path, topicOf }) => ([path, topicOf].includes(page) && reviews[path]) || []));
  const sources = new Set(files.flatMap(({ topicOf }) => topicOf ?? []));
  return { ...reviews, ...Object.fromEntries([...sources].map((page) => [page, withTopics(page)])) };
}

/** The repository of its own that holds the bank, if all of its history can be read. */
export async function ownHistoryOf(
  outer: Project,
  bank: Bank,
): Promise<Required<InnerRepository> | undefined> {
  const { folder = '', project } = (await innerRepositoryAt(outer, bank.dir)) ?? {};
  const isWhole = project && (await project.history()) && !(await project.repository()).isShallow;
  return isWhole ? { folder, project } : undefined;
}

/** The two histories share no commit, and many teams seldom commit the pointer. So the day of an edit places it among the code's commits. */
async function reviewsInOwnRepository(
  project: Project,
  history: History,
  bank: Bank,
  own: Required<InnerRepository>,
): Promise<Record<string, Review>> {
  const inner = (path: string): string => relativePath(own.folder, path);
  const files = bank.files.map((file) => ({
    ...file,
    path: inner(file.path),
    topicOf: file.topicOf && inner(file.topicOf),
  }));
  const edits = await reviewsOf(own.project, { ...bank, dir: inner(bank.dir), home: '', files });
  const marks = await reviewMarksOf(project);
  const reviews: Record<string, Review> = {};
  for (const { path } of bank.files) {
    const { date, uncommitted } = edits[inner(path)] ?? UNKNOWN;
    const commit = date && !uncommitted ? newestCommitBy(history, date) : undefined;
    const written = commit ? await reviewAt(project, history, bank, commit) : UNKNOWN;
    const marked = marks
      .filter(({ page }) => page === path)
      .map((mark) => markedReview(project, history, bank, mark));
    reviews[path] = together([...(await Promise.all(marked)), { ...written, date, uncommitted }]);
  }
  return reviews;
}

export async function reviewsOf(project: Project, bank: Bank): Promise<Record<string, Review>> {
  const [history, marks] = await Promise.all([project.history(), reviewMarksOf(project)]);
  if (!history) return Object.fromEntries(bank.files.map(({ path }) => [path, byMarksAlone(marks, path)]));
  const own = await ownHistoryOf(project, bank);
  if (own) return reviewsInOwnRepository(project, history, bank, own);
  const [tree, former, head] = await Promise.all([project.tree(), formerPaths(project), headOf(project)]);
  const histories = bank.files.map((file) => {
    const wasPage = (name: string): boolean => mayHaveBeen(bank, file, name);
    const name = committedName(head, former.files, file.path, wasPage);
    return { ...file, name, blob: head.blobs.get(name), edits: editsOf(history, name, wasPage) };
  });
  const pages = (await acrossMerges(project, history, histories)).map((page) => {
    const edits = withoutUndone(page.edits);
    return { ...page, edits, blob: page.blob ?? edits[0]?.newBlob };
  });
  const texts = await project.blobs(
    pages.flatMap(({ edits, blob = [] }) => blobsOf(edits.slice(0, 1)).concat(blob)),
  );

  const reviews: Record<string, Review> = {};
  // The core pages come first, so a topic's source has its review by then.
  for (const { path, document, edits, blob, topicOf = '' } of pages) {
    const [latest] = edits;
    const { edits: ofSource = [], blob: sourceBlob } = pages.find((page) => page.path === topicOf) ?? {};
    const [committed, source] = [blob, sourceBlob].map((each) => each && texts.get(each));
    const isRestored =
      latest !== undefined && document !== undefined && texts.get(latest.oldBlob) === document.text;
    const isJustSplit = !blob && document && source !== undefined && !isReview('', document.text, source);
    const isEdited =
      !blob ||
      (!isRestored && document && committed !== undefined && isReview(committed, document.text, source));
    // An ignored file may once have been committed, but its edits since then are unknown.
    if (!tree.hasFile(path)) reviews[path] = byMarksAlone(marks, path);
    else if (isEdited && !isJustSplit)
      reviews[path] = { ...UNKNOWN, date: project.workspace.today, uncommitted: true };
    else {
      const written = isJustSplit
        ? (reviews[topicOf] ?? UNKNOWN)
        : await project.once(`review of ${path} ${isRestored}`, () =>
            committedReview(project, history, bank, editsOfTopic(edits, ofSource).slice(Number(isRestored))),
          );
      const marked = marksOn(history, marks, path, edits, ofSource).map((mark) =>
        markedReview(project, history, bank, mark),
      );
      reviews[path] = together([...(await Promise.all(marked)), written]);
    }
  }
  return withTopicReviews(bank, reviews);
}
