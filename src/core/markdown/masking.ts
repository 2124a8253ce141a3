import { applyEdits } from '../base/edits';
import { findHiddenCharacters } from '../base/hiddenText';
import { maskVersion, withoutSecrets } from '../base/secrets/mask';
import { commentsOf } from './comments';
import type { Document } from './document';

/** The CLI spells these out, which would make the output longer than it was counted. */
const CONTROL = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;

/** Keeps the number of lines. Invisible characters go first, since one of them can disguise a secret. */
function masked(text: string): string {
  const visible = applyEdits(
    text,
    findHiddenCharacters(text).map(({ range, kind }) => ({
      ...range,
      text: kind === 'encoded' && range.end - range.start > 2 ? '[hidden text]' : '',
    })),
  ).replace(CONTROL, '');
  return withoutSecrets(visible);
}

/** Another page can reveal a secret of this one at any time, so the mask is part of the key. */
const known = new WeakMap<Document, { lines: string[]; mask: number }>();

/** A page's lines, at their own numbers, without comments, invisible characters and secrets. */
export function maskedLinesOf(document: Document): string[] {
  const kept = known.get(document);
  let lines = kept?.mask === maskVersion() ? kept.lines : undefined;
  if (!lines) {
    const { text } = document;
    // A filler stands in until the line endings are read, so that a CR and an LF do not meet.
    const blanks = commentsOf(document).map((range) => ({
      ...range,
      text: text.slice(range.start, range.end).replace(/[^\r\n]+/g, '\0'),
    }));
    lines = masked(applyEdits(text, blanks).replace(/\r\n?/g, '\n').replaceAll('\0', '')).split('\n');
    known.set(document, { lines, mask: maskVersion() });
  }
  return lines;
}

/** A part of a page, masked like the whole. */
export const maskedText = (text: string): string => masked(text.replace(/\r\n?/g, '\n'));

/** A name or a reason on one line, masked like a page. */
export function maskedName(text: string): string {
  return masked(text.replace(/\s+/g, ' ')).trim();
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
