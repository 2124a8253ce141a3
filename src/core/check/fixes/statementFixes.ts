import { findHiddenCharacters } from '../../base/hiddenText';
import { message } from '../../base/message';
import { lineEndingOf, type Range } from '../../base/range';
import { holdsSecret } from '../../base/secrets/mask';
import type { Block } from '../../markdown/document';
import { openPlacesOf } from '../../markdown/insertion';
import { leadOf } from '../../markdown/placement';
import type { Statement } from '../../verdicts/statements/statement';
import type { Fix } from '../finding';

const LIST_MARK = /^(?:[-*+]|\d+[.)])\s+/;
const TREE_DRAWING = /^[\s│├└─]+/;
const OPENS_BLOCK = /^(?:#{1,6}\s|>|[-*+]\s|\d+[.)]\s|[-=*_\s]{3,}$)/;
const ENDS_BLOCK = /^\s*(?:```|~~~)/m;
const TRAILING_COMMENTS = /(?:\s*<!--[^<>]*-->)+$/;

/** In the style of the mark that it has. */
export function tickOf({ task, text, range }: Block): Fix[] {
  if (!task || task.state === 'done') return [];
  const mark = text[task.mark.start - range.start] === '[' ? '[x]' : '✅';
  return [{ title: message('Mark as done'), safe: false, edits: [{ ...task.mark, text: mark }] }];
}

const cellsIn = (row: string): number => row.replace(/^\s*\||\|\s*$/g, '').split(/(?<!\\)\|/).length;

/** The proposed words as they fit the statement's place. Undefined where they would change more than the statement. */
function fitted({ block, form, page, range, text }: Statement, proposed: string): string | undefined {
  if (ENDS_BLOCK.test(proposed)) return undefined;
  if (form === 'code') return proposed.replace(/\r\n?|\n/g, lineEndingOf(page.document.text));
  const words = proposed.replace(/\s*[\r\n]\s*/g, ' ');
  if (form !== 'prose') return form === 'tree' ? words.replace(TREE_DRAWING, '') : words;
  if (words.includes('<!--') || text.replace(TRAILING_COMMENTS, '').includes('<!--')) return undefined;
  if (block.kind === 'row') return cellsIn(words) === cellsIn(text) ? words : undefined;
  const unlisted = leadOf(block, page.document).trim() === '' ? words : words.replace(LIST_MARK, '');
  const box = block.task?.mark.start === range.start ? /^\[.\] /.exec(text)?.[0] : undefined;
  const boxed = box && !/^\[.\] /.test(unlisted) ? box + unlisted : unlisted;
  return OPENS_BLOCK.test(boxed) ? undefined : boxed + (TRAILING_COMMENTS.exec(text)?.[0] ?? '');
}

/** Of a listing, only the lines that the proposal changes are marked. */
function changedLinesOf({ text, range }: Statement, words: string): Range {
  const kept = new Set(words.replace(/[ \t]/g, '').split(/[\r\n]+/));
  const changed = [...text.matchAll(/\S(?:.*\S)?/g)].filter(([row]) => !kept.has(row.replace(/[ \t]/g, '')));
  const [first, last] = [changed[0], changed.at(-1)];
  return first && last
    ? { start: range.start + first.index, end: range.start + last.index + last[0].length }
    : range;
}

/** A model's wording is never a safe fix. It saw a secret only as a mask, so it cannot reword a line that has one. */
export function rewording(
  statement: Statement,
  proposed: string | undefined,
): { fixes: Fix[]; range: Range } {
  const { text, range, page } = statement;
  const isSound =
    proposed !== undefined &&
    ![text, proposed].some(holdsSecret) &&
    findHiddenCharacters(proposed).every(({ kind }) => kind === 'stray');
  const words = isSound ? fitted(statement, proposed) : undefined;
  if (!words || words === text) return { fixes: [], range };
  const fix = {
    title: message('Use the proposed wording'),
    safe: false,
    needsPreview: true,
    edits: [{ ...range, text: words }],
  };
  return {
    fixes: openPlacesOf(page.document)({ range }) ? [fix] : [],
    range: statement.form === 'code' ? changedLinesOf(statement, words) : range,
  };
}
