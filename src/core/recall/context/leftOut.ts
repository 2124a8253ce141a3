import { indexBy } from '../../base/grouping';
import { shortHeading, type Excerpt } from './excerpts';

const TITLE = 'Left out, by file and line. Read these when you need them:\n';

/** A page that is no core file gets its turn when the core files have had this many entries each. */
const OTHER_PAGES_TURN = 4;

interface Entry {
  name: string;
  line: number;
  title: string;
  isWholePage: boolean;
  sections: number;
  turn: number;
}

const rest = (count: number): string => `- ${count} more: "mb query WORDS" searches all sections.\n`;

const focusRow = ({ name, passage, text }: Excerpt): string =>
  `- ${name}:${passage.line} holds the current focus, which is too large to show (${text.length} characters). Read it first.\n`;

/** The room that an index needs to say that something is missing. */
export const SMALLEST_INDEX = TITLE.length + rest(99_999).length;

/** Each names the outermost heading, or the whole page, of which nothing is shown. */
function entriesOf(missing: Excerpt[], shown: ReadonlySet<Excerpt>): Entry[] {
  const partlyShown = new Set([...shown].flatMap(({ passage }) => [passage.file, ...passage.headings]));
  const entries = new Map<string, Entry>();
  const turns = new Map<string, number>();
  for (const { name, passage } of missing) {
    const { file, headings } = passage;
    const isWholePage = !file.core && !partlyShown.has(file);
    const heading = headings.find((it) => !it.isTitle && !partlyShown.has(it)) ?? headings.at(-1);
    const line = isWholePage ? 1 : (heading?.line ?? passage.line);
    const key = `${line} ${name}`;
    let entry = entries.get(key);
    if (!entry) {
      const turn = turns.get(name) ?? (file.core ? 0 : OTHER_PAGES_TURN);
      entry = { name, line, title: shortHeading(heading?.text ?? ''), isWholePage, sections: 0, turn };
      turns.set(name, turn + 1);
      entries.set(key, entry);
    }
    entry.sections += 1;
  }
  return [...entries.values()].sort((a, b) => a.turn - b.turn);
}

const placeOf = ({ line, title, isWholePage }: Entry): string =>
  isWholePage ? '' : `:${line}${title && ` ${title}`}`;

function rowsOf(entries: Entry[]): string[] {
  return [...indexBy(entries, ({ name }) => name)].map(([name, own]) => {
    const places = own.sort((a, b) => a.line - b.line).map(placeOf);
    return `- ${name}${places.join('; ')}\n`;
  });
}

/** What is not shown, in at most `room` characters. `notes` are further rows, kept where they fit. */
export function indexOfLeftOut(
  excerpts: Excerpt[],
  shown: ReadonlySet<Excerpt>,
  notes: string[],
  room: number,
): string {
  const focus = excerpts.find(({ topic }) => topic === 'focus');
  const missing = excerpts.filter((excerpt) => !shown.has(excerpt));
  let unlisted = missing.length;
  let left = room - TITLE.length - (unlisted > 0 ? rest(unlisted).length : 0);
  const fits = (length: number): boolean => {
    if (length > left) return false;
    left -= length;
    return true;
  };
  if (left < 0) return '';

  const warning = focus && !shown.has(focus) && fits(focusRow(focus).length) ? [focusRow(focus)] : [];
  unlisted -= warning.length;
  const remarks = notes
    .map((note) => `- ${note}\n`)
    .filter((row) => row.length < left / 3 && fits(row.length));
  const listed: Entry[] = [];
  const named = new Set<string>();
  for (const entry of entriesOf(
    missing.filter((it) => warning.length === 0 || it !== focus),
    shown,
  )) {
    if (!fits(placeOf(entry).length + (named.has(entry.name) ? '; ' : `- ${entry.name}\n`).length)) continue;
    listed.push(entry);
    named.add(entry.name);
    unlisted -= entry.sections;
  }
  const rows = [...warning, ...rowsOf(listed), ...(unlisted > 0 ? [rest(unlisted)] : []), ...remarks];
  return rows.length > 0 ? TITLE + rows.join('') : '';
}
