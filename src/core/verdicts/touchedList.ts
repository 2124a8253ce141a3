import { inEnglish } from '../base/message';
import { asRow } from '../base/quoting/fencing';
import { maskedText } from '../markdown/masking';
import type { Touched } from './touched';

/** Two short lines for each of the first few, without secrets or hidden text. For a prompt or a page it needs a fence. */
export function touchedList(touched: Touched[], most: number): string {
  const rows = touched
    .slice(0, most)
    .flatMap(({ assessment: { statement }, why }) => [
      `- ${asRow(`${statement.page.path}:${statement.line} ${inEnglish(why)}`)}`,
      `  > ${asRow(maskedText(statement.text))}`,
    ]);
  return [...rows, ...(touched.length > most ? [`- and ${touched.length - most} more`] : [])].join('\n');
}
