// The list that a core page keeps of its topics.
import phrases from '../../../../templates/topics.json';
import { lineEndingOf } from '../../base/range';
import { languageOf } from '../../language/language';
import { linksOf, linkTarget } from '../../markdown/links';
import { marker } from '../../markdown/markers';
import { allSections } from '../../markdown/outline';
import { topicIndexOf } from '../../markdown/signposts';
import { isBlank, type PageLayout, type Piece } from '../clean/pageLayout';
import { pinnedLines } from '../clean/pins';
import type { Row } from '../clean/rows';
import { outermostIn, outermostOf } from './sections';

export interface IndexEntry {
  path: string;
  title: string;
  covers: string[];
}

interface Page {
  path: string;
  layout: PageLayout;
}

/** The last line of the entry that leads to a topic. */
export function entryLineOf({ path, layout: { document } }: Page, topic: string): number | undefined {
  const lines = linksOf(path, document).flatMap((link) => (link.path === topic ? link.line : []));
  return topicIndexOf(document)?.entries.find(({ line }) => lines.includes(line))?.lastLine;
}

export const entryText = (page: string, { path, title, covers }: IndexEntry): string =>
  `- [${title}](${linkTarget(page, path)})${covers.length > 0 ? `: ${covers.join(', ')}` : ''}`;

function footerOf({ page: { children } }: PageLayout): number | undefined {
  const last = children.at(-1);
  return last?.kind === 'other' && children.some(({ kind }) => kind === 'section') ? last.line : undefined;
}

/** Where a new index can start without taking another section under its heading. */
export function placesForIndex(layout: PageLayout): { line: number; level: number }[] {
  const { document, page, lines } = layout;
  const levels = new Map(allSections(document.sections).map(({ line, level }) => [line, level]));
  const starts = outermostIn(page)
    .filter(({ kind }) => kind === 'section')
    .map(({ line }) => ({ line, level: levels.get(line) ?? 2 }));
  const end = { line: footerOf(layout) ?? lines.length, level: starts.at(-1)?.level ?? 2 };
  const pinned = pinnedLines(document, []);
  const isSheltered = (line: number): boolean =>
    pinned.has(line - 1) && (pinned.has(line) || line === lines.length);
  return [...starts, end].filter(({ line }) => !isSheltered(line));
}

function withNewIndex({ path, layout }: Page, rows: Row[], entries: IndexEntry[], first: Piece): Row[] {
  const { document, lines } = layout;
  const places = placesForIndex(layout);
  // A closing stamp is read with the section above it, which should not become one about open work.
  const footer = footerOf(layout);
  const from =
    footer && !rows.includes(layout.owners[footer - 1]?.line ?? 0) ? footer : outermostOf(first).line;
  const place =
    places.find(({ line }) => line > from || (line === from && (from === footer || !rows.includes(from)))) ??
    places.at(-1);
  if (!place) return rows;
  const { heading, intro } = phrases[languageOf(document.text)];
  const found = rows.findIndex((row) => typeof row === 'number' && row >= place.line);
  const at = found < 0 ? rows.length : found;
  const above = rows[at - 1];
  const isSpaced = above === undefined || isBlank(typeof above === 'number' ? lines[above] : above);
  const index = [
    ...(isSpaced ? [] : ['']),
    `${'#'.repeat(place.level)} ${heading}`,
    '',
    `${intro} ${marker('topics')}`,
    '',
    ...entries.map((entry) => entryText(path, entry)),
    ...(at < rows.length ? [''] : []),
  ];
  const ending = lineEndingOf(document.text);
  return [...rows.slice(0, at), ...index.map((line) => line + ending), ...rows.slice(at)];
}

/** A new index takes the place of the first section that leaves. One that is there keeps its place and its wording. */
export function withIndex(page: Page, rows: Row[], entries: IndexEntry[], first: Piece): Row[] {
  const { document, lines } = page.layout;
  const index = topicIndexOf(document);
  if (!index) return withNewIndex(page, rows, entries, first);
  const ending = lineEndingOf(document.text);
  const listed = new Map(entries.map((entry) => [entry, entryLineOf(page, entry.path)]));
  const added = entries
    .filter((entry) => !listed.get(entry))
    .map((entry) => entryText(page.path, entry) + ending);
  const last = (index.entries.at(-1) ?? index.intro).lastLine;
  const extended = (line: number): Row => {
    const more = entries.flatMap((entry) => (listed.get(entry) === line ? entry.covers : [])).join(', ');
    if (more === '') return line;
    const text = (lines[line] ?? '').trimEnd();
    return `${text}${/\]\([^()]*\)$/.test(text) ? ':' : ','} ${more}${ending}`;
  };
  return rows.flatMap((row) =>
    typeof row === 'number' ? [extended(row), ...(row === last ? added : [])] : row,
  );
}
