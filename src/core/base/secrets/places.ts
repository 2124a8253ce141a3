// Where a text gives a password or a key: after its name, in a command, in a table. The value may be a stand-in.
import type { Range } from '../range';
import { KEY_NAMES, LINKING_WORDS, PASSWORD_LEADS, PASSWORD_NAMES, PASSWORD_OPTIONS } from './shapes';
import { isPublicName } from './values';

export interface SecretPlace {
  range: Range;
  kind: 'password' | 'key';
  isOption?: boolean;
}

const NAME = `(?:(?<password>${PASSWORD_NAMES.join('|')})|${KEY_NAMES.join('|')})`;
/** As in "password for the staging database" and "password (staging)". */
const WHOSE = `(?: (?:for|of|on)(?: [^\\s:=|]{1,40}){1,3}?| \\([^()\\n]{1,40}\\))?`;
const CLOSING = `["'\`*\\]]{0,4}`;
const WORD_AHEAD = `(?=\\S{8})`;

const ASSIGNMENT = new RegExp(
  `${NAME}${WHOSE}${CLOSING}(?:[ \\t]{0,20}(?:=>|:=|[:=：|])(?:\\*\\*)?[ \\t]{0,20}|>)${WORD_AHEAD}`,
  'gi',
);
/** A sentence, a long option, a Dockerfile's ENV or SQL. */
const MENTION = new RegExp(
  `${NAME}${CLOSING}(?:${WHOSE} ?(?:${LINKING_WORDS.join('|')})(?::? |(?<![a-z]))| {1,4})${WORD_AHEAD}`,
  'gi',
);
const LEAD = new RegExp(PASSWORD_LEADS.join('|'), 'gi');

/** The arguments of one command, which may go on after a backslash. */
const ARGUMENTS = `(?:[^\\n|;&\`\\\\]|\\\\\\r?\\n|\\\\(?![\\r\\n])){0,300}?`;
const OPTION = new RegExp(
  PASSWORD_OPTIONS.map(
    ([programs, option]) => `\\b(?:${programs})(?:\\.exe)?(?= )${ARGUMENTS}\\s${option}`,
  ).join('|'),
  'gm',
);

const NAMED_CELL = new RegExp(`${NAME}s?${WHOSE}${CLOSING}[ \\t]{0,200}(?:[|,;\\t]|$)`, 'im');
const VALUE_HEADING = /^\W*(?:value|default|current|dev|staging|prod|値|值|значение|valor|valeur)/i;

/** Most texts have neither, and these searches are the quick ones. */
const ANY_NAME = new RegExp(NAME, 'i');
const ANY_PROGRAM = new RegExp(`(?:${PASSWORD_OPTIONS.map(([programs]) => programs).join('|')})(?:\\.exe)? `);

/** Within quotes, a value may hold what would otherwise end it. */
const VALUE =
  /(?:\*\*)?(?:`?(?<quote>["'`])(?<quoted>[!-~]{8,500}?)\k<quote>|["'`]{0,2}(?<bare>[^\s"'`,;|\\\u0080-\uffff]{8,500}))/dy;
/** The next query parameter, a closing tag or the end of the sentence. */
const AFTER_VALUE = /&\w{2,30}=.*|<\/.*|(?<![.*])(?:[.)}]{1,2}|\*\*)$/;
/** What a sentence about passwords names besides: a commit, a ticket, a file, a version, a package. */
const OTHER_NAME =
  /^[a-f\d]{7,12}$|^[a-f\d]{40}$|^[#([]|^[A-Z]+-\d+$|\.[a-z]{1,5}(?:[:#]\S*)?$|\d\.\d|^[a-z-]+@\d$/;

function valueAt(text: string, start: number, kind: SecretPlace['kind']): SecretPlace[] {
  VALUE.lastIndex = start;
  const found = VALUE.exec(text);
  const { quoted, bare = '' } = found?.groups ?? {};
  const [from] = found?.indices?.groups?.[quoted ? 'quoted' : 'bare'] ?? [];
  if (from === undefined) return [];
  return [{ range: { start: from, end: from + (quoted ?? bare.replace(AFTER_VALUE, '')).length }, kind }];
}

const kindNamed = ({ groups }: RegExpExecArray): SecretPlace['kind'] =>
  groups?.password ? 'password' : 'key';

function valuesAfter(text: string, lead: RegExp, kind?: SecretPlace['kind']): SecretPlace[] {
  return [...text.matchAll(lead)].flatMap((found) =>
    valueAt(text, found.index + found[0].length, kind ?? kindNamed(found)),
  );
}

interface Cell {
  start: number;
  text: string;
}

/** Each run of lines that hold the separator, as rows of cells. */
function tablesIn(text: string, separator: string): Cell[][][] {
  const tables: Cell[][][] = [[]];
  const boundary = new RegExp(`(?<!\\\\)[${separator}]`);
  for (const { 0: line, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const margin = /^[\s>]*\|/.exec(line)?.[0].length ?? 0;
    // In code, a comma or a semicolon ends a line, which starts no table.
    const isRow = margin > 0 || tables.at(-1)?.length || line.trimEnd().slice(0, -1).includes(separator);
    const cells = isRow && line.includes(separator) ? line.slice(margin).split(boundary) : [];
    let start = index + margin;
    const row = cells.map((cell): Cell => {
      const own = start + cell.length - cell.trimStart().length;
      start += cell.length + 1;
      return { start: own, text: cell.trim() };
    });
    if (row.length > 0) tables.at(-1)?.push(row);
    else if (tables.at(-1)?.length) tables.push([]);
  }
  return tables;
}

function kindOfCell({ text }: Cell): SecretPlace['kind'] | undefined {
  const found = text.length <= 60 && !isPublicName(text) && NAMED_CELL.exec(text);
  return found ? kindNamed(found) : undefined;
}

/** A column under a telling heading, or the value in a row that starts with a telling name. */
function cellValues(text: string): SecretPlace[] {
  if (!NAMED_CELL.test(text)) return [];
  const tables = ['|', ',', ';', '\t'].flatMap((separator) => tablesIn(text, separator));
  return tables.flatMap(([headings = [], ...rows]) => {
    const columns = headings.map(kindOfCell);
    return rows.flatMap((row) => {
      const named = row[0] && kindOfCell(row[0]);
      return row.flatMap((cell, at) => {
        const kind = columns[at] ?? (VALUE_HEADING.test(headings[at]?.text ?? '') ? named : undefined);
        return kind ? valueAt(text, cell.start, kind) : [];
      });
    });
  });
}

export function secretPlacesIn(text: string): SecretPlace[] {
  const hasName = ANY_NAME.test(text);
  const mayBeOtherNames = hasName ? [...valuesAfter(text, MENTION), ...cellValues(text)] : [];
  return [
    ...(hasName ? valuesAfter(text, ASSIGNMENT) : []),
    ...(ANY_PROGRAM.test(text) ? valuesAfter(text, OPTION, 'password') : []).map((place) => ({
      ...place,
      isOption: true,
    })),
    ...valuesAfter(text, LEAD, 'password'),
    ...mayBeOtherNames.filter(({ range }) => !OTHER_NAME.test(text.slice(range.start, range.end))),
  ];
}
