import phrases from '../../../../templates/archive.json';
import { applyEdits, type TextEdit } from '../../base/edits';
import { indexBy } from '../../base/grouping';
import { baseName, folderOf } from '../../base/paths';
import { lineEndingOf, lineStartsOf } from '../../base/range';
import { fillTemplate } from '../../base/template';
import { languageOf } from '../../language/language';
import {
  anchorsOf,
  findAnchor,
  linksOf,
  matchesOutsideCode,
  linkTarget,
  type Anchor,
  type Link,
} from '../../markdown/links';
import { parseDocument } from '../../markdown/parse';
import type { PageLayout, Piece } from './pageLayout';
import { pointerOf, withPointer } from './pointer';
import { partRows, type Row } from './rows';

/** A page that entries leave, and the archive file that takes them. */
export interface Journal {
  path: string;
  layout: PageLayout;
  pinned: Set<number>;
  archive: { path: string; text: string };
}

export interface Move {
  text: string;
  archiveText: string;
  /** The new target of a link on another page, where it needs one. */
  retarget(link: Link, page: string): string | undefined;
}

const FILE_SILENCE = /<!--\s*memory-bank-ignore-file[^<>]*-->/g;

/** Every row but the last ends its line. */
function textOf(rows: Row[], lines: string[], ending: string): string {
  return rows
    .map((row) => (typeof row === 'number' ? (lines[row] ?? '') : row))
    .map((line, at) => (at === rows.length - 1 || /[\r\n]$/.test(line) ? line : line + ending))
    .join('');
}

/** What goes above the entries: a title, the way to the previous archive file, and the page's silences. */
function preambleOf({ path, layout, archive }: Journal, links: Link[], today: string): string {
  const { document } = layout;
  const { title, earlier } = phrases[languageOf(document.text)];
  const pointer = pointerOf(layout);
  const previous = links.find(
    (link) => link.line === pointer?.line && folderOf(link.path) === folderOf(archive.path),
  );
  const source = `[${baseName(path)}](${linkTarget(archive.path, path)})`;
  const paragraphs = [
    `# ${fillTemplate(title, { source, date: today })}`,
    ...(previous && previous.path !== archive.path
      ? [
          fillTemplate(earlier, {
            name: baseName(previous.path),
            target: linkTarget(archive.path, previous.path),
          }),
        ]
      : []),
    ...matchesOutsideCode(document, FILE_SILENCE)
      .map(([comment]) => comment)
      .filter((comment) => !archive.text.includes(comment)),
  ];
  const ending = lineEndingOf(document.text);
  const gap = archive.text === '' ? '' : ending.repeat(/[\r\n]$/.test(archive.text) ? 1 : 2);
  return archive.text + gap + paragraphs.map((paragraph) => paragraph + ending + ending).join('');
}

/** The anchors of a new text, by the line of the page that they came from. */
function anchorsByOrigin(text: string, rows: Row[], offset = 0): Map<string, Anchor[]> {
  return indexBy(anchorsOf(parseDocument(text)), ({ line }) => String(rows[line - 1 - offset]));
}

/** Moves pieces to the archive word for word, but for the targets of links. `isRooted` links are left as written. */
export function move(
  journal: Journal,
  pieces: Piece[],
  { today, isRooted }: { today: string; isRooted: (link: Link) => boolean },
): Move {
  const { path, layout, archive, pinned } = journal;
  const { document, lines } = layout;
  const ending = lineEndingOf(document.text);
  const links = linksOf(path, document);
  const { leaving, ...rest } = partRows(layout, pieces, pinned);
  const staying = withPointer(layout, rest.staying, linkTarget(path, archive.path), pieces.length);
  const preamble = preambleOf(journal, links, today);

  let places: [string, Map<string, Anchor[]>][] | undefined;
  let anchors: Anchor[] | undefined;
  const destinationOf = (name: string): { path: string; name: string } | undefined => {
    const anchor = findAnchor((anchors ??= anchorsOf(document)), name);
    if (!anchor) return undefined;
    const archived = preamble + textOf(leaving, lines, ending);
    places ??= [
      [path, anchorsByOrigin(textOf(staying, lines, ending), staying)],
      [archive.path, anchorsByOrigin(archived, leaving, lineStartsOf(preamble).length - 1)],
    ];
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
  const up = '../'.repeat(archive.path.split('/').length - path.split('/').length);
  const rebase = (link: Link): string | undefined => {
    if (link.written === '') return linkTarget(archive.path, path) + link.tail;
    return isRooted(link) ? undefined : `${up}${link.written.replace(/^\.\//, '')}${link.tail}`;
  };
  const linesWith = (target: (link: Link) => string | undefined): string[] => {
    const byLine = indexBy(links, ({ line }) => String(line));
    return lines.map((text, line) => {
      const offset = document.lineStarts[line - 1] ?? 0;
      const edits = (byLine.get(String(line)) ?? []).flatMap((link): TextEdit[] => {
        const replacement = target(link);
        return replacement ? [{ start: link.start - offset, end: link.end - offset, text: replacement }] : [];
      });
      return applyEdits(text, edits);
    });
  };
  const archived = linesWith((link) => retarget(link, archive.path) ?? rebase(link));
  return {
    text: textOf(
      staying,
      linesWith((link) => retarget(link, path)),
      ending,
    ),
    archiveText: preamble + textOf([...leaving, ''], archived, ending),
    retarget,
  };
}
