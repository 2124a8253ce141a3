import phrases from '../../../../templates/archive.json';
import { lineEndingOf, positionAt } from '../../base/range';
import { fillTemplate } from '../../base/template';
import { languageOf } from '../../language/language';
import { headerEndOf } from '../../markdown/frontMatter';
import { matchesOutsideCode } from '../../markdown/links';
import { marker, markerPattern } from '../../markdown/markers';
import { topicMarkerOf } from '../../markdown/signposts';
import { isBlank, type PageLayout } from './pageLayout';
import { fencedOffLines } from './pins';
import type { Row } from './rows';

const ARCHIVE_TARGET =
  /(?<=\]\()(?:\.\.?\/)?(?:details\/)?archive\/[^()]*-\d{4}-\d\d(?:_\d+)?\.md[^()]*(?=\))/.source;

/** The one line that leads from a page to its archive. */
export interface Pointer {
  line: number;
}

export function pointerOf({ document }: PageLayout): Pointer | undefined {
  const fencedOff = fencedOffLines(document);
  return matchesOutsideCode(document, markerPattern('archive'))
    .map(({ index }) => ({ line: positionAt(document.lineStarts, index).line }))
    .find(({ line }) => !fencedOff.has(line));
}

/** Adds the pointer below the title. One that is there keeps its place and its wording. */
export function withPointer(layout: PageLayout, rows: Row[], target: string): Row[] {
  const { document, lines } = layout;
  const { text, blocks, lineStarts } = document;
  const link = fillTemplate(phrases[languageOf(text)].link, { target });
  const pointer = pointerOf(layout);
  const mark = marker('archive');
  if (pointer) {
    const old = lines[pointer.line] ?? '';
    // The user may have put links of their own on the line. Ours is the last that is named after a month.
    const ours = new RegExp(`${ARCHIVE_TARGET}(?!.*${ARCHIVE_TARGET})`);
    const renewed = ours.test(old)
      ? old.replace(ours, () => target).replace(markerPattern('archive'), mark)
      : old.replace(markerPattern('archive'), () => `${link} ${mark}`);
    return rows.map((row) => (row === pointer.line ? renewed : row));
  }
  // A topic's title and its marker must stay together.
  const title = topicMarkerOf(document) ?? blocks.find(({ isTitle }) => isTitle);
  const bodyStart = headerEndOf(document);
  const header = bodyStart > 0 ? positionAt(lineStarts, bodyStart - 1).line : 0;
  const isUsable =
    title && title.line > header && rows.includes(title.line) && !fencedOffLines(document).has(title.line);
  const at = rows.indexOf(isUsable ? title.lastLine : header) + 1;
  const ending = lineEndingOf(text);
  const next = rows[at];
  const isSpaced = next === undefined || isBlank(typeof next === 'number' ? lines[next] : next);
  const inserted = [...(at > 0 ? [ending] : []), `${link} ${mark}${ending}`, ...(isSpaced ? [] : [ending])];
  return [...rows.slice(0, at), ...inserted, ...rows.slice(at)];
}
