// Which files the words of a command come to, by name, by pattern, or through a program that lists them.
import { wordSet } from '../base/grouping';
import { plainPath } from '../base/paths';
import { matchesName, partsBelow, withoutBraces } from '../base/wildcards';
import { gitArgs, hasFlag, operandsOf } from './dangers';
import type { Invocation } from './invocations';
import { holds, placeNamed, type Surroundings } from './surroundings';

/** Whether it takes in the file at this absolute path, which lies in the bank at `bank`. */
export type Selection = (file: string, bank: string) => boolean;

const LISTERS = wordSet('ls dir gci get-childitem gi get-item echo printf');
/** They pass every name on. */
const RELAYS = wordSet('sort uniq tr tee cat read foreach-object foreach %');
/** Options whose value is no path. */
const VALUED =
  /^--?(?:value|encoding|erroraction|ea|filter|include|exclude|itemtype|destination|newname|depth)$/i;
/** `{}.bak` and `$f.tmp` are other files than the one that is passed in. PowerShell's `$_.Name` is not. */
const OTHER_ENDING = /(?:\}|\$[a-z\d]\w*)\.[a-z\d]+$|~$/;
/** Those of `find`'s words that leave out no file. */
const FIND_NEUTRAL = /^-(?:print0?|depth|delete|xdev|mindepth|a|and|not)$/;

export const valuesOf = (args: string[], option: RegExp): string[] =>
  args.filter((_arg, at) => option.test(args[at - 1] ?? ''));

const listed = (words: string[]): string[] =>
  words
    .flatMap(withoutBraces)
    .flatMap((word) => word.split(','))
    .filter(Boolean);

/** Without options, their values and the switches of `cmd`. */
export const pathsIn = (args: string[]): string[] =>
  listed(operandsOf(args.filter((arg, at) => !VALUED.test(args[at - 1] ?? '') && !/^\/[sqfy]$/i.test(arg))));

/** For each word that leads towards a file, the rest of the way. */
function waysTo(words: string[], around: Surroundings): (file: string) => string[][] {
  const places = words.flatMap((word) => placeNamed(word, around) ?? []);
  return (file) => places.map((place) => partsBelow(place, file)).filter((rest) => rest !== undefined);
}

/** `depth` is how far it reaches into a folder that is named. */
export function named(words: string[], around: Surroundings, depth = 0): Selection[] {
  const root = plainPath(around.root);
  const near = words.filter((word) => {
    const place = placeNamed(word, around);
    return place !== undefined && (holds(root.toLowerCase(), place.toLowerCase()) || partsBelow(place, root));
  });
  const ways = waysTo(near, around);
  return near.length > 0 ? [(file) => ways(file).some((rest) => rest.length <= depth)] : [];
}

/** PowerShell's `-Filter`, `-Include` and `-Exclude`. */
export function filtered(selections: Selection[], args: string[]): Selection[] {
  const wanted = listed(valuesOf(args, /^-(?:filter|include)$/i));
  const unwanted = listed(valuesOf(args, /^-exclude$/i));
  const fits = (patterns: string[], file: string): boolean =>
    patterns.some((pattern) =>
      file
        .split('/')
        .slice(-2)
        .some((name) => matchesName(pattern, name)),
    );
  return selections.map(
    (selects) => (file, bank) =>
      selects(file, bank) && (wanted.length === 0 || fits(wanted, file)) && !fits(unwanted, file),
  );
}

/** Undefined for a test, such as an age, that only the disk could answer. */
function findTest(test: string, value: string, path: string, isFile: boolean): boolean | undefined {
  if (/^-i?name$/.test(test)) return matchesName(value, path.split('/').at(-1) ?? '');
  if (/^-i?(?:path|wholename)$/.test(test)) return matchesName(value, path);
  if (test === '-type') return value.includes(isFile ? 'f' : 'd');
  return test === '-empty' || (test === '-size' && value === '0') ? false : undefined;
}

/** Brackets are not followed: each `-o` starts another choice. */
function choicesOf(words: string[]): string[][] {
  const choices: string[][] = [[]];
  for (const word of words)
    if (/^-or?$/.test(word)) choices.push([]);
    else choices.at(-1)?.push(word);
  return choices.map((choice) =>
    choice.slice(0, choice.findIndex((word) => /^-(?:exec|ok)/.test(word)) + 1 || undefined),
  );
}

