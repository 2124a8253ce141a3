import type { BankFile } from '../../bank/bank';
import { hasDate } from '../../base/dates';
import { WHAT_WORKS_HEADINGS } from '../../language/whatWorksHeadings';
import { isClosed, sectionNamed, type Destination } from '../addEntry/homes';

/** The list of what the project can do today. A part of a log entry is none, whatever it is called. */
export function whatWorksIn(pages: BankFile[]): Destination | undefined {
  for (const name of WHAT_WORKS_HEADINGS) {
    const found = sectionNamed(pages, name);
    if (!found) continue;
    const { title, words, within } = found.place;
    const isEntry = isClosed(words) && hasDate(title);
    if (!isEntry && !within.some((outer) => isClosed(outer.words) || hasDate(outer.title))) return found;
  }
  return undefined;
}
