// One file of the ledger, as docs/stored-formats.md describes it. It is data from strangers.
import { resolvePath } from '../../base/paths';
import { isTable } from '../../project/manifests/formats/data';
import { isTrivial } from '../evidence/quotes';
import { lackOf, LIMITS, NEEDS, type Citation, type StatementVerdict } from '../verdict';

const VERSION = 1;
export const ENDING = '.jsonl';

/** Git compares files in pieces that end with the line, or after this many bytes. */
const PIECE = 64;
/** Git pairs two files that are half alike. */
const MARGIN = 1.25;

export interface Entry extends StatementVerdict {
  /** As `toISOString` gives it. */
  time: string;
}

export interface Parsed {
  entries: Entry[];
  /** Such a file is never deleted. */
  fault?: 'damaged' | 'newer';
}

const isText = (value: unknown, limit: number): value is string =>
  typeof value === 'string' && value !== '' && value.length <= limit;
const isTextOrAbsent = (value: unknown, limit: number): boolean =>
  value === undefined || isText(value, limit);

function isCitation(value: unknown): value is Citation {
  if (!isTable(value)) return false;
  const { path, quote, absent } = value;
  if (absent !== undefined)
    return path === undefined && isText(absent, LIMITS.absent) && !/\p{Cc}/u.test(absent);
  const isQuote = quote === undefined || (isText(quote, LIMITS.quote) && !isTrivial(quote, true));
  return isText(path, 4096) && resolvePath('', path) === path && !path.includes('\0') && isQuote;
}

function isEntry(value: unknown): value is Entry {
  if (!isTable(value)) return false;
  const { time, id, verdict, why, replacement, evidence = [] } = value;
  return (
    isText(time, 24) &&
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(time) &&
    !Number.isNaN(Date.parse(time)) &&
    isText(id, 10) &&
    isText(verdict, 20) &&
    Object.hasOwn(NEEDS, verdict) &&
    isTextOrAbsent(why, LIMITS.why) &&
    isTextOrAbsent(replacement, LIMITS.replacement) &&
    Array.isArray(evidence) &&
    evidence.length <= LIMITS.citations &&
    evidence.every(isCitation) &&
    lackOf(value as unknown as Entry) === undefined
  );
}

function valueOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** A damaged line costs only its own verdict. */
export function parseLedgerFile(text: string): Parsed {
  const [header, ...rows] = text
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map(valueOf);
  const version = isTable(header) ? header.version : undefined;
  if (version !== VERSION) return { entries: [], fault: Number(version) > VERSION ? 'newer' : 'damaged' };
  const said = rows.filter((row) => !(isTable(row) && 'padding' in row));
  const entries = said.filter(isEntry);
  return { entries, fault: entries.length < said.length ? 'damaged' : undefined };
}

export const lineOf = ({ time, id, verdict, why, replacement, evidence }: Entry): string =>
  `${JSON.stringify({ time, id, verdict, why, replacement, evidence })}\n`;

/**
 * If two branches each replaced a file by one that git takes for its rename, they would conflict. So each line opens
 * with its time, and where that leaves too much that another file could share, `stamp` is repeated as padding.
 */
export function ledgerFileOf(lines: string[], stamp: string): string {
  const header = `${JSON.stringify({ version: VERSION })}\n`;
  const sizes = lines.map((line) => Buffer.byteLength(line));
  const own = sizes.reduce((sum, size) => sum + Math.min(size, PIECE), 0);
  const shareable = sizes.reduce((sum, size) => sum + size, header.length) - own;
  const repeats = Math.ceil((MARGIN * shareable - own) / (stamp.length + 1));
  const padding = repeats > 0 ? `${JSON.stringify({ padding: `${stamp} `.repeat(repeats) })}\n` : '';
  return header + lines.join('') + padding;
}
