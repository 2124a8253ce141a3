import { wordsOfName } from '../../base/names';
import { baseName, extensionOf, withoutExtension } from '../../base/paths';
import { remembering } from '../../base/remembering';

/** Extensions that one file may move between. */
const FAMILIES = [
  ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts'],
  ['yml', 'yaml'],
  ['json', 'jsonc', 'json5'],
  ['css', 'scss', 'sass', 'less'],
  ['md', 'mdx', 'txt', 'rst'],
  ['java', 'kt'],
  ['htm', 'html'],
];

export const familyOf = (extension: string): string[] =>
  FAMILIES.find((each) => each.includes(extension)) ?? [extension];

const singular = (word: string): string => word.replace(/s$/, '');

const wordsIn = remembering((name) => wordsOfName(withoutExtension(name)).map(singular));

function isSimilar(wanted: string[], found: string[], isSameKind: boolean): boolean {
  if (wanted.join('') === found.join('')) return wanted.length > 0;
  // With fewer words, one that differs makes another thing: user-list and user-card.
  const differing = wanted.filter((word, at) => word !== found[at]);
  return isSameKind && wanted.length >= 3 && wanted.length === found.length && differing.length === 1;
}

/** The one path among `candidates` whose name is all but `name`. */
export function lookalikeOf(name: string, candidates: string[]): string | undefined {
  const [wanted, extension] = [wordsIn(name), extensionOf(name)];
  const family = familyOf(extension);
  const similar = candidates.filter((path) => {
    const own = extensionOf(path);
    return family.includes(own) && isSimilar(wanted, wordsIn(baseName(path)), own === extension);
  });
  return similar.length === 1 ? similar[0] : undefined;
}

/** Outside a router's folders, brackets mark the part of a name that varies. */
export function isPlaceholder(path: string): boolean {
  return /[[(]/.test(path) && !/(?:^|\/)(?:app|pages|routes)\//.test(path);
}
