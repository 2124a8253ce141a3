// HEAD's reflog tells a commit that was made in this work tree from one that arrived.
import type { ReflogMark } from '../base/ports';
import { parseCommits, RAW_OPTIONS, type Change } from '../project/history';
import type { Project } from '../project/project';

export const PAGE_EXTENSIONS = ['md', 'mdx', 'mdc', 'markdown', 'txt'];

/** The mark is nearly always among the first few entries. */
const WINDOWS = [20, 5000];

/** Merges, picks, reverts and rebases have other names, unless they are finished by a plain `git commit`. */
export const MADE_HERE = /^commit(?: \(amend\))?: (?!Squashed commit of|Revert ")/;

interface Move {
  id: string;
  parent?: string;
  /** What HEAD was before. */
  former?: string;
  seconds: number;
  committedAt: number;
  authoredAt: string;
  subject: string;
  action: string;
}

export interface LocalCommit extends Pick<Move, 'id' | 'committedAt' | 'authoredAt' | 'subject'> {
  /** Its parent, or the commit that it amends. */
  base: string;
  /** Those of pages. */
  changes: Change[];
  /** Where HEAD had been until then, newest first. */
  earlier: string[];
  /** Itself, and where HEAD first came afterwards. */
  later: string[];
}

export interface UnseenCommits {
  /** Oldest first. */
  commits: LocalCommit[];
  /** The end of the reflog. */
  mark: ReflogMark;
}

const entryOf = ({ id, former, seconds }: Move): string => `${former ?? ''}..${id} ${seconds}`;

async function movesOf(project: Project, count: number): Promise<Move[]> {
  const [git, { head }] = await Promise.all([project.git(), project.repository()]);
  const format = '--format=%H%x00%P%x00%gd%x00%ct%x00%at%x00%s%x00%gs';
  const options = ['--walk-reflogs', `--max-count=${count}`, '--date=unix', '--encoding=UTF-8', format];
  const output = head ? await git?.run(['log', ...options, 'HEAD', '--']) : undefined;
  const rows = (
    output
      ?.toString()
      .normalize()
      .match(/[^\n]+/g) ?? []
  ).map((row) => row.split('\0'));
  return rows.map(
    ([id = '', parents = '', selector = '', committed, authoredAt = '', subject = '', action = ''], at) => ({
      id,
      parent: parents.split(' ')[0] || undefined,
      former: rows[at + 1]?.[0],
      seconds: Number(/\d+/.exec(selector)?.[0]),
      committedAt: Number(committed),
      authoredAt,
      subject,
      action,
    }),
  );
}

/** The newest moves, and how many of them came after the marks. Without a mark, all is history from before our time. */
async function movesSince(project: Project, marks: ReflogMark[]): Promise<{ moves: Move[]; unseen: number }> {
  let moves: Move[] = [];
  for (const count of WINDOWS) {
    moves = await movesOf(project, count);
    const at = moves.findIndex((move) => marks.some(({ entry }) => entry === entryOf(move)));
    if (at >= 0 || marks.length === 0) return { moves, unseen: Math.max(at, 0) };
    if (moves.length < count) break;
  }
  // The marked entry has expired, or there was none yet.
  const since = Math.max(...marks.map(({ seconds }) => seconds));
  return { moves, unseen: moves.findLastIndex(({ seconds }) => seconds >= since) + 1 };
}

function localCommitAt(moves: Move[], at: number): LocalCommit[] {
  const move = moves[at];
  const base = move?.action.startsWith('commit (amend)') ? move.former : move?.parent;
  if (!move || !base || !MADE_HERE.test(move.action)) return [];
  const earlier = moves.slice(at + 1, at + 21).map(({ id }) => id);
  const later = moves.slice(0, at + 1).flatMap(({ id }) => (earlier.includes(id) ? [] : [id]));
  return [{ ...move, base, changes: [], earlier, later }];
}

async function withChanges(project: Project, commits: LocalCommit[]): Promise<LocalCommit[]> {
  if (commits.length === 0) return [];
  const pages = PAGE_EXTENSIONS.map((extension) => `:(icase)*.${extension}`);
  const input = commits.map(({ id, base }) => `${id} ${base}\n`).join('');
  const git = await project.git();
  const output = await git?.run(['diff-tree', '--stdin', '-r', ...RAW_OPTIONS, '--', ...pages], { input });
  const changes = new Map((output ? parseCommits(output) : []).map(({ id, changes }) => [id, changes]));
  return commits.map((commit) => ({ ...commit, changes: changes.get(commit.id) ?? [] }));
}

/** The commits that were made here since the guard last looked. */
export function unseenCommitsOf(project: Project): Promise<UnseenCommits> {
  return project.once('unseen commits', async () => {
    const { snapshots } = project.workspace;
    const marks = [await snapshots?.lastSnapshot(), await snapshots?.lastCheck()].filter((mark) => !!mark);
    const { moves, unseen } = await movesSince(project, marks);
    const made = moves.slice(0, unseen).flatMap((_move, at) => localCommitAt(moves, at));
    const [newest] = moves;
    const mark = newest
      ? { entry: entryOf(newest), seconds: newest.seconds }
      : (marks[0] ?? { entry: '', seconds: Math.floor(Date.now() / 1000) });
    return { commits: await withChanges(project, made.reverse()), mark };
  });
}
