// Lines leave a page for others word for word, but for the targets of their links and imports.
import { IMPORT } from '../../agents/loading';
import { TOPICS_FOLDER } from '../../bank/topics';
import { applyEdits, type TextEdit } from '../../base/edits';
import { indexBy } from '../../base/grouping';
import { extensionOf, folderOf, relativePath, resolvePath } from '../../base/paths';
import { lineEndingOf, lineStartsOf, positionAt } from '../../base/range';
import type { Document } from '../../markdown/document';
import {
  anchorsOf,
  findAnchor,
  linksOf,
  linkTarget,
  matchesOutsideCode,
  type Anchor,
  type Link,
} from '../../markdown/links';
import { parseDocument } from '../../markdown/parse';
import type { FileTree } from '../../project/fileTree';
import type { PageLayout } from './pageLayout';
import type { Row } from './rows';

export interface Destination {
  path: string;
  /** What the file holds so far. */
  text: string;
  /** What is written between that and the rows. */
  preamble: string;
  rows: Row[];
}

export interface Move {
  path: string;
  text: string;
  /** What each destination gains at its end. */
  additions: Map<string, string>;
  /** The new target of a link on another page, where it needs one. */
  retarget(link: Link, page: string): string | undefined;
}

const FILE_SILENCE = /<!--\s*memory-bank-ignore-file[^<>]*-->/g;

/** These paragraphs, and those of the page's silences that the destination lacks, set off from its text. */
export function preambleOf(paragraphs: string[], source: Document, existing: string): string {
  const silences = matchesOutsideCode(source, FILE_SILENCE)
    .map(([comment]) => comment)
    .filter((comment) => !existing.includes(comment));
  const ending = lineEndingOf(source.text);
  const gap = existing === '' ? '' : ending.repeat(/[\r\n]$/.test(existing) ? 1 : 2);
  return gap + [...paragraphs, ...silences].map((paragraph) => paragraph + ending + ending).join('');
}

/** Each `@path` that leads from the page to a file. */
export function importsOf(
  page: string,
  document: Document,
  tree: FileTree,
): { line: number; start: number; end: number; path: string }[] {
  return matchesOutsideCode(document, IMPORT).flatMap(({ 0: whole, 1: written = '', index }) => {
    const path = resolvePath(folderOf(page), written) ?? '';
    const { line } = positionAt(document.lineStarts, index);
    const isFile = tree.hasFile(path) || (extensionOf(path) === 'md' && tree.isIgnored(path));
    return isFile ? [{ line, start: index + 1, end: index + whole.length, path }] : [];
  });
}

/** Every row but the last ends its line. */
function textOf(rows: Row[], lines: string[], ending: string): string {
  return rows
    .map((row) => (typeof row === 'number' ? (lines[row] ?? '') : row))
    .map((line, at) => (at === rows.length - 1 || /[\r\n]$/.test(line) ? line : line + ending))
    .join('');
}

/** Agents often write a target from the project's root, and that reads the same from any page. */
function isRooted({ written, path }: Link, tree: FileTree): boolean {
  const exists = (place = ''): boolean => place !== '' && tree.has(place);
  return written.startsWith('/') || (!exists(path) && exists(resolvePath('', written.replace(/:\d+$/, ''))));
}

export function relocate(
  { path, layout }: { path: string; layout: PageLayout },
  staying: Row[],
  destinations: Destination[],
  tree: FileTree,
): Move {
  const { document, lines } = layout;
  const ending = lineEndingOf(document.text);
  const links = linksOf(path, document);
  const imports = importsOf(path, document, tree);

  /** The anchors of a new text, by the line of the page that they came from. */
  const anchorsByOrigin = ({ text, preamble, rows }: Destination): Map<string, Anchor[]> => {
    const above = lineStartsOf(text + preamble).length;
    const anchors = anchorsOf(parseDocument(text + preamble + textOf(rows, lines, ending)));
    return indexBy(anchors, ({ line }) => String(rows[line - above]));
  };
  let places: [string, Map<string, Anchor[]>][] | undefined;
  let anchors: Anchor[] | undefined;
  const destinationOf = (name: string): { path: string; name: string } | undefined => {
    const anchor = findAnchor((anchors ??= anchorsOf(document)), name);
    if (!anchor) return undefined;
    places ??= [{ path, text: '', preamble: '', rows: staying }, ...destinations].map((place) => [
      place.path,
      anchorsByOrigin(place),
    ]);
    const [found] = places.flatMap(([file, byOrigin]) =>
      (byOrigin.get(String(anchor.line)) ?? [])
        .filter((other) => (anchor.isExplicit ? other.name === anchor.name : !other.isExplicit))
        .map((other) => ({ path: file, name: other.name === anchor.name ? name : other.name })),
    );
    return found;
  };
  const retarget = (link: Link, page: string): string | undefined => {
    const now = link.path === path && link.anchor ? destinationOf(link.anchor) : undefined;
    if (!now || (now.path === path && now.name === link.anchor)) return undefined;
    return linkTarget(page, now.path) + (now.name === link.anchor ? link.tail : `#${now.name}`);
  };
  const rebase = (link: Link, page: string): string | undefined => {
    if (link.written === '') return linkTarget(page, path) + link.tail;
    const up = relativePath(folderOf(page), folderOf(path)).replace(/\/?$/, '/');
    const target = `${up}${link.written.replace(/^\.\//, '')}`;
    // From a topic, a link would lead into its folder and out again.
    const direct = target.replace(`/${TOPICS_FOLDER}/../`, '/');
    return isRooted(link, tree) ? undefined : direct + link.tail;
  };
  const linesIn = (page: string): string[] => {
    const isMoved = page !== path;
    const targets = [
      ...links.map((link) => ({
        ...link,
        text: retarget(link, page) ?? (isMoved ? rebase(link, page) : undefined),
      })),
      ...(isMoved ? imports : []).map((each) => ({ ...each, text: relativePath(folderOf(page), each.path) })),
    ];
    const byLine = indexBy(targets, ({ line }) => String(line));
    return lines.map((own, line) => {
      const offset = document.lineStarts[line - 1] ?? 0;
      const edits = (byLine.get(String(line)) ?? []).flatMap(({ start, end, text }): TextEdit[] =>
        text ? [{ start: start - offset, end: end - offset, text }] : [],
      );
      return applyEdits(own, edits);
    });
  };
  return {
    path,
    text: textOf(staying, linesIn(path), ending),
    additions: new Map(
      destinations.map((to) => [to.path, to.preamble + textOf([...to.rows, ''], linesIn(to.path), ending)]),
    ),
    retarget,
  };
}
