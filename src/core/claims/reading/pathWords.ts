import { wordSet } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { baseName, extensionOf } from '../../base/paths';
import type { Block } from '../../markdown/document';
import { isSourceFile } from '../../project/fileKinds';
import type { Claim } from '../claim';

export interface PathClaim extends Claim {
  /** With `/`, and without a line number, anchor, or leading and trailing slash. */
  path: string;
  /** An `argument` of a command or snippet may be made up, so it counts only if the project once had it. */
  source: 'code' | 'prose' | 'link' | 'tree' | 'command' | 'argument' | 'diagram';
  /** `unsure` is anything with a slash in it, which is most often no path at all. */
  shape: 'file' | 'folder' | 'unsure';
  /** It was written with a leading slash. */
  rooted: boolean;
  /** A `file:` link, whose path starts at the root of its author's disk. */
  isOnDisk?: boolean;
  /** A link's fragment, without the `#`. */
  anchor?: string;
  /** In a tree: the index of the entry above it. `path` is then the entry's own part. */
  above?: number;
}

/** "And/or" can be a folder too, by chance. */
export const isSurelyPath = ({ shape, source }: PathClaim): boolean =>
  shape !== 'unsure' || ['code', 'link', 'tree', 'command'].includes(source);

/** Neither a link nor an entry of a tree. */
export const isInText = ({ source }: PathClaim): boolean => source !== 'link' && source !== 'tree';

const OTHER_EXTENSIONS =
  wordSet(`md mdx mdc rst txt adoc json jsonc json5 jsonl yaml yml toml ini cfg conf config xml
  properties plist env example sample template lock mod sum html htm hbs ejs njk pug twig j2 tpl tmpl sql csv tsv db
  sqlite svg png jpg jpeg gif webp ico pdf wasm props targets resx unity prefab asset asmdef shader glsl storyboard
  xcodeproj service dockerfile mk`);

const BARE_NAMES = wordSet(
  'Dockerfile Containerfile Makefile Justfile justfile Procfile Gemfile Rakefile Jenkinsfile',
);

/** Globs, variables, placeholders and elisions stand for many paths, or for none. */
const NOT_LITERAL =
  /[*?{}<>|"'`=,;:%…^&!]|\.\.\.|\$[A-Z{]|\/\/|^[~$-]|(?:^|\/)path\/to\/|\b(?:xxx|yyyy|foo|bar|your)(?![a-z])/i;

export function shapeOf(path: string): PathClaim['shape'] | undefined {
  const name = baseName(path);
  const extension = extensionOf(path);
  if (isSourceFile(path) || OTHER_EXTENSIONS.has(extension) || BARE_NAMES.has(name)) return 'file';
  if (/^\.[a-z][\w.-]{3,}$/.test(name) && !OTHER_EXTENSIONS.has(name.slice(1))) return 'file';
  return path.includes('/') ? 'unsure' : undefined;
}

/** As agents take `@docs/style.md`. Any other ending may be a package's or an alias. */
const IMPORTED_PAGE = /^@[\w.][^@]*\.md[cx]?$/;

/** Reads one word at `start` as a path, if it can be one. */
export function pathWord(
  word: string,
  start: number,
  block: Block,
  source: PathClaim['source'],
): PathClaim | undefined {
  if (IMPORTED_PAGE.test(word)) return pathWord(word.slice(1), start + 1, block, source);
  const written = word.replace(/(?::\d+(?:[:-]\d+)?|#[\w-]+|::?[A-Za-z_][\w:.]*(?:\(\))?)$/, '');
  if (written.length > 300 || NOT_LITERAL.test(written) || !hasLetter(written)) return undefined;
  const slashed = written.replaceAll('\\_', '_').replaceAll('\\', '/').normalize();
  const path = slashed.replace(/^(?:\.?\/)+|\/$/g, '');
  // `App\` is a namespace.
  const shape =
    written.endsWith('/') || (source === 'tree' && slashed.endsWith('/')) ? 'folder' : shapeOf(path);
  if (!shape || path === '') return undefined;
  return {
    path,
    source,
    shape,
    rooted: slashed.startsWith('/'),
    block,
    range: { start, end: start + written.length },
  };
}

/** Folders are named so too. */
const FOLDER_EXTENSIONS = wordSet('xcodeproj service config db template example sample');

/** `.github` and `Shop.Data` may be folders. */
const isSurelyFile = (name: string): boolean =>
  /^\.env\b/.test(name) ||
  (/.\.[a-z\d]+$/.test(name) && shapeOf(name) === 'file' && !FOLDER_EXTENSIONS.has(extensionOf(name)));

/** As `pathWord`, but a slash after a file's name stands for "and": `src/a.ts/b.ts` is two files. */
export function pathsInWord(
  word: string,
  start: number,
  block: Block,
  source: PathClaim['source'],
): PathClaim[] {
  const whole = pathWord(word, start, block, source);
  if (!whole) return [];
  const segments = word.slice(0, whole.range.end - start).split('/');
  const firstFile = segments.findIndex(isSurelyFile);
  const others = firstFile < 0 ? [] : segments.splice(firstFile + 1);
  const isEnding = (name: string): boolean => /^\.\w+$/.test(name);
  if (others.length === 0 || !others.every((name) => isSurelyFile(name) || isEnding(name))) return [whole];
  let next = start;
  return [segments.join('/'), ...others].flatMap((name) => {
    const at = next;
    next += name.length + 1;
    // `a.css/.scss` gives only another ending.
    return (isSurelyFile(baseName(name)) && pathWord(name, at, block, source)) || [];
  });
}

/** Japanese and Chinese put no space around a name, so their letters end a word. */
const WORD = /(?:[\w@.~$*{}<>:#=+%[\]()\\/\u00c0-\u024f\u0400-\u04ff-])+/g;

function unwrap(word: string): [number, string] {
  let start = 0;
  let text = word;
  for (let before = ''; before !== text;) {
    before = text;
    const opening =
      /^(?:\*{1,3}(?![*./])|[([](?![^()[\]]*[)\]][\w./])|_(?=.*_$)|[:#>])/.exec(text)?.[0] ?? '';
    start += opening.length;
    text = text.slice(opening.length).replace(/(?:\]\(|[.:)\]([_]|(?<![/*])\*{1,3})$/, '');
  }
  return [start, text];
}

/** The paths among the words of running text that starts at `offset`. */
export function pathsInText(
  text: string,
  offset: number,
  block: Block,
  source: PathClaim['source'],
): PathClaim[] {
  if (!/[/\\]|\.\S|file/.test(text)) return [];
  return [...text.matchAll(WORD)].flatMap((found) => {
    if (found[0].length > 300 || !/[./\\]|file/.test(found[0])) return [];
    const [skipped, word] = unwrap(found[0]);
    return pathsInWord(word, offset + found.index + skipped, block, source);
  });
}
