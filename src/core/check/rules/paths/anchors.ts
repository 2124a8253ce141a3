import { rememberingFor } from '../../../base/remembering';
import type { Document } from '../../../markdown/document';
import { allSections } from '../../../markdown/outline';

/** Renderers disagree on punctuation and emoji in anchors, so only letters and digits are compared. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

const anchorsOf = rememberingFor(({ text, sections }: Document) => {
  const explicit = [...text.matchAll(/\b(?:id|name)=["']?([^\s"'>]+)|\{#([^\s}]+)\}/g)].map(
    ([, id, tag]) => id ?? tag ?? '',
  );
  return new Set([...allSections(sections).map(({ title }) => title), ...explicit].map(lettersOf));
});

export function hasAnchor(document: Document, anchor: string): boolean {
  if (/^(?:L\d|top$)/.test(anchor)) return true;
  // A repeated heading gets a number.
  return [anchor, anchor.replace(/-\d+$/, '')].some((spelling) =>
    anchorsOf(document).has(lettersOf(spelling)),
  );
}
