import type { PageSet } from '../../bank/bank';
import { addDays } from '../../base/dates';
import { estimateTokens } from '../../base/tokens';
import type { Commit, History } from '../../project/history';
import type { Project } from '../../project/project';
import { loadOf, type Load, type LoadPart } from './load';

export const GROWTH_DAYS = 30;

export interface Budget extends Load {
  /** The same files 30 days ago. Absent where git does not know the bank that far back. */
  before?: { date: string; total: number };
}

/** Follows first parents, since a branch that was merged later was not what tasks loaded. */
export function commitOn(history: History, date: string): Commit | undefined {
  let wanted = history.commits[0]?.id;
  return history.commits.find((commit) => {
    if (commit.id !== wanted) return false;
    wanted = commit.parents[0];
    return commit.date <= date;
  });
}

/** What the same files came to in an earlier commit. Undefined where that lacks the bank, or without one all the rules. */
export async function totalAt(
  project: Project,
  commit: Commit,
  parts: LoadPart[],
): Promise<number | undefined> {
  const tree = await project.tree();
  const nameOf = ({ path }: LoadPart): string => `${commit.id}:./${path}`;
  const texts = await project.blobs(parts.map(nameOf));
  const telling = parts.some(({ kind }) => kind === 'bank') ? 'bank' : 'rules';
  if (!parts.some((part) => part.kind === telling && texts.get(nameOf(part)) !== undefined)) return undefined;
  const sizes = parts.map((part) =>
    // Nothing is known of an ignored or unreadable file, so it counts as unchanged.
    tree.hasFile(part.path) && !part.isUnread
      ? project.once(`tokens of ${nameOf(part)}`, () =>
          Promise.resolve(estimateTokens(texts.get(nameOf(part)) ?? '')),
        )
      : Promise.resolve(part.tokens),
  );
  return (await Promise.all(sizes)).reduce((sum, tokens) => sum + tokens, 0);
}

export async function budgetOf(project: Project, pageSet: PageSet): Promise<Budget> {
  const load = await loadOf(project, pageSet);
  const date = addDays(project.workspace.today, -GROWTH_DAYS);
  const history = await project.history();
  const commit = history && commitOn(history, date);
  const total = commit && (await totalAt(project, commit, load.parts));
  return total === undefined ? load : { ...load, before: { date, total } };
}
