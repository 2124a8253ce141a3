// The ways in which a shell command deletes, empties or moves files. Which of them are pages is judged later.
import { wordSet } from '../base/grouping';
import { isInside, plainPath } from '../base/paths';
import { matchesName } from '../base/wildcards';
import { DELETERS, gitArgs, hasFlag, operandsOf, treesDeletedBy } from './dangers';
import { emptiedBy } from './emptying';
import type { Invocation } from './invocations';
import type { Write } from './ruling';
import {
  fedBy,
  filtered,
  foundBy,
  inPathspecs,
  named,
  pathsIn,
  routeOf,
  targetsOf,
  type Selection,
} from './selections';
import { holds, placeNamed, type Surroundings } from './surroundings';

export interface Sweep {
  /** `displaces` is a move within the project, or a copy that may delete. */
  does: 'deletes' | 'empties' | 'displaces';
  /** By project paths: of a page, and of its bank's folder, or the page again where that is the root. */
  reaches(page: string, bank: string): boolean;
  /** Only the pages that git regards so. */
  among?: ('untracked' | 'ignored')[];
  /** Where a move goes, as a project path. */
  to?: string;
}

type Way = (
  call: Invocation,
  around: Surroundings,
) => (Omit<Sweep, 'reaches'> & { of: Selection[] }) | undefined;

const FILE_DELETERS = wordSet('unlink shred');
const TREE_DELETERS = wordSet('rimraf trash trash-put del-cli');
const MOVERS = wordSet('mv move mi move-item ren rename-item rni');

const deleting: Way = (call, around) => {
  const { name, args } = call;
  if (name === 'find')
    return args.includes('-delete') ? { does: 'deletes', of: foundBy(call, around) } : undefined;
  if (![DELETERS, FILE_DELETERS, TREE_DELETERS].some((names) => names.has(name))) return undefined;
  const isRecursive = TREE_DELETERS.has(name) || treesDeletedBy({ ...call, args: [...args, '.'] }).length > 0;
  // Given a folder, "del" deletes the files in it.
  const depth = isRecursive
    ? Infinity
    : /^(?:del|erase)$/.test(name) && !args.some((arg) => arg.includes('*'))
      ? 1
      : 0;
  const words = pathsIn(args).map((word) =>
    args.includes('/s') ? word.replace(/[^/]*\*[^/]*$/, '**/$&') : word,
  );
  return { does: 'deletes', of: filtered(targetsOf(call, words, around, depth), args) };
};

const removingThroughGit: Way = (call, around) => {
  const args = gitArgs(call, 'rm');
  if (!args || hasFlag(args, 'n', '--cached')) return undefined;
  const [words, depth] = [pathsIn(args), hasFlag(args, 'r') ? Infinity : 0];
  return {
    does: 'deletes',
    of: words.length > 0 ? inPathspecs(call, words, around, depth) : fedBy(call, around, depth),
  };
};

const cleaning: Way = (call, around) => {
  const args = gitArgs(call, 'clean');
  if (!args || hasFlag(args, 'n')) return undefined;
  const spared = args.flatMap((arg, at) =>
    /^(?:-[a-z]*e|--exclude)$/i.test(args[at - 1] ?? '') ? [arg] : (/^--exclude=(.+)/.exec(arg)?.[1] ?? []),
  );
  const words = operandsOf(args).filter((word) => !spared.includes(word));
  if (words.length === 0 && !hasFlag(args, 'd')) return undefined;
  const isSpared = (file: string): boolean =>
    spared.some((pattern) => matchesName(`*/${pattern.replace(/^\/|\/\**$/g, '')}/*`, `${file}/`));
  return {
    does: 'deletes',
    among: hasFlag(args, 'X') ? ['ignored'] : hasFlag(args, 'x') ? ['untracked', 'ignored'] : ['untracked'],
    of: inPathspecs(call, words.length > 0 ? words : ['.'], around, Infinity).map(
      (selects) => (file, bank) => selects(file, bank) && !isSpared(file),
    ),
  };
};

const moving: Way = (call, around) => {
  const args = MOVERS.has(call.name) ? call.args : gitArgs(call, 'mv');
  if (!args) return undefined;
  const { from, to } = routeOf(args);
  // A new name alone stays in the file's folder.
  const place = placeNamed(/^r[en]/.test(call.name) ? `${from[0]}/../${to}` : to, around);
  const of = targetsOf(call, from, around, Infinity);
  if (place !== undefined && !holds(around.root, place)) return { does: 'deletes', of };
  return { does: 'displaces', of, to: place?.slice(plainPath(around.root).length + 1) };
};

const mirroring: Way = ({ name, args }, around) => {
  const isMirror =
    (name === 'rsync' && args.some((arg) => arg.startsWith('--delete')) && !hasFlag(args, 'n')) ||
    (name === 'robocopy' && args.some((arg) => /^\/(?:mir|purge)$/i.test(arg)));
  const to = name === 'rsync' ? routeOf(args).to : (args[1] ?? '');
  const isOntoBank = (bank: string): boolean => holds(bank, placeNamed(to, around) ?? '');
  return isMirror
    ? {
        does: 'displaces',
        of: named([to], around, Infinity).map(
          (selects) => (file, bank) => selects(file, bank) && isOntoBank(bank),
        ),
      }
    : undefined;
};

const emptying: Way = (call, around) => ({ does: 'empties', of: emptiedBy(call, around) });

const WAYS = [deleting, removingThroughGit, cleaning, moving, mirroring, emptying];

export function sweepsOf(call: Invocation, around: Surroundings): Sweep[] {
  if (call.args.some((arg) => /^(?:-whatif|--dry-run|--help)$/i.test(arg))) return [];
  const absolute = (path: string): string => [plainPath(around.root), path].filter(Boolean).join('/');
  return WAYS.flatMap((way) => way(call, around) ?? [])
    .filter(({ of }) => of.length > 0)
    .map(({ of, ...sweep }) => ({
      ...sweep,
      reaches: (page, bank) => of.some((selects) => selects(absolute(page), absolute(bank))),
    }));
}

/** For an agent's own tool that deletes. */
export const sweepOfFile = ({ path }: Write): Sweep => ({
  does: 'deletes',
  reaches: (page) => isInside(path, page),
});
