import { banksByLoad, type BankLoad } from '../../agents/budget/banksByLoad';
import { cautionsAbout } from '../../agents/budget/load';
import { sumOf } from '../../agents/budget/loadedRules';
import { ruleFolderOf } from '../../agents/budget/loadedTopics';
import { archiveFolderOf } from '../../bank/bank';
import { indexBy } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import type { ChangePlan } from '../../changes/plan';
import { isReadable } from '../../claims/reading/readable';
import type { Project } from '../../project/project';
import type { SplitTopic } from '../split/moveGroups';
import { journalsOf, savedBy, type Archived } from './archiving';
import { Pages } from './pages';
import { shrink, type CleanOptions, type Shrunk } from './shrink';

const HEADINGS_NAMED = 4;

export interface Cleaning extends Pick<Shrunk, 'archived' | 'topics' | 'rules'> {
  /** Its notes say what moves, and what each task loads afterwards. */
  plan: ChangePlan;
  /** Those of the notes that the figures below do not tell. */
  cautions: Message[];
  /** The tokens that each task loads; of the heaviest bank, where there are several. */
  before: number;
  after: number;
  limit: number;
  fits: boolean;
  /** What archiving and splitting together would do, where archiving is not enough and that does more. */
  split?: Cleaning;
  /** Why a split would save nothing. For a bank in a folder of rules, a caution tells that. */
  obstacles: Message[];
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
        'An agent that loads all of {0} also loads {1} and any topics, so archiving would save nothing, and neither would a split. Move the bank out of {0} first.',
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

function whatStays({ split, before }: CleanOptions): Message[] {
  if (split)
    return [
      message(
        'Nothing more can be moved. The purpose, current focus, next steps, constraints, user blocks and text under no heading always stay.',
      ),
    ];
  const archiving = message(
    'Nothing more can be archived. The newest entries, current work, open tasks, known issues, decisions and undated text outside a log always stay.',
  );
  return before ? [] : [archiving];
}

function describeFit(
  { bank, total, limit, parts }: BankLoad,
  after: number,
  options: CleanOptions,
): Message[] {
  const name = bank.dir || '.';
  if (total <= limit && after === total)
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
    ...whatStays(options),
    ...(rules > after / 4 ? [message('Rule files take {0} of those tokens.', rules)] : []),
  ];
}

function describeTopic({ source, path, sections }: SplitTopic): Message {
  const tokens = sections.reduce((sum, section) => sum + section.tokens, 0);
  const headings = sections.slice(0, HEADINGS_NAMED).map(({ heading }) => heading);
  const names = [...headings, ...(sections.length > HEADINGS_NAMED ? ['…'] : [])].join('; ');
  return message(
    'From {0} to {1}: sections: {2} ({3}); tokens: {4}.',
    source,
    path,
    sections.length,
    names,
    tokens,
  );
}

async function planOf(project: Project, options: CleanOptions): Promise<Cleaning> {
  const loads = await banksByLoad(project, options.budget);
  const [{ total: before, limit }] = loads;
  const pages = new Pages(project);
  const notes: Message[] = [];
  const cautions: Message[] = [];
  const results: Shrunk[] = [];
  for (const load of loads) {
    const shrunk = await shrink(project, pages, load, options);
    const { archived, topics, rules, obstacles, after } = shrunk;
    const demandingRules = load.demandingRules.filter((path) => !rules.includes(path));
    const own = [
      ...cautionsOf(load, archived),
      ...obstacles,
      ...(after > load.limit && !options.split ? unreadIn(load) : []),
      ...cautionsAbout({ ...load, demandingRules }),
    ];
    results.push(ruleFolderOf(load.bank) ? { ...shrunk, obstacles: [] } : shrunk);
    cautions.push(...own);
    notes.push(
      ...[...indexBy(archived, ({ archive }) => archive).values()].map(describeMoves),
      ...topics.map(describeTopic),
      ...rules.map((path) =>
        message('{0} is changed, so that the agent opens topics only when it needs them.', path),
      ),
      ...own,
      ...describeFit(load, after, options),
    );
  }
  const after = Math.max(...results.map((shrunk) => shrunk.after));
  return {
    plan: { title: message('Compact Memory Bank'), changes: pages.changes(), notes },
    archived: results.flatMap(({ archived }) => archived),
    topics: results.flatMap(({ topics }) => topics),
    rules: results.flatMap(({ rules }) => rules),
    cautions,
    obstacles: results.flatMap(({ obstacles }) => obstacles),
    before,
    after,
    limit,
    fits: after <= limit,
  };
}

/** Shrinks each bank that is over its budget: its oldest finished entries go to its archive, and sections to topics. */
export async function planClean(project: Project, options: CleanOptions = {}): Promise<Cleaning> {
  const cleaning = await planOf(project, options);
  if (cleaning.fits || options.split) return cleaning;
  const split = await planOf(project, { ...options, split: true });
  return split.after < cleaning.after ? { ...cleaning, split } : { ...cleaning, obstacles: split.obstacles };
}
