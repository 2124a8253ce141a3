// Brings one bank within its budget: by archiving, and then by splitting.
import type { BankLoad } from '../../agents/budget/banksByLoad';
import { loadOf } from '../../agents/budget/load';
import { sumOf } from '../../agents/budget/loadedRules';
import { ruleFolderOf, whyTopicsAreLoaded } from '../../agents/budget/loadedTopics';
import { findBanks, readBank } from '../../bank/discovery';
import type { Message } from '../../base/message';
import type { Project } from '../../project/project';
import { planTopicsOnDemand } from '../../setup/topicsOnDemand';
import type { SplitTopic } from '../split/moveGroups';
import { splitBank } from '../split/split';
import { archiveOldEntries, journalsOf, savedBy, type Archived } from './archiving';
import type { Pages } from './pages';

export interface CleanOptions {
  /** Outweighs the configured one. */
  budget?: number;
  /** YYYY-MM-DD. The entries older than that are archived, and no others, whatever the budget. */
  before?: string;
  split?: boolean;
}

export interface Shrunk {
  archived: Archived[];
  topics: SplitTopic[];
  /** The rule files that are changed so that agents open topics on demand. */
  rules: string[];
  /** Why a split would save nothing, and what to do about that. */
  obstacles: Message[];
  /** What each task loads afterwards. */
  after: number;
}

/** The share of the pages' budget that is left free, so that the next entries do not bring the warning back. */
const HEADROOM = 0.15;

const rulesIn = ({ parts }: BankLoad): number => sumOf(parts.filter(({ kind }) => kind === 'rules'));

const headroomOf = (load: BankLoad): number => Math.floor(HEADROOM * Math.max(0, load.limit - rulesIn(load)));

/** The bank and its load as they would be after the changes so far. */
async function measured(
  project: Project,
  pages: Pages,
  { bank, limit }: BankLoad,
): Promise<BankLoad & { project: Project }> {
  const changed = await pages.asProject();
  const dirs = (await findBanks(project)).map(({ dir }) => dir);
  const now = await readBank(changed, bank.dir, dirs);
  return { ...(await loadOf(changed, now)), limit, bank: now, project: changed };
}

/** A journal that is read on demand costs no task anything, so it has the whole budget to itself. A topic's entries go only by their day. */
async function archiveIn(
  project: Project,
  pages: Pages,
  { bank, parts, limit }: BankLoad,
  { excess, before }: { excess: number; before?: string },
): Promise<{ archived: Archived[]; saved: number }> {
  const isLoaded = (path: string): boolean => parts.some((part) => part.path === path);
  const journals = ruleFolderOf(bank) ? [] : journalsOf(bank);
  const onDemand = bank.files.filter(({ path, topicOf, tokens, document }) =>
    topicOf
      ? before && journals.includes(topicOf) && document
      : journals.includes(path) && !isLoaded(path) && (before || tokens > limit),
  );
  if (before || excess > 0 || onDemand.length > 0) await pages.read(bank);
  const aim = (tokens: number): { excess: number; before?: string } => ({
    excess: before ? Infinity : tokens,
    before,
  });
  const archived = await archiveOldEntries(project, pages, bank, journals.filter(isLoaded), aim(excess));
  for (const { path, tokens } of onDemand)
    archived.push(...(await archiveOldEntries(project, pages, bank, [path], aim(tokens - limit))));
  return { archived, saved: savedBy(archived.filter(({ path }) => isLoaded(path))) };
}

async function splitIn(project: Project, pages: Pages, load: BankLoad, before?: string): Promise<Shrunk> {
  const start = await measured(project, pages, load);
  const causes = await whyTopicsAreLoaded(start.project, start.bank);
  const onDemand = await planTopicsOnDemand(start.project, start.bank);
  pages.take(onDemand.changes);
  let now = await measured(project, pages, load);
  const rules = onDemand.changes.map(({ path }) => path);
  const done: Shrunk = { archived: [], topics: [], rules, obstacles: [], after: start.total };
  if ((await whyTopicsAreLoaded(now.project, now.bank)).length > 0)
    return { ...done, obstacles: [...causes.map((cause) => cause.message), ...onDemand.notes] };
  // A section that leaves can free an entry or another section. Going on until none is freed leaves a second run nothing.
  for (let last = Infinity; now.total < last;) {
    last = now.total;
    const [over, headroom] = [now.total - now.limit, headroomOf(now)];
    // Once it has nearly all of its headroom, a further topic would be one too many.
    if (over + headroom / (done.topics.length > 0 ? 2 : 1) <= 0) break;
    const loaded = now.parts.map(({ path }) => path);
    const excess = { needed: over + headroom / 2, wanted: over + headroom };
    const topics = await splitBank(project, pages, { bank: now.bank, loaded }, excess);
    now = await measured(project, pages, load);
    const { archived } = await archiveIn(project, pages, now, { excess: now.total - now.limit, before });
    if (archived.length > 0) now = await measured(project, pages, load);
    done.topics.push(...topics);
    done.archived.push(...archived);
  }
  return { ...done, after: now.total };
}

export async function shrink(
  project: Project,
  pages: Pages,
  load: BankLoad,
  { before, split }: CleanOptions,
): Promise<Shrunk> {
  const isOver = load.total > load.limit;
  const excess = isOver ? load.total - load.limit + headroomOf(load) : 0;
  const { archived, saved } = await archiveIn(project, pages, load, { excess, before });
  const done: Shrunk = { archived, topics: [], rules: [], obstacles: [], after: load.total - saved };
  if (!split || saved >= excess) return done;
  const takeBack = pages.checkpoint();
  const more = await splitIn(project, pages, load, before);
  if (more.after < done.after) return { ...more, archived: [...archived, ...more.archived] };
  takeBack();
  return { ...done, obstacles: more.obstacles };
}
