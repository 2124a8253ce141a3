// Where a file outside the bank names a page that moves: in a link, an @import, a setting or a sentence.
import type { TextEdit } from '../../base/edits';
import {
  folderOf,
  foldersAbove,
  joinPath,
  percentDecoded,
  relativePath,
  resolvePath,
} from '../../base/paths';
import { escapeRegExp } from '../../base/patterns';

export interface Renaming {
  /** The bank's folder, which stays. */
  dir: string;
  /** Old and new names, from that folder. A folder or a pattern has no new name. */
  names: Map<string, string | undefined>;
  /** Whether a file is there, and does not move. */
  stays: (path: string) => boolean;
}

/** `sure` leads to the page. `likely` has more before the bank's folder, as an address does; `bare` lacks the folder. */
type Certainty = 'sure' | 'likely' | 'bare';

export interface Mention {
  name: string;
  start: number;
  certainty: Certainty;
  /** Absent where the name has no successor. */
  edit?: TextEdit;
}

const SEPARATOR = /\/|\\{1,2}/g;
const LONGEST_PATH = 500;
/** The rest of a path, up to the part that is known. */
const PATH_START = /(?:\p{L}(?=\/))?[\w.~${}%/-]*$/u;
/** Any other variable, such as `$HOME`, may lead out of the project. */
const FROM_THE_TOP = /^(?:\.\/|\/|\$\{?\w*(?:project|workspace|repo|pwd)\w*\}?\/)?$/i;

function patternOf(names: string[]): RegExp {
  const spellings = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) =>
      name
        .split('/')
        .map((part) => `(?:${escapeRegExp(part)}|${escapeRegExp(encodeURI(part))})`)
        .join(`(?:${SEPARATOR.source})`),
    );
  return new RegExp(String.raw`(?<![\w.-])(?:${spellings.join('|')})(?![\w*-]|\.\w)`, 'g');
}

const plainly = (written: string): string =>
  written.replace(SEPARATOR, '/').replace(/(?:%[\dA-F]{2})+/gi, percentDecoded);

/** `before` is the text up to the name. Undefined where it names another file. */
function certaintyOf(
  file: string,
  before: string,
  name: string,
  { dir, stays }: Renaming,
): Certainty | undefined {
  const folder = folderOf(file);
  const isAnother = (path: string): boolean =>
    [folder, ...foldersAbove(folder), ''].some((base) => stays(resolvePath(base, path) ?? ''));
  const startOf = (lead: string): string | undefined =>
    before.endsWith(lead) ? PATH_START.exec(before.slice(0, before.length - lead.length))?.[0] : undefined;

  const fromHere = relativePath(folder, joinPath(dir, name)).slice(0, -name.length);
  if (['', './'].includes(startOf(fromHere) ?? '/')) return 'sure';
  const start = dir === '' ? undefined : startOf(`${dir}/`);
  if (start === undefined) return startOf('') === '' && !isAnother(name) ? 'bare' : undefined;
  if (FROM_THE_TOP.test(start)) return isAnother(`${dir}/${name}`) ? undefined : 'sure';
  return start.endsWith('/') && !isAnother(`${start}${dir}/${name}`) ? 'likely' : undefined;
}

/** The new name with the separators and escapes of the old. */
function spelledLike(written: string, before: string, name: string): string {
  const separator = /(?:\/|\\{1,2})$/.exec(before)?.[0] ?? written.match(SEPARATOR)?.[0] ?? '/';
  const parts = written.split(SEPARATOR);
  return name
    .split('/')
    .map((part) => parts.find((each) => plainly(each) === part) ?? part)
    .join(separator);
}

export function mentionFinder(renaming: Renaming): (file: string, text: string) => Mention[] {
  const pattern = patternOf([...renaming.names.keys()]);
  return (file, text) => {
    const mentions = [...text.matchAll(pattern)].flatMap(({ 0: written, index: start }): Mention[] => {
      const before = text.slice(Math.max(0, start - LONGEST_PATH), start);
      const name = renaming.names.has(written) ? written : plainly(written);
      const certainty = certaintyOf(file, plainly(before), name, renaming);
      const successor = renaming.names.get(name);
      // Alone, a folder's name is an ordinary word.
      if (!certainty || (!successor && !/[\\/]$/.test(before))) return [];
      const end = start + written.length;
      const edit = successor ? { start, end, text: spelledLike(written, before, successor) } : undefined;
      return [{ name, start, certainty, edit }];
    });
    // A link's label often repeats the name of its target.
    return mentions.map((mention, at) => {
      const next = mentions[at + 1];
      const isLabel =
        next?.certainty === 'sure' &&
        next.name === mention.name &&
        /^[`*]*\]\(\S*$/.test(text.slice(mention.edit?.end, next.start));
      return isLabel ? { ...mention, certainty: 'sure' } : mention;
    });
  };
}
