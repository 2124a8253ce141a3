import { positionAt, type Range } from '../../base/range';
import { silencesOf } from '../../check/suppression';
import type { Document } from '../../markdown/document';
import { endsInOpenFence } from '../../markdown/insertion';
import {
  anchorsOf,
  definitionsOf,
  findAnchor,
  labelKey,
  lettersOf,
  matchesOutsideCode,
} from '../../markdown/links';
import { FENCED_OFF } from '../../markdown/markers';
import { linesFrom } from './pageLayout';

const CONFLICT = /^<{7} [^]*?(?:^>{7} |(?![^]))/gm;
const PAGE_MARKER = /<!--\s*memory-bank(?::(?!summary)|-ignore-file)/g;
const WRAPPER = /<(details|div|table)\b[^]*?(?:<\/\1>|$)/gi;

function linesIn({ lineStarts }: Document, { start, end }: Range): number[] {
  return linesFrom(positionAt(lineStarts, start).line, positionAt(lineStarts, end).line);
}

function linesMatching(document: Document, pattern: RegExp): number[] {
  return matchesOutsideCode(document, pattern).flatMap(({ 0: whole, index }) =>
    linesIn(document, { start: index, end: index + whole.length }),
  );
}

/** The lines of user blocks, managed blocks and merge conflicts, which no edit of ours may touch. */
export function fencedOffLines(document: Document): Set<number> {
  return new Set([...linesMatching(document, FENCED_OFF), ...linesMatching(document, CONFLICT)]);
}

/** The labels in brackets on each line, which may refer to a definition. */
export function referencesOf(document: Document): { label: string; line: number }[] {
  return matchesOutsideCode(document, /\[([^[\]\r\n]{1,200})\](?!\()/g).map(({ 1: label = '', index }) => ({
    label: labelKey(label),
    line: positionAt(document.lineStarts, index).line,
  }));
}

/** An open fence or comment would swallow whatever came after it. */
export function unclosedLines(document: Document): number[] {
  const last = document.blocks.at(-1);
  const isOpenHtml =
    last?.kind === 'html' && /^\s*<(?:!--(?![^]*-->)|(pre|script|style)\b(?![^]*<\/\1>))/i.test(last.text);
  return last && (endsInOpenFence(document) || isOpenHtml) ? linesFrom(last.line, last.lastLine) : [];
}

/** Taking out one of several equal headings would renumber the anchors of the others. */
function linesOfAnchors(document: Document, names: string[]): number[] {
  const anchors = anchorsOf(document);
  const stemOf = (name: string): string => lettersOf(name.replace(/-\d+$/, ''));
  return names.flatMap((name) => {
    const anchor = findAnchor(anchors, name);
    if (!anchor) return [];
    const heading = (line: number): string | undefined =>
      document.blocks.find((block) => block.line === line)?.text;
    const twins = anchors.filter(
      (other) =>
        other.line < anchor.line &&
        stemOf(other.name) === stemOf(anchor.name) &&
        heading(other.line) === heading(anchor.line),
    );
    return [anchor, ...twins].map(({ line }) => line);
  });
}

/** The lines that cannot leave a page. `linked` holds the anchors that are reached by links which we cannot edit. */
export function pinnedLines(document: Document, linked: string[]): Set<number> {
  const awkward = definitionsOf(document).filter(({ isPlain }) => !isPlain);
  const wrappers = matchesOutsideCode(document, WRAPPER).flatMap(({ 0: whole, index }) => {
    const lines = linesIn(document, { start: index, end: index + whole.length });
    const holdsHeading = document.blocks.some(({ kind, line }) => kind === 'heading' && lines.includes(line));
    return holdsHeading ? [lines[0] ?? 0, lines.at(-1) ?? 0] : [];
  });
  return new Set([
    ...fencedOffLines(document),
    ...linesMatching(document, PAGE_MARKER),
    ...unclosedLines(document),
    ...wrappers,
    // A comment on a line of its own would be parted from the block that it silences.
    ...silencesOf(document)
      .filter(({ line, lastLine }) => lastLine > line && lastLine < Infinity)
      .flatMap(({ line, lastLine }) => linesFrom(line, lastLine)),
    ...awkward.map(({ line }) => line),
    ...referencesOf(document)
      .filter(({ label }) => awkward.some((definition) => definition.label === label))
      .map(({ line }) => line),
    ...linesOfAnchors(document, linked),
  ]);
}
