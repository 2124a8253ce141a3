const DAY_MS = 86_400_000;

/** Whole days from one YYYY-MM-DD to another. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** Reads year-first dates only, since 03/04/2025 has two meanings. Gives YYYY-MM-DD. */
function parseDate(text: string): string | undefined {
  const [, year, month, day] = /(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})/.exec(text) ?? [];
  if (!year || !month || !day) return undefined;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const time = Date.parse(date);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(date) ? date : undefined;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Each month in English, Russian, Portuguese, Spanish and French, where its spelling is new. */
const MONTH_NAMES = [
  'january jan январь января janeiro enero janvier janv',
  'february feb февраль февраля fevereiro fev febrero février févr',
  'march mar март марта março marzo mars',
  'april apr апрель апреля abril abr avril avr',
  'may май мая maio mai mayo',
  'june jun июнь июня junho junio juin',
  'july jul июль июля julho julio juillet juil',
  'august aug август августа agosto août',
  'september sep sept сентябрь сентября setembro septiembre septembre',
  'october oct октябрь октября outubro octubre octobre',
  'november nov ноябрь ноября novembro noviembre novembre',
  'december dec декабрь декабря dezembro dez diciembre dic décembre déc',
];
const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, at) => names.split(' ').map((name) => [name, String(at + 1)] as const)),
);

const YEAR = '(?<year>20\\d\\d)';
const NAME = `(?<![a-zа-я])(?<name>${[...MONTHS.keys()].join('|')})\\.?`;
const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th|er|º)?';
const YEAR_LAST = `(?<first>\\d\\d?)[-/.](?<second>\\d\\d?)[-/.]${YEAR}`;

/** The most exact first. */
const DATE_FORMS = [
  `${YEAR} ?[-/.年] ?(?<month>\\d\\d?) ?[-/.月] ?(?<day>\\d\\d?)`,
  YEAR_LAST,
  `${NAME} ${DAY}(?: ?[-–] ?\\d\\d?)?,? ${YEAR}`,
  `${DAY} (?:de )?${NAME},? (?:de )?${YEAR}`,
  `${NAME},? (?:de )?${YEAR}`,
  `${YEAR}(?: ?年 ?|[-/](?=\\d\\d))(?<month>\\d\\d?)(?![-/]\\d)`,
].map((form) => new RegExp(`(?<![\\dv])${form}(?!\\d)`, 'i'));

export interface WrittenDate {
  /** YYYY-MM-DD, or YYYY-MM. */
  date: string;
  start: number;
  end: number;
}

/** Which of 03/04/2025's meanings these texts use, by the dates that have only one. */
export function writesDayFirst(text: string): boolean | undefined {
  let votes = 0;
  for (const { groups } of text.matchAll(new RegExp(YEAR_LAST, 'g')))
    votes += Number(Number(groups?.first) > 12) - Number(Number(groups?.second) > 12);
  return votes === 0 ? undefined : votes > 0;
}

/** A date in any usual form. Without `dayFirst`, one that has two meanings is not read. */
export function findDate(text: string, dayFirst?: boolean): WrittenDate | undefined {
  if (!text.includes('20')) return undefined;
  for (const form of DATE_FORMS) {
    const found = form.exec(text);
    if (!found?.groups) continue;
    const { year, name, first, second } = found.groups;
    let { month = MONTHS.get(name?.toLowerCase() ?? ''), day } = found.groups;
    if (first && second) {
      const isDayFirst = Number(first) > 12 || first === second || (Number(second) <= 12 && dayFirst);
      if (isDayFirst === undefined) return undefined;
      [day, month] = isDayFirst ? [first, second] : [second, first];
    }
    const date = parseDate(`${year}-${month}-${day ?? 1}`)?.slice(0, day ? 10 : 7);
    if (date) return { date, start: found.index, end: found.index + found[0].length };
  }
  return undefined;
}

/** A day in any form that has one meaning. Gives YYYY-MM-DD. */
export function readDay(text: string): string | undefined {
  return parseDate(text) ?? parseDate(findDate(text)?.date ?? '');
}

/** Enough of a date to tell that a line has one: 2025-03-xx, or a day without its year. */
const PART_OF_DATE = /\b20\d\d ?[-/.年] ?\d|\d月\d\d?日/;

export const hasDate = (text: string): boolean =>
  PART_OF_DATE.test(text) || findDate(text, true) !== undefined;
