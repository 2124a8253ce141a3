import { withoutSecrets } from '../secrets/mask';
import { withoutHiddenText } from './markdownLine';

const ROW_LENGTH = 220;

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
