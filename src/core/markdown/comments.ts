import type { Range } from '../base/range';
import type { Document } from './document';

/** The start of an HTML comment, or a link definition that leads nowhere, which serves as one. */
const COMMENT =
  /<!--|^[ \t>]{0,12}\[[^[\]\r\n]{1,999}\]:[ \t]{0,8}(?:#|<>)(?:\s{1,8}(?:\([^()]*\)|"[^"]*"|'[^']*')|[ \t].*|$)/gm;

export const mayHoldComment = (text: string): boolean => text.includes('<!--') || text.includes(']:');

/** The comments that a preview hides: none in code, and an unclosed one only where it opens a block. */
export function commentsOf({ text, blocks }: Document): Range[] {
  if (!mayHoldComment(text)) return [];
  const isCode = new Uint8Array(text.length);
  const htmlEnds = new Map<number, number>();
  for (const block of blocks) {
    const code = block.kind === 'code' ? [block.range] : block.spans.filter(({ kind }) => kind === 'code');
    for (const { start, end } of code) isCode.fill(1, start, end);
    if (block.kind === 'html') htmlEnds.set(block.range.start + block.text.search(/\S/), block.range.end);
  }
  const lastClosing = text.lastIndexOf('-->');
  const comments: Range[] = [];
  for (const { 0: found, index: start } of text.matchAll(COMMENT)) {
    if (isCode[start] || text[start - 1] === '\\' || start < (comments.at(-1)?.end ?? 0)) continue;
    let end: number | undefined = start + found.length;
    if (found === '<!--')
      end = start < lastClosing ? text.indexOf('-->', start) + '-->'.length : htmlEnds.get(start);
    if (end !== undefined) comments.push({ start, end });
  }
  return comments;
}
