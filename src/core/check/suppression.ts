import type { TextEdit } from '../base/edits';
import { contains, lineEndingOf, lineRange, positionAt, type Range } from '../base/range';
import { rememberingFor } from '../base/remembering';
import type { Block, Document } from '../markdown/document';
import { ancestorsOf } from '../markdown/outline';

const COMMENT = /<!--\s*memory-bank-ignore(-file)?(?=\s|-->)([^<>]{0,300}?)-->/g;

interface Silence {
  /** None means every rule. */
  rules: string[];
  line: number;
  lastLine: number;
}

function isCodeIn(block: Block | undefined, range: Range): boolean {
  if (!block || !contains(block.range, range)) return false;
  return block.kind === 'code' || block.spans.some((span) => span.kind === 'code' && contains(span, range));
}

/** The last line of what belongs to a block: an item's own items, a table's rows. */
function lastLinesOf(blocks: Block[]): Map<Block, number> {
  const lastLines = new Map<Block, number>();
  for (const block of blocks) {
    for (const above of ancestorsOf(block))
      if (above.kind === 'item' || above.kind === 'row') lastLines.set(above, block.lastLine);
  }
  return lastLines;
}

export const silencesOf = rememberingFor(({ text, lineStarts, blocks }: Document): Silence[] => {
  const comments = [...text.matchAll(COMMENT)];
  const lastLines = lastLinesOf(comments.length > 0 ? blocks : []);
  // Comments and blocks are both in order, so the search goes on from where it was.
  let [homeAt, nextAt] = [0, 0];
  return comments.flatMap((found): Silence[] => {
    const range = { start: found.index, end: found.index + found[0].length };
    while ((blocks[homeAt]?.range.end ?? Infinity) < range.end) homeAt += 1;
    if (isCodeIn(blocks[homeAt], range)) return [];
    const rules = (found[2] ?? '').split(/ -- |:/, 1)[0]?.match(/[a-z][a-z-]+/g) ?? [];
    if (found[1]) return [{ rules, line: 1, lastLine: Infinity }];
    const { line } = positionAt(lineStarts, range.start);
    const own = lineRange(text, lineStarts, line);
    const standsAlone = /^[\s>]*$/.test(text.slice(own.start, own.end).replace(COMMENT, ''));
    while ((blocks[nextAt]?.line ?? Infinity) <= line || blocks[nextAt]?.kind === 'html') nextAt += 1;
    const next = standsAlone ? blocks[nextAt] : undefined;
    return [{ rules, line, lastLine: next ? (lastLines.get(next) ?? next.lastLine) : line }];
  });
});

/** Planted text must not hide itself behind a comment that names no rule. */
const SILENCED_BY_NAME_ONLY = ['secret', 'hidden-text'];

export function isSilenced(silences: Silence[], rule: string, line: number): boolean {
  return silences.some(
    (silence) =>
      silence.line <= line &&
      line <= silence.lastLine &&
      (silence.rules.includes(rule) || (silence.rules.length === 0 && !SILENCED_BY_NAME_ONLY.includes(rule))),
  );
}

/** At the end of the line where that is invisible; else above the code block, or for the whole file. */
export function silencingEdit(document: Document, rule: string, line: number): TextEdit {
  const { text, lineStarts, blocks, frontMatter } = document;
  const insert = (at: number, inserted: string): TextEdit => ({ start: at, end: at, text: inserted });
  const comment = `<!-- memory-bank-ignore ${rule} -->`;
  const ending = lineEndingOf(text);
  const own = lineRange(text, lineStarts, line);
  if (frontMatter && own.start < frontMatter.range.end) {
    const lead = /[\r\n]$/.test(text.slice(0, frontMatter.range.end)) ? '' : ending;
    return insert(frontMatter.range.end, `${lead}<!-- memory-bank-ignore-file ${rule} -->${ending}`);
  }
  const block = blocks.find((candidate) => candidate.line <= line && line <= candidate.lastLine);
  if (block?.kind === 'code') {
    const fence = lineRange(text, lineStarts, block.line);
    const indent = /^[ \t>]*(?=```|~~~)/.exec(text.slice(fence.start, fence.end))?.[0] ?? '';
    return insert(fence.start, `${indent}${comment}${ending}`);
  }
  // Trailing spaces and a backslash are line breaks, and a row ends in its bar.
  const tail = /(?:\s?\|)?\\?[ \t]{0,8}$/.exec(text.slice(own.start, own.end))?.[0] ?? '';
  return insert(own.end - tail.length, ` ${comment}`);
}
