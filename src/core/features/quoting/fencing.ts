import { applyEdits, type TextEdit } from '../../changes/plan';
import type { Range } from '../../text/range';
import { findSecrets } from '../../text/secrets';
import { withoutHiddenText } from './markdownLine';

const ROW_LENGTH = 220;

const UNSEEN = /(?![\t\n\r])[\p{C}\p{Default_Ignorable_Code_Point}\uFFFD]/gu;

/** The secrets that show once the invisible characters are gone, at their places in the text as it is. */
function disguisedSecrets(text: string): Range[] {
  const visible = text.replace(UNSEEN, '');
  if (visible === text) return [];
  const places: number[] = [];
  const gaps = new Map([...text.matchAll(UNSEEN)].map(({ index, 0: unseen }) => [index, unseen.length]));
  for (let at = 0; at < text.length; at += gaps.get(at) ?? 1) if (!gaps.has(at)) places.push(at);
  return findSecrets(visible).map(({ range }) => ({
    start: places[range.start] ?? 0,
    end: (places[range.end - 1] ?? text.length) + 1,
  }));
}

/** All else stays as it is, invisible characters too, so that what a model quotes from it is found in the file. */
export function withoutSecrets(text: string): string {
  const ranges = [...findSecrets(text).map(({ range }) => range), ...disguisedSecrets(text)];
  const masks: TextEdit[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    const last = masks.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else masks.push({ ...range, text: '[secret]' });
  }
  return applyEdits(text, masks);
}

/** A fence that no line of the text can close. */
export function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** One short line of project text, safe to hand to a model. Hidden text goes first, since it can disguise a secret. */
export function asRow(text: string): string {
  const row = withoutSecrets(withoutHiddenText(text.slice(0, 4000))).replace(/`{3,}/g, '`');
  return row.length > ROW_LENGTH ? `${row.slice(0, ROW_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : row;
}

/** For a code span of a prompt. */
export const asFolder = (folder: string): string => `${asRow(folder).replaceAll('`', '') || '.'}/`;

/** As many rows as fit `limit` characters, fenced under a heading; nothing without rows. */
export function listSection(title: string, rows: string[], limit: number): string[] {
  const shown: string[] = [];
  let size = 0;
  for (const row of rows) {
    const text = `- ${asRow(row)}`;
    size += text.length + 1;
    if (size > limit) break;
    shown.push(text);
  }
  if (shown.length < rows.length) shown.push(`- and ${rows.length - shown.length} more`);
  return rows.length === 0 ? [] : [`## ${title}\n\n${fenced(shown.join('\n'))}`];
}
