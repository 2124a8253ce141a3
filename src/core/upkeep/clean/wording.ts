import { findDate } from '../../base/dates';
import { proseOf, wordsOf } from '../../claims/reading/wording';
import { hasCue, withoutNextJs } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { isBoldLine } from '../../markdown/outline';
import type { Piece } from './pageLayout';
import { isExactly, isStamp, says, without } from './vocabulary';

const OPEN_MARK = /\bTODO\b|\[[ ~/-]\](?!\()|[🔄🚧⏳❌⬜🔲☐⏸🔜⚠❓🔴🟡]/u;
const DONE_MARK = /\[x\](?!\()|[✅✓✔☑]/iu;
const STATUS = /(?:status|статус|estado|statut|状態|状态)\W{1,5}([^\r\n]{1,20})|[([]([^()[\]]{1,14})[)\]]/gi;
const PARTLY_DONE = /(?<![\d.,])\d\d? ?% ?\p{L}*/u;

/** Longer than this, it is a sentence: its words describe, and label nothing. */
const LABEL_LENGTH = 40;

const firstLine = (text: string): string => text.split(/[\r\n]/, 1)[0] ?? '';

export const labelOf = ({ head }: Piece): string => (head ? firstLine(wordsOf(head)) : '');

const isAboutPlans = (text: string): boolean => {
  const label = withoutNextJs(text);
  return hasCue('nextHeading', label) || hasCue('plannedHeading', label);
};

const isTrouble = (label: string): boolean => says('trouble', label) && !says('finished', label);

/** Over the current focus, plans, known issues or decisions. */
function isLiveHeading(label: string): boolean {
  return says('focus', label) || says('standing', label) || isAboutPlans(label) || isTrouble(label);
}

/** "Constraint: …" and "Open issues: …", but not "Pattern matching: …" or "Priority: high". */
function isLiveLabel(label: string): boolean {
  const words = label.match(/\p{L}+/gu) ?? [];
  const last = words.at(-1) ?? '';
  const isNamed =
    says('standing', last) ||
    (says('trouble', last) && isTrouble(label)) ||
    /^(?:focus|фокус|foco|enfoque)$|フォーカス|焦点/i.test(last);
  return isAboutPlans(label) || (words.length <= 3 && isNamed) || isExactly('standing', label);
}

const isShort = (text: string): boolean => text.replace(/[^\p{L} ]/gu, '').trim().length <= LABEL_LENGTH;

/** What comes before a colon. */
function labelsIn(words: string): string[] {
  return words
    .split(/[\r\n]+/)
    .flatMap((row) => row.split(/[:：]/, 4).slice(0, -1))
    .filter(isShort);
}

/** Where a status stands: in a cell, in brackets, or after "Status:". */
function statusesIn(block: Block): string[] {
  const words = wordsOf(block);
  const found = [...words.matchAll(STATUS)].map(([, value, aside]) => value ?? aside ?? '');
  return [...found, ...(block.kind === 'row' ? words.split('|').filter(isShort) : [])];
}

const isOpenStatus = (status: string): boolean =>
  isAboutPlans(status) || isExactly('focus', status) || isExactly('standing', status);

/** Whether the block is, or introduces, something that the next task may need. */
export function isLive(block: Block, words = wordsOf(block)): boolean {
  if (block.kind === 'code') return false;
  if ((block.task && block.task.state !== 'done') || OPEN_MARK.test(words) || says('unsettled', words))
    return true;
  if (block.kind === 'heading' || isBoldLine(block))
    return isLiveHeading(words) || says('finished', PARTLY_DONE.exec(words)?.[0] ?? '');
  const isLeadIn = block.kind === 'paragraph' && /[:：]\W*$/.test(words.slice(-8));
  if (isLeadIn && labelsIn(words).some(isLiveHeading)) return true;
  const isHeader = block.kind === 'row' && block.parent?.kind !== 'row';
  if (isHeader) return statusesIn(block).some(isLiveLabel);
  return labelsIn(words).some(isLiveLabel) || statusesIn(block).some(isOpenStatus);
}

/** In a report that calls itself finished, "Alert rules" and "Handling of errors" name what was built. */
export function isLiveInFinishedWork(block: Block): boolean {
  const words = wordsOf(block);
  const [label = ''] = words.split(/[:：]/, 1);
  return (
    isLive(block) &&
    (OPEN_MARK.test(words) || isExactly('idle', label) || isLive(block, without('idle', words)))
  );
}

/** It carries a tick, or says so where a status stands. */
export function isMarkedDone({ head, kind }: Piece): boolean {
  if (!head) return false;
  const label = firstLine(wordsOf(head));
  const statuses =
    kind === 'section' || kind === 'group' ? [label] : [...labelsIn(label), ...statusesIn(head)];
  return DONE_MARK.test(label) || statuses.some((status) => says('finished', status));
}

/** "Phase 2 (completed)", but not "Code quality ✅". */
export function namesFinishedWork(piece: Piece): boolean {
  return isMarkedDone(piece) && says('work', labelOf(piece)) && piece.children.length > 0;
}

/** "Recent changes" and "Completed", but not "Phase 2 completed" or "Log rotation for the workers". */
export function namesLog(piece: Piece): boolean {
  if (piece.kind !== 'section' && piece.kind !== 'group') return false;
  const label = labelOf(piece);
  if (hasCue('recentHeading', label)) return true;
  const [name = ''] = label.replace(/^[^\p{L}]+/u, '').split(/[(（:：]|\s[-–—]\s/, 1);
  const words = name.match(/[\p{L}\d]+/gu) ?? [];
  if (/\d/.test(name) || words.length > 4 || says('inventory', name)) return false;
  const isOver = says('finished', words[0] ?? '') || (says('trouble', name) && says('finished', name));
  return isOver || says('lately', name) || isExactly('log', name);
}

function dateOfHead({ head, kind }: Piece, dayFirst?: boolean): string | undefined {
  const text = head ? firstLine(proseOf(head)).slice(0, 2000) : '';
  const found = findDate(text, dayFirst);
  if (!found || kind === 'section' || kind === 'row') return found?.date;
  // In mid-sentence a date is what the entry is about.
  const [before, after] = [text.slice(0, found.start), text.slice(found.end)];
  const isAside = /[(（[][^()（）[\]]{0,30}$/.test(before) || !/\p{L}{2}/u.test(after);
  return before.length <= LABEL_LENGTH || isAside ? found.date : undefined;
}

/** From its heading or first line, or from a "Date:" line right below its heading. */
export function dateOf(piece: Piece, dayFirst?: boolean): string | undefined {
  if (piece.kind === 'table') return undefined;
  const [first] = piece.children;
  const stamp = piece.kind === 'section' && first?.head && isStamp(first.head.text) ? first : undefined;
  return dateOfHead(piece, dayFirst) ?? (stamp && dateOfHead(stamp, dayFirst));
}
