import { banksByLoad, type BankLoad } from '../../agents/budget/banksByLoad';
import { cautionsAbout, ruleFolderOf } from '../../agents/budget/load';
import { sumOf } from '../../agents/budget/loadedRules';
import { archiveFolderOf } from '../../bank/bank';
import { indexBy } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import type { ChangePlan } from '../../changes/plan';
import { isReadable } from '../../claims/reading/readable';
import type { Project } from '../../project/project';
import { archiveOldEntries, journalsOf, savedBy, type Archived } from './archiving';
import { Pages } from './pages';

export interface Cleaning {
  /** Its notes say what moves, and what each task loads afterwards. */
  plan: ChangePlan;
  /** Those of the notes that the figures below do not tell. */
  cautions: Message[];
  /** The tokens that each task loads; of the heaviest bank, where there are several. */
  before: number;
  after: number;
  fits: boolean;
}

function describeMoves(moves: Archived[]): Message {
  const { path = '', archive = '' } = moves[0] ?? {};
  const entries = moves.flatMap((move) => move.entries);
  const dates = entries.flatMap(({ date }) => date ?? []).sort();
  const [first, last] = [dates[0], dates.at(-1)];
  const saved = savedBy(moves);
  return first && last
    ? message(
        'From {0} to {1}: entries: {2}, dated {3} to {4}; tokens: {5}.',
        path,
        archive,
        entries.length,
        first,
        last,
        saved,
      )
    : message('From {0} to {1}: entries: {2}, undated; tokens: {3}.', path, archive, entries.length, saved);
}

function cautionsOf({ bank, total, limit }: BankLoad, moves: Archived[]): Message[] {
  const rules = ruleFolderOf(bank);
  if (rules && total > limit)
    return [
      message(
        'An agent that loads all of {0} also loads {1}, so archiving would save nothing. Move the bank out of {0} first.',
        rules,
        archiveFolderOf(bank),
      ),
    ];
  const guessed = moves.filter(({ entries }) => entries.some(({ isGuessed }) => isGuessed));
  return [...new Set(guessed.map(({ path }) => path))].map((path) =>
    message('Nothing tells which end of a log in {0} is the newer, so both ends stay.', path),
  );
}

function unreadIn({ bank }: BankLoad): Message[] {
  return bank.files
    .filter(({ path }) => journalsOf(bank).includes(path))
    .filter(({ document }) => document?.blocks.some((block) => !isReadable(document, block)))
    .map(({ path }) =>
      message('{0} has text in an unknown language. It may tell of open work, so it stays.', path),
    );
}

function describeFit({ bank, total, limit, parts }: BankLoad, after: number): Message[] {
  const name = bank.dir || '.';
  if (total <= limit)
    return [
      message('{0} fits: each task loads about {1} tokens, and the budget is {2}.', name, total, limit),
    ];
  if (after <= limit)
    return [
      message(
        'With this, {0} fits: each task loads about {1} tokens instead of {2}, and the budget is {3}.',
        name,
        after,
        total,
        limit,
      ),
    ];
  const rules = sumOf(parts.filter(({ kind }) => kind === 'rules'));
  return [
    after < total
      ? message(
          'Even so, {0} does not fit: each task loads about {1} tokens instead of {2}, and the budget is {3}.',
          name,
          after,
          total,
          limit,
        )
      : message(
          '{0} does not fit: each task loads about {1} tokens, and the budget is {2}.',
          name,
          total,
          limit,
        ),
    message(
      'Nothing more can be archived. The newest entries, current work, open tasks, known issues, decisions and undated text outside a log always stay.',
    ),
    ...(rules > after / 4 ? [message('Rule files take {0} of those tokens.', rules)] : []),
  ];
}

/** A journal that is read on demand costs no task anything, so it has the whole budget to itself. */
async function archiveIn(
  project: Project,
  pages: Pages,
  { bank, parts, total, limit }: BankLoad,
): Promise<{ loaded: Archived[]; onDemand: Archived[] }> {
  const isLoaded = (path: string): boolean => parts.some((part) => part.path === path);
  const journals = ruleFolderOf(bank) ? [] : journalsOf(bank);
  const large = bank.files.filter(
    ({ path, tokens }) => journals.includes(path) && !isLoaded(path) && tokens > limit,
  );
  if (total > limit || large.length > 0) await pages.read(bank);
  const loaded = await archiveOldEntries(project, pages, bank, journals.filter(isLoaded), total - limit);
  const onDemand: Archived[] = [];
  for (const { path, tokens } of large)
    onDemand.push(...(await archiveOldEntries(project, pages, bank, [path], tokens - limit)));
  return { loaded, onDemand };
}

/** Moves the oldest finished entries of each bank that is over its budget into its archive. */
export async function planClean(project: Project, options: { budget?: number } = {}): Promise<Cleaning> {
  const loads = await banksByLoad(project, options.budget);
  const [{ total: before, limit }] = loads;
  const pages = new Pages(project);
  const notes: Message[] = [];
  const cautions: Message[] = [];
  let after = 0;
  for (const load of loads) {
    const { loaded, onDemand } = await archiveIn(project, pages, load);
    const moves = [...loaded, ...onDemand];
    const left = load.total - savedBy(loaded);
    after = Math.max(after, left);
    const own = [
      ...cautionsOf(load, moves),
      ...(left > load.limit ? unreadIn(load) : []),
      ...cautionsAbout(load),
    ];
    cautions.push(...own);
    notes.push(
      ...[...indexBy(moves, ({ archive }) => archive).values()].map(describeMoves),
      ...own,
      ...describeFit(load, left),
    );
  }
  const plan = { title: message('Compact Memory Bank'), changes: pages.changes(), notes };
  return { plan, cautions, before, after, fits: after <= limit };
}
