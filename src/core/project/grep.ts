import type { Git } from '../ports';
import { indexBy } from '../text/grouping';
import { FOREIGN_FOLDERS, PROSE_EXTENSIONS } from './fileKinds';
import type { Commit } from './history';

/** `symbol` is a whole word in its exact case. `name` is any case, also as a part of `TWILIO_SID` or `useRedis`. */
export type Matching = 'symbol' | 'name';

/** Git refuses a pattern that is much longer. */
const CHARACTERS_AT_ONCE = 12_000;

const EXCLUDED = [
  ...[...FOREIGN_FOLDERS].map((folder) => `:(exclude,glob)**/${folder}/**`),
  ...[...PROSE_EXTENSIONS].map((extension) => `:(exclude)*.${extension}`),
];

export const escaped = (word: string): string => word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Words that start alike share a branch, so each place in a file is tried against a few of them. The longest wins. */
function anyOf(words: string[], depth = 3): string {
  if (depth === 0 || words.length < 4 || words.includes(''))
    return words
      .toSorted((a, b) => b.length - a.length)
      .map(escaped)
      .join('|');
  return [...indexBy(words, ([first = '']) => first)]
    .map(([first, alike]) => {
      const rests = alike.map((word) => word.slice(first.length));
      return `${escaped(first)}(?:${anyOf(rests, depth - 1)})`;
    })
    .join('|');
}

function batchesOf(words: string[]): string[][] {
  let characters = 0;
  return [
    ...indexBy(words.toSorted(), (word) =>
      String(Math.floor((characters += word.length) / CHARACTERS_AT_ONCE)),
    ).values(),
  ];
}

/** The files that hold each word, as `commit:path` where commits are searched. Undefined if git fails. */
export async function grep(
  git: Git,
  words: string[],
  matching: Matching,
  commits: Commit[] = [],
): Promise<Map<string, Set<string>> | undefined> {
  const hits = new Map<string, Set<string>>();
  const where = commits.length > 0 ? commits.map(({ id }) => id) : ['--untracked'];
  const options = ['-I', '-z', '-o', ...(matching === 'name' ? ['-i'] : []), '-f', '-'];
  const search = (syntax: string[], input: string): Promise<Buffer | undefined> =>
    git.run(['grep', ...options, ...syntax, ...where, '--', ...EXCLUDED], { input, allowExit: 1 });
  for (const batch of batchesOf(words)) {
    // Perl patterns are several times faster, but git can be built without them.
    const output =
      (await search(['-P'], matching === 'symbol' ? `\\b(?:${anyOf(batch)})\\b` : anyOf(batch))) ??
      (await search(matching === 'symbol' ? ['-E', '-w'] : ['-E'], anyOf(batch, 0)));
    if (!output) return undefined;
    for (const [, path = '', found = ''] of output.toString().matchAll(/([^\0]+)\0([^\n]*)\n/g)) {
      const word = matching === 'symbol' ? found : found.toLowerCase();
      hits.set(word, (hits.get(word) ?? new Set<string>()).add(path));
    }
  }
  return hits;
}
