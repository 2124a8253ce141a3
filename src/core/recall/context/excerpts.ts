import type { Bank, PageFile } from '../../bank/bank';
import { relativePath } from '../../base/paths';
import type { Report } from '../../check/report';
import { maskedName, shortened } from '../../markdown/masking';
import { marksOf } from './marks';
import { headingPathOf, type Passage } from './passages';
import { isBlankOrRule, type Ranked } from './ranking';

/** A passage as it is printed. */
export interface Excerpt extends Ranked {
  /** Its file's path within the bank. */
  name: string;
  /** Says where it comes from. */
  label: string;
  text: string;
  /** The excerpt ranked just before it, if that also precedes it in the page and so makes the label needless. */
  follows?: Excerpt;
}

export const OPENING = '<memory-bank>\n';
export const CLOSING = '</memory-bank>\n';

const HEADING_LENGTH = 60;

/** No text of the bank may open or close the wrapper. */
export function defused(text: string): string {
  return text.replace(/[<＜﹤](?=[\s/／]{0,100}memory[-_ ]?bank)/gi, '&lt;');
}

export const nameIn = (bank: Bank, path: string): string => defused(maskedName(relativePath(bank.dir, path)));

export const shortHeading = (text: string): string => defused(shortened(text, HEADING_LENGTH));

/** Says where a text comes from. `mb show` takes its `NAME:LINE`. */
export function labelOf(
  name: string,
  line: number,
  passage?: Passage<PageFile>,
  remarks: string[] = [],
): string {
  const above = passage ? headingPathOf(passage).slice(0, -1).map(shortHeading).join(' > ') : '';
  return `[${[`${name}:${line}${above && ` under ${above}`}`, ...remarks].join(', ')}]\n`;
}

/** Without the blank lines that comments leave behind. */
export const tidied = (rows: string[]): string =>
  defused(
    rows
      .join('\n')
      .replace(/^\n+/, '')
      .replace(/\n{3,}/g, '\n\n'),
  );

export function excerptsOf(bank: Bank, ranked: Ranked[], report: Report): Excerpt[] {
  const marksAt = marksOf(report);
  const names = new Map(bank.files.map((file) => [file, nameIn(bank, file.path)]));
  let previous: Excerpt | undefined;
  return ranked.map((item) => {
    const { file, line, lines, headingLines } = item.passage;
    const end = Math.max(headingLines, lines.findLastIndex((text) => !isBlankOrRule(text)) + 1);
    const rows = lines
      .slice(0, end)
      .map((text, at) => (text.trim() === '' ? '' : text.trimEnd() + marksAt(file.path, line + at)));
    const name = names.get(file) ?? '';
    const isNext =
      previous?.passage.file === file && previous.passage.line + previous.passage.lines.length === line;
    previous = {
      ...item,
      name,
      label: labelOf(name, line, item.passage),
      text: `${tidied(rows)}\n\n`,
      follows: isNext ? previous : undefined,
    };
    return previous;
  });
}

export function printed({ follows, label, text }: Excerpt, shown: ReadonlySet<Excerpt>): string {
  return follows && shown.has(follows) ? text : label + text;
}
