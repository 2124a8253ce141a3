import { indexBy } from '../base/grouping';
import { baseName } from '../base/paths';
import { escapeRegExp } from '../base/patterns';
import type { Git } from '../base/ports';
import { FOREIGN_FOLDERS, isCode, LOCK_FILES, PROSE_EXTENSIONS } from './fileKinds';
import type { Listing } from './listing';
import type { Project } from './project';

/** `symbol` is a whole word in its exact case. `name` is any case, also as a part of `TWILIO_SID` or `useRedis`. */
export type Matching = 'symbol' | 'name';

/** Git refuses a pattern that is much longer. */
const CHARACTERS_AT_ONCE = 12_000;

/** Keeps a command line within what Windows allows. */
const NAMED_CHARACTERS = 24_000;
const PROCESSES_AT_ONCE = 4;

const BINARY_HIT = /(?<=^|\n)Binary file ([^\0\n]+) matches\n/g;

const EXCLUDED = [
  ...[...FOREIGN_FOLDERS].map((folder) => `:(exclude,glob)**/${folder}/**`),
  ...[...PROSE_EXTENSIONS].map((extension) => `:(exclude)*.${extension}`),
];

/** Words that start alike share a branch, so each place in a file is tried against a few of them. The longest wins. */
function anyOf(words: string[], depth = 3): string {
  if (depth === 0 || words.length < 4 || words.includes(''))
    return words
      .toSorted((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join('|');
  return [...indexBy(words, ([first = '']) => first)]
    .map(([first, alike]) => {
      const rests = alike.map((word) => word.slice(first.length));
      return `${escapeRegExp(first)}(?:${anyOf(rests, depth - 1)})`;
    })
    .join('|');
}

function patternFor(words: string[], matching: Matching): string {
  return matching === 'symbol' ? `\\b(?:${anyOf(words)})\\b` : anyOf(words);
}

function batchesOf(words: string[], limit: number): string[][] {
  let characters = 0;
  return [
    ...indexBy(words.toSorted(), (word) =>
      String(Math.floor((characters += word.length + 1) / limit)),
    ).values(),
  ];
}

const literally = (path: string): string => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path);

/** `--untracked` passes over a tracked file that an ignore pattern fits, so the two kinds are searched apart. */
function workTreeScopes(paths: string[], { blobs }: Listing): string[][] {
  const kinds = indexBy(paths, (path) => (blobs.has(path) ? '--no-untracked' : '--untracked'));
  return [...kinds].map(([option, ofKind]) => {
    const named = ofKind.map(literally);
    // Beyond ASCII, the name on disk may be spelt otherwise.
    const canName = named.join().length < NAMED_CHARACTERS && !/[^ -~]/.test(named.join());
    return [option, '--', ...(canName ? named : []), ...EXCLUDED];
  });
}

const blobScopes = (blobs: string[]): string[][] =>
  batchesOf(blobs, NAMED_CHARACTERS).map((named) => ['-I', ...named, '--']);

function addTo(sets: Map<string, Set<string>>, key: string, value: string): void {
  sets.set(key, (sets.get(key) ?? new Set<string>()).add(value));
}

async function search(
  git: Git,
  words: string[],
  matching: Matching,
  scope: string[],
  onComplaint: () => void,
): Promise<string | undefined> {
  const options = ['-z', '-o', ...(matching === 'name' ? ['-i'] : []), '-f', '-'];
  const run = (syntax: string[], input: string): Promise<Buffer | undefined> =>
    git.run(['grep', ...options, ...syntax, ...scope], { input, allowExit: 1, onComplaint });
  // Perl patterns are several times faster, but git can be built without them.
  const output =
    (await run(['-P'], patternFor(words, matching))) ??
    (await run(matching === 'symbol' ? ['-E', '-w'] : ['-E'], anyOf(words, 0)));
  return output?.toString();
}

/** The words that were found in each file or blob of the scopes. */
async function wordsFound(
  project: Project,
  words: string[],
  matching: Matching,
  scopes: string[][],
  onComplaint: () => void,
): Promise<Map<string, Set<string>> | undefined> {
  const git = await project.git();
  if (!git) return undefined;
  const hits = new Map<string, Set<string>>();
  const add = (path: string, found: string): void =>
    addTo(hits, path.normalize(), matching === 'symbol' ? found : found.toLowerCase());
  for (const batch of batchesOf(words, CHARACTERS_AT_ONCE)) {
    for (let start = 0; start < scopes.length; start += PROCESSES_AT_ONCE) {
      const some = scopes.slice(start, start + PROCESSES_AT_ONCE);
      const outputs = await Promise.all(
        some.map((scope) => search(git, batch, matching, scope, onComplaint)),
      );
      if (outputs.includes(undefined)) return undefined;
      const output = outputs.join('');
      const binaryHits = output.includes('Binary file ') ? [...output.matchAll(BINARY_HIT)] : [];
      const textHits = binaryHits.length > 0 ? output.replace(BINARY_HIT, '') : output;
      // A file repeats the same words many times.
      for (const hit of new Set(textHits.match(/[^\0]+\0[^\n]*\n/g))) {
        const pathEnd = hit.indexOf('\0');
        add(hit.slice(0, pathEnd), hit.slice(pathEnd + 1, -1));
      }
      // An attribute such as `-diff` makes git call any file binary, and keep to itself what it found there.
      for (const [, path = ''] of binaryHits) {
        const content = await project.workspace.files.read(path);
        const pattern = new RegExp(patternFor(batch, matching), matching === 'name' ? 'gi' : 'g');
        for (const [found] of content.kind === 'text' ? content.text.matchAll(pattern) : []) add(path, found);
      }
    }
  }
  return hits;
}

/** The files that are searched, each with a key for what git finds in it. One that was written just now has none. */
export function searchedFilesOf(project: Project): Promise<Map<string, string | undefined>> {
  return project.once('searched files', async () => {
    const { files, listing } = await project.tree();
    const keys = new Map<string, string | undefined>();
    for (const path of files.filter((file) => isCode(file) || LOCK_FILES.has(baseName(file)))) {
      const stamp = project.workspace.files.stampOf?.(path);
      // The index decides whether and how git reads the file.
      keys.set(path, stamp && `${stamp} ${listing.blobs.get(path)} ${listing.marks.get(path)} ${path}`);
    }
    return keys;
  });
}

/** One word's match can hide another's, so what a file holds is kept for this very list of words, by their places in it. */
async function searchFor(
  project: Project,
  words: string[],
  matching: Matching,
  blobs?: string[],
): Promise<Map<string, Set<string>> | undefined> {
  const { listing } = await project.tree();
  if (!listing.fromGit) return undefined;
  const keys = blobs ? new Map(blobs.map((blob) => [blob, blob])) : await searchedFilesOf(project);
  const placeOf = new Map(words.map((word, at) => [word, at]));
  const kept = blobs ? await project.keptById() : project.kept;
  const places = await kept.each({
    table: JSON.stringify([blobs ? 'blobs' : 'files', matching, words]),
    mayShelve: true,
    items: [...keys.keys()],
    keyOf: (path) => keys.get(path),
    async gather(fresh, doubt) {
      const found = await wordsFound(
        project,
        words,
        matching,
        blobs ? blobScopes(fresh) : workTreeScopes(fresh, listing),
        doubt,
      );
      return fresh.map(
        (path) => found && [...(found.get(path) ?? [])].flatMap((word) => placeOf.get(word) ?? []),
      );
    },
  });
  const holders = new Map<string, Set<string>>();
  for (const [path, held] of places) for (const at of held) addTo(holders, words[at] ?? '', path);
  return places.size === keys.size ? holders : undefined;
}

/**
 * The files that hold each word; undefined if git cannot tell. Given `blobs`, those are searched and named instead.
 * A keystroke asks the same again, and must start no process.
 */
export const grep: typeof searchFor = (project, words, matching, blobs) =>
  project.once(JSON.stringify(['grep', matching, words, blobs]), () =>
    searchFor(project, words, matching, blobs),
  );