export function foundBy({ args }: Invocation, around: Surroundings): Selection[] {
  const words = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const firstTest = words.findIndex((word) => /^[-!(]/.test(word));
  const starts = firstTest < 0 ? words : words.slice(0, firstTest);
  const choices = choicesOf(words.slice(starts.length));
  const depth = Number(valuesOf(words, /^-maxdepth$/)[0] ?? Infinity);
  const answersTo = (choice: string[], path: string, isFile: boolean): (boolean | undefined)[] =>
    choice.flatMap((test, at) => {
      if (!/^-[a-z]/.test(test) || FIND_NEUTRAL.test(test) || /^-(?:maxdepth|prune|exec|ok)/.test(test))
        return [];
      const answer = findTest(test, choice[at + 1] ?? '', path, isFile);
      return [answer === undefined ? answer : answer !== /^(?:!|-not)$/.test(choice[at - 1] ?? '')];
    });
  return (starts.length > 0 ? listed(starts) : ['.']).flatMap((start) =>
    named([start], around, Infinity).map((): Selection => (file, bank) => {
      const [rest] = waysTo([start], around)(file);
      if (!rest) return false;
      const isAimed = file.split('/').length - rest.length >= bank.split('/').length;
      const isDeep = !words.includes('-delete');
      for (let level = 0; level <= Math.min(rest.length, depth); level++) {
        const path = [start.replace(/\/$/, ''), ...rest.slice(0, level)].join('/');
        const isFile = level === rest.length;
        const choice = choices.find((each) =>
          answersTo(each, path, isFile).every((answer) => answer ?? (isAimed && !each.includes('-prune'))),
        );
        if (choice?.includes('-prune')) return false;
        // A folder goes whole only where it was asked for by name.
        if (
          choice &&
          (isFile ||
            (isDeep &&
              choice.some(
                (word, at) => /name$|path$/.test(word) && !/^(?:!|-not)$/.test(choice[at - 1] ?? ''),
              )))
        )
          return true;
      }
      return false;
    }),
  );
}

/** In a pathspec, `*` crosses folders. */
export function inPathspecs(
  call: Invocation,
  words: string[],
  around: Surroundings,
  depth: number,
): Selection[] {
  const folder = valuesOf(call.args, /^-C$/).reduce(
    (from, word) => placeNamed(word, { ...around, folder: from }),
    around.folder,
  );
  const there = { ...around, folder };
  const patterns = words.flatMap((word) => (word.includes('*') ? (placeNamed(word, there) ?? []) : []));
  return [
    ...named(words, there, depth),
    ...patterns.map(
      (pattern): Selection =>
        (file) =>
          matchesName(pattern, file),
    ),
  ];
}

function listedBy(call: Invocation, around: Surroundings, depth: number): Selection[] | undefined {
  const { name, args } = call;
  if (name === 'find') return foundBy(call, around);
  const specs = gitArgs(call, 'ls-files');
  if (specs && !hasFlag(specs, 'odi', '--others', '--deleted', '--ignored'))
    return inPathspecs(call, operandsOf(specs).length > 0 ? operandsOf(specs) : ['.'], around, Infinity);
  if (!LISTERS.has(name)) return undefined;
  const isRecursive = args.some((arg) => /^(?:-R|-rec\w*|-Rec\w*|\/s)$/.test(arg));
  const paths = pathsIn(args);
  // Get-ChildItem takes a second word, or a pattern with -Recurse, as a filter.
  const [pattern] = isRecursive ? paths.filter((path) => /^[^/]*\*[^/]*$/.test(path)) : [];
  const starts = paths.filter((path) => path !== pattern);
  return filtered(named(starts.length > 0 ? starts : ['.'], around, isRecursive ? Infinity : depth + 1), [
    ...args,
    ...(pattern ? ['-Filter', pattern] : []),
  ]);
}

/** False only where it is a `grep` for a plain word or ending that the path does not have. */
function mayPassOn({ name, args }: Invocation, path: string): boolean {
  const [, word] = (name === 'grep' && /^((?:[\w/][\w/-]*|)(?:\\?\.\w+)?)\$?$/.exec(args.join(' '))) || [];
  return word === undefined || path.includes(word.replace('\\', ''));
}

/** Behind a filter such as `grep`, only a list of the bank itself is taken to hold its pages. */
export function fedBy({ sources }: Invocation, around: Surroundings, depth: number): Selection[] {
  const lists = sources.map((source) => listedBy(source, around, depth));
  const selections = lists.flatMap((list) => list ?? []);
  const isFiltered = sources.some(({ name }, at) => !lists[at] && !RELAYS.has(name));
  const isWide = (selects: Selection, file: string, bank: string): boolean =>
    selects(`${bank}-not${file.slice(bank.length)}`, bank);
  return isFiltered
    ? selections.map(
        (selects) => (file, bank) =>
          selects(file, bank) &&
          !isWide(selects, file, bank) &&
          sources.every((source) => mayPassOn(source, file)),
      )
    : selections;
}

/** What it names, and what reaches it from a program that lists files. */
export function targetsOf(call: Invocation, words: string[], around: Surroundings, depth = 0): Selection[] {
  const isFed =
    words.length === 0 ||
    words.some((word) => placeNamed(word, around) === undefined && !OTHER_ENDING.test(word));
  return [...named(words, around, depth), ...(isFed ? fedBy(call, around, depth) : [])];
}

/** The last word is where the others go, unless an option says so. */
export function routeOf(args: string[]): { from: string[]; to: string } {
  const [target] = valuesOf(args, /^-(?:t|destination|newname)$/i);
  const from = pathsIn(args).filter((word) => word !== target);
  return { to: target ?? from.pop() ?? '', from };
}
