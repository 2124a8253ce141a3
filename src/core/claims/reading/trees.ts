import { rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import { pathsInWord, shapeOf, type PathClaim } from './pathWords';
import { linesOf, type Line } from './wording';

const DRAWING =
  /^(?:[\s│┃┆]|\|(?!--))*(?:(?:[├└┣┗╰][─━-]*|[|`+\\]-{2,}|[-*](?= ))\s*)?(?:\p{Extended_Pictographic}\uFE0F?\s*)?/u;
const BRANCH = /^[\s│|┃┆]*(?:[├└┣┗╰]|[|`+\\]--)/u;
/** A tree has a branch, or a name that ends in a slash. Most code has neither. */
const MAY_BE_TREE = /[├└┣┗╰]|[|`+\\]--|\/(?:[\s:（：]|$)/;
const COMMENT = /\s+(?:#|\/\/|<-|←|→|—|–|-\s|--\s|\(|\/\*)|\s{2,}|\t|[（：]|:\s/;

interface Row {
  depth: number;
  start: number;
  /** Without its comment. */
  label: string;
}

function rowOf({ text, start }: Line): Row[] {
  const drawing = DRAWING.exec(text)?.[0] ?? '';
  const label = text.slice(drawing.length).split(COMMENT, 1)[0]?.trim() ?? '';
  if (label === '' || /^(?:#|\/\/)/.test(label)) return [];
  const indent = drawing.replace(/\p{Extended_Pictographic}.*/u, '').replaceAll('\t', '    ');
  return [{ depth: indent.length, start: start + drawing.length, label }];
}

function isTree(lines: Line[], rows: Row[]): boolean {
  const pathLike = rows.filter(
    ({ label }) => !label.includes(' ') && (label.endsWith('/') || shapeOf(label) === 'file'),
  );
  if (lines.some(({ text }) => BRANCH.test(text))) return pathLike.length >= rows.length * 0.4;
  return (
    rows.length >= 3 && pathLike.length >= rows.length * 0.8 && rows.some(({ label }) => label.endsWith('/'))
  );
}

function entryOf({ label, start }: Row, hasChildren: boolean, block: Block): PathClaim | undefined {
  const [first = '', ...rest] = label.split(' ');
  // A space follows a whole name, or lies within one. Of `.env / .env.example`, the first is the entry.
  const isWhole = rest.length === 0 || rest[0] === '/' || first.endsWith('/') || shapeOf(first) === 'file';
  const name = isWhole ? first : label;
  const [entry] = pathsInWord(name, start, block, 'tree');
  if (entry) return hasChildren ? { ...entry, shape: 'folder' } : entry;
  const isName = /^[\w.@-]+$/.test(name) || /^[\p{L}\d_.@-]+$/u.test(name);
  if (!isName || /^\.+$/.test(name)) return undefined;
  const shape = hasChildren ? 'folder' : 'unsure';
  return {
    path: name,
    source: 'tree',
    shape,
    rooted: false,
    block,
    range: { start, end: start + name.length },
  };
}

/** The entries of a directory tree in the order drawn, or undefined when the block is no such tree. */
export const treeOf = rememberingFor((block: Block): PathClaim[] | undefined => {
  if (!MAY_BE_TREE.test(block.text)) return undefined;
  const lines = linesOf(block);
  const rows = lines.flatMap(rowOf);
  if (rows.length < 2 || !isTree(lines, rows)) return undefined;
  const entries: PathClaim[] = [];
  const open: { depth: number; index?: number; mayHold: boolean }[] = [];
  rows.forEach((row, at) => {
    // Hand-drawn trees are often a column out.
    while ((open.at(-1)?.depth ?? -2) >= row.depth - 1) open.pop();
    const parent = open.at(-1);
    const hasChildren = (rows[at + 1]?.depth ?? 0) > row.depth + 1;
    const isFile =
      shapeOf(row.label) === 'file' && !row.label.startsWith('.') && !/\.(?:js|xcodeproj)$/.test(row.label);
    // What hangs under a file or a placeholder is no path that can be checked.
    const entry = !parent || parent.mayHold ? entryOf(row, hasChildren && !isFile, block) : undefined;
    const isFolder = entry?.shape === 'folder';
    // A tree of folders may be headed by the project's own file, such as its solution.
    const isTitle = at === 0 && (!entry || rows.some(({ label }) => label.endsWith('/')));
    open.push({
      depth: row.depth,
      index: isFolder ? entries.length : undefined,
      mayHold: isFolder || isTitle,
    });
    if (entry) entries.push(Object.assign(entry, { above: parent?.index }));
  });
  return entries;
});

/** All that a tree draws under one of its entries. */
export function entriesUnder({ block, range }: PathClaim): PathClaim[] {
  const entries = treeOf(block) ?? [];
  const own = entries.findIndex((entry) => entry.range.start === range.start);
  const next = entries.findIndex(({ above = -1 }, at) => at > own && above < own);
  return entries.slice(own + 1, next < 0 ? undefined : next);
}
