// Finds the line of a manifest that declares something, whatever the format: it is the line whose garbling makes the
// manifest's own reader lose that thing. So a comment or a namesake is never cited.
import { joinPath } from '../../base/paths';
import { escapeRegExp } from '../../base/patterns';
import type { Files } from '../../base/ports';
import type { Range } from '../../base/range';
import { textIn } from '../../base/textIn';
import type { Dependency, Manifest } from '../../project/manifests/manifest';
import { readManifest } from '../../project/manifests/readers';
import type { Citation } from '../../verdicts/verdict';
import type { Survey } from './survey';

interface Place extends Range {
  path: string;
  /** Of the whole file. */
  text: string;
}

const MOST_TRIALS = 24;
const LONGEST_LINE = 200;
/** A version this soon after its name is quoted with it, since `<version>1.0</version>` could be anyone's. */
const SAME_ENTRY = 120;

const wordPattern = (word: string): RegExp => new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`, 'gi');

const placesOf = (path: string, text: string, pattern: RegExp): Place[] =>
  [...text.matchAll(pattern)].map(({ index, 0: found }) => ({
    path,
    text,
    start: index,
    end: index + found.length,
  }));

/** Changes the first letter or digit, and keeps the length. */
function garbled(text: string, { start, end }: Range): string {
  const word = text
    .slice(start, end)
    .replace(/[a-z\d]/i, (sign) => (/\d/.test(sign) ? (sign === '7' ? '6' : '7') : sign === 'q' ? 'z' : 'q'));
  return text.slice(0, start) + word + text.slice(end);
}

/** The trials add up, so that what is declared twice is lost too. */
async function decisivePlace(
  files: Files,
  path: string,
  places: Place[],
  declares: (manifest: Manifest) => boolean,
): Promise<Place | undefined> {
  let texts = new Map<string, string>();
  for (const place of places.slice(0, MOST_TRIALS)) {
    const trial = new Map(texts).set(place.path, garbled(texts.get(place.path) ?? place.text, place));
    const manifest = await readManifest(path, {
      read: async (file) => {
        const text = trial.get(file);
        return text === undefined ? files.read(file) : { kind: 'text', text };
      },
    });
    if (!manifest || manifest.broken) continue;
    if (!declares(manifest)) return place;
    texts = trial;
  }
  return undefined;
}

/** The whole lines of a place. Of a very long one, from the place to the end of its entry. */
function quoteAt({ path, text, start, end }: Place): Citation {
  const from = lineStart(text, start);
  const rest = /^[^\r\n]*/.exec(text.slice(end, end + LONGEST_LINE + 1))?.[0] ?? '';
  const isLong = start - from + rest.length > LONGEST_LINE;
  const quote = isLong
    ? text.slice(start, end) + (/^.*?(?=,\s*["']|[\]}]|$)/.exec(rest)?.[0] ?? '')
    : text.slice(from, end) + rest;
  return { path, quote: quote.trim() };
}

/** The manifest, and the files that it takes versions from. */
async function textsBehind(files: Files, path: string): Promise<[path: string, text: string][]> {
  const texts = new Map<string, string>();
  await readManifest(path, {
    async read(file) {
      const content = await files.read(file);
      if (content.kind === 'text') texts.set(file, content.text);
      return content;
    },
  });
  return [...texts];
}

/** A build file may give only the last part of a name, as in `kotlin("jvm")`. */
function spellingsOf(name: string): string[] {
  const own = name.replace(/^.*:/, '').replace(/\.gradle\.plugin$/, '');
  return [...new Set([own, own.replace(/^.*[./]/, '')])].filter(Boolean);
}

/** What shows that the manifest declares it, and with `withVersion` that version too. */
export async function citeDependency(
  { files, home }: Survey,
  manifest: Manifest,
  { ecosystem, name, scope, version }: Dependency,
  withVersion: boolean,
): Promise<Citation[] | undefined> {
  const path = joinPath(home, manifest.path);
  const texts = await textsBehind(files, path);
  const own = texts.find(([file]) => file === path)?.[1] ?? '';
  const namesakesIn = ({ dependencies }: Manifest): Dependency[] =>
    dependencies.filter((each) => each.ecosystem === ecosystem && each.name === name && each.scope === scope);
  const mentions = spellingsOf(name).flatMap((word) => placesOf(path, own, wordPattern(word)));
  // A pin such as `.nvmrc` is only its version.
  const isPin = ecosystem === 'runtime' && !!version;
  const named = isPin
    ? undefined
    : await decisivePlace(files, path, mentions, (read) => namesakesIn(read).length > 0);
  if (!isPin && !named) return undefined;
  if (named && !(withVersion && version)) return [quoteAt(named)];

  const digits = /\d+(?:\.\d+){0,2}/.exec(version?.text ?? '')?.[0] ?? '';
  const pattern = new RegExp(`(?<!\\d)${digits.replaceAll('.', '\\.?')}`, 'g');
  const anchor = (named ?? mentions[0])?.start ?? 0;
  const distance = (place: Place): number =>
    place.path === path && place.start >= anchor ? place.start - anchor : own.length;
  const numbers = texts
    .flatMap(([file, text]) => (digits ? placesOf(file, text, pattern) : []))
    .sort((a, b) => distance(a) - distance(b));
  const numbered = await decisivePlace(files, path, numbers, (read) =>
    namesakesIn(read).some((each) => each.version?.text === version?.text),
  );
  if (!numbered) return undefined;
  if (!named) return [quoteAt(numbered)];
  return numbered.path === path && numbered.start >= named.start && numbered.start - named.end < SAME_ENTRY
    ? [quoteAt({ ...named, end: numbered.end })]
    : [quoteAt(named), quoteAt(numbered)];
}

export async function citeScript(
  { files, home }: Survey,
  manifest: Manifest,
  name: string,
): Promise<Citation[] | undefined> {
  const path = joinPath(home, manifest.path);
  const text = (await textIn(files, path)) ?? '';
  const opensEntry = ({ end }: Place): number => Number(/^["']?\s*[:=]/.test(text.slice(end, end + 8)));
  const mentions = placesOf(path, text, wordPattern(name)).sort((a, b) => opensEntry(b) - opensEntry(a));
  const place = await decisivePlace(files, path, mentions, ({ scripts }) =>
    scripts.some((script) => script.name === name),
  );
  return place && [quoteAt(place)];
}

/** The first line of a file that fits, and is no comment. */
export function citeMatch(path: string, text: string, pattern: RegExp): Citation | undefined {
  const place = placesOf(path, text, new RegExp(pattern.source, `${pattern.flags}g`)).find(
    ({ start, end }) => !/^\s*(?:\/\/|\/?\*|#(?![[!])|<!--|;)/.test(text.slice(lineStart(text, start), end)),
  );
  return place && quoteAt(place);
}

function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
}
