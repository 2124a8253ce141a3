import type { Bank } from '../../bank/bank';
import { inEnglish } from '../../base/message';
import { relativePath } from '../../base/paths';
import type { Finding } from '../../check/finding';
import { maskedName, shortened } from '../../markdown/masking';
import { headingPathOf } from './passages';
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

const HEADING_LENGTH = 60;
const REASON_LENGTH = 140;

/** No text of the bank may open or close the wrapper. */
export function defused(text: string): string {
  return text.replace(/[<＜﹤](?=[\s/／]{0,100}memory[-_ ]?bank)/gi, '&lt;');
}

export const nameIn = (bank: Bank, path: string): string => defused(maskedName(relativePath(bank.dir, path)));

export const shortHeading = (text: string): string => defused(shortened(text, HEADING_LENGTH));

/** By line and file. A finding that is only info is a guess, so it marks nothing. */
function staleMarksOf(findings: Finding[]): Map<string, string> {
  const marks = new Map<string, string>();
  for (const finding of findings) {
    if (!finding.rule.startsWith('stale-') || finding.severity === 'info') continue;
    for (const { file, line, endLine } of [finding, ...finding.related])
      for (let at = line; at <= endLine; at++)
        marks.set(`${at} ${file}`, marks.get(`${at} ${file}`) ?? ' [stale]');
    const reason = shortened(maskedName(inEnglish(finding.message)), REASON_LENGTH);
    const key = `${finding.line} ${finding.file}`;
    const earlier = marks.get(key)?.replace(' [stale]', '') ?? '';
    marks.set(key, `${earlier} [stale: ${reason}]`);
  }
  return marks;
}

export function excerptsOf(bank: Bank, ranked: Ranked[], findings: Finding[]): Excerpt[] {
  const marks = staleMarksOf(findings);
  const names = new Map(bank.files.map((file) => [file, nameIn(bank, file.path)]));
  let previous: Excerpt | undefined;
  return ranked.map((item) => {
    const { file, line, lines, headingLines } = item.passage;
    const end = Math.max(headingLines, lines.findLastIndex((text) => !isBlankOrRule(text)) + 1);
    const rows = lines
      .slice(0, end)
      .map((text, at) => text.trimEnd() + (marks.get(`${line + at} ${file.path}`) ?? ''));
    const name = names.get(file) ?? '';
    const above = headingPathOf(item.passage).slice(0, -1).map(shortHeading).join(' > ');
    const isNext =
      previous?.passage.file === file && previous.passage.line + previous.passage.lines.length === line;
    previous = {
      ...item,
      name,
      label: `[${name}:${line}${above && ` under ${above}`}]\n`,
      text: `${defused(
        rows
          .join('\n')
          .replace(/^\n+/, '')
          .replace(/\n{3,}/g, '\n\n'),
      )}\n\n`,
      follows: isNext ? previous : undefined,
    };
    return previous;
  });
}

export function printed({ follows, label, text }: Excerpt, shown: ReadonlySet<Excerpt>): string {
  return follows && shown.has(follows) ? text : label + text;
}
