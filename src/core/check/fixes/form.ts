// Whether a block is still the same table row, link, command, chart or tree with other words in it.
import MarkdownIt, { type Token } from 'markdown-it';
import { applyEdits, type TextEdit } from '../../base/edits';
import { contains, lineRange, positionAt, type Range } from '../../base/range';
import { onDemand } from '../../base/remembering';
import { isDiagram, isPlainCode } from '../../claims/reading/shell';
import { treeOf } from '../../claims/reading/trees';
import { blockAt } from '../../markdown/blockAt';
import type { Block, Document } from '../../markdown/document';

const parser = onDemand(() => new MarkdownIt({ html: true }));

/** All that could mean something to a shell, a chart or a data format. The rest makes up plain names. */
const MARKS = /[\s!-*,:-?[-^`{-~]|(?<!\w)[-@]|--|\.-|-\./g;
/** What is left of those in a comment, in a quoted label or in a tree. */
const MARKS_IN_TEXT = /[\s"#`]/g;
/** Markdown reads one such name as it does any other, so most fixes need no parsing. */
const PLAIN_NAME = /^(?:\.{1,2}\/)*[a-z][a-z\d./-]*[a-z\d]$/i;
const BORDER = /[|│┃║┌-╋╒-╳]/g;

const marksIn = (text: string, marks: RegExp): string => text.match(marks)?.join('') ?? '';

function edited(text: string, range: Range, edits: TextEdit[]): [before: string, after: string] {
  const before = text.slice(range.start, range.end);
  const within = edits
    .filter((edit) => contains(range, edit))
    .map((edit) => ({ ...edit, start: edit.start - range.start, end: edit.end - range.start }));
  return [before, applyEdits(before, within)];
}

/** A name may lose marks, and keep those that it had. */
function addsNoMark(text: string, edit: TextEdit, marks: RegExp): boolean {
  const had = marksIn(text.slice(edit.start, edit.end), marks);
  return [...marksIn(edit.text, marks)].every((mark) => had.includes(mark));
}

function keepsCode({ text, lineStarts }: Document, block: Block, edit: TextEdit, edits: TextEdit[]): boolean {
  const line = lineRange(text, lineStarts, positionAt(lineStarts, edit.start).line);
  const lead = text.slice(line.start, edit.start);
  if (treeOf(block)) return addsNoMark(text, edit, MARKS_IN_TEXT);
  if (isDiagram(block) && isPlainCode(block)) {
    const [before, after] = edited(text, line, edits).map((row) =>
      [...row.matchAll(BORDER)].map(({ index }) => index).join(),
    );
    return before === after && addsNoMark(text, edit, MARKS_IN_TEXT);
  }
  const isQuotedLabel = isDiagram(block) && marksIn(lead, /"/g).length % 2 === 1;
  const isComment = /^\s*(?:\/\/|#|--|\/\*|<!--)/.test(lead);
  return addsNoMark(text, edit, isQuotedLabel || isComment ? MARKS_IN_TEXT : MARKS);
}

/** The markup of some lines, in order. A name that an edit has put in a code span counts as text. */
function markupOf(source: string, edits: TextEdit[]): string {
  const isText = ({ type, content }: Token): boolean =>
    type === 'text' || (type === 'code_inline' && edits.some(({ text }) => text === `\`${content}\``));
  const tokens = parser()
    .parse(source.trimStart(), {})
    .flatMap((token) => [token, ...(token.children ?? [])]);
  return `${marksIn(source, /\|/g)} ${tokens.flatMap((token) => (isText(token) ? [] : token.type)).join()}`;
}

function keepsSpan(text: string, block: Block, edit: TextEdit): boolean {
  const span = block.spans.find((each) => each.kind !== 'struck' && contains(each, edit));
  if (!span) return addsNoMark(text, edit, /\s/g);
  // Deleting from a link's target can only lead it elsewhere.
  if (span.kind === 'link') return edit.text !== '';
  const isCommand =
    /^\.[\\/].*\.(?:sh|ps1|bat)$/.test(edit.text) ||
    /\s/.test(text.slice(span.start, edit.start) + text.slice(edit.end, span.end));
  return !isCommand || addsNoMark(text, edit, MARKS);
}

/** False too for an edit outside every block, as in the front matter. */
export function keepsForm(document: Document, edits: TextEdit[]): boolean {
  const { text, lineStarts } = document;
  const parsed = new Set<Block>();
  return edits.every((edit) => {
    const block = blockAt(document, edit);
    if (!block) return false;
    if (block.kind === 'code') return keepsCode(document, block, edit, edits);
    if (!keepsSpan(text, block, edit)) return false;
    const isPlain = [text.slice(edit.start, edit.end), edit.text].every((name) => PLAIN_NAME.test(name));
    if (isPlain || parsed.has(block)) return true;
    parsed.add(block);
    const lines = {
      start: lineStarts[block.line - 1] ?? 0,
      end: lineRange(text, lineStarts, block.lastLine).end,
    };
    const [before, after] = edited(text, lines, edits);
    return markupOf(before, edits) === markupOf(after, edits);
  });
}

/** A block's own text with those of the edits that lie in it. */
export const textAfterEdits = ({ text }: Document, block: Block, edits: TextEdit[]): string =>
  edited(text, block.range, edits)[1];
