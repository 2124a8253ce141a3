import { findDate, writesDayFirst } from '../../base/dates';
import type { Passage } from './passages';

/** Reads the dates of one page's headings as YYYY-MM-DD. A guess is enough, since they only set an order. */
export function dateReaderFor(passages: Passage[]): (heading: string) => string | undefined {
  const dayFirst = writesDayFirst(
    passages.flatMap(({ headings }) => headings.map(({ text }) => text)).join('\n'),
  );
  return (text) => {
    // Unless the page shows otherwise, the day comes first with dots and the month with slashes.
    const date = findDate(text, dayFirst ?? /\d\.\d\d?\.20/.test(text))?.date;
    return date && `${date}-01`.slice(0, 10);
  };
}
