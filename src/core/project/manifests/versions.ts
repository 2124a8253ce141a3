import { remembering } from '../../base/remembering';
import type { VersionRange } from './manifest';

type Bounds = Omit<VersionRange, 'text'>;

/**
 * How a range is written. Most operators mean the same wherever they occur, so `common` serves npm, Python, Ruby and
 * plain pins. Cargo reads a bare version as `^`, Composer reads `~` as `~>`, and pub's `^0.0.3` allows 0.0.4.
 */
export type Dialect = 'common' | 'cargo' | 'composer' | 'pub';

const LONGEST_RANGE = 200;
const CLAUSE = /^(\^|~[>=]?|[<>]=?|={1,3}|!=)?v?(\d+(?:\.\d+)*)(.*)$/;
const WILDCARD = /^(?:\.[x*+])+$/i;
/** A pre-release, build or flavour: `-rc.1`, `b2`, `.RELEASE`, `+13`, `@dev`. */
const QUALIFIER = /^(?:[-+@_.]|[a-z])[\w.+@*-]*$/i;

/** The first version after all that begin with the first `length` numbers. */
function after(numbers: number[], length = numbers.length): number[] {
  return numbers.slice(0, length).map((number, index) => (index === length - 1 ? number + 1 : number));
}

export function compareVersions(a: number[], b: number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

const inOrder = (versions: number[][]): number[][] =>
  versions.length > 1 ? versions.toSorted(compareVersions) : versions;
const least = (versions: number[][]): number[] | undefined => inOrder(versions)[0];
const greatest = (versions: number[][]): number[] | undefined => inOrder(versions).at(-1);

function boundsOf(clause: string, dialect: Dialect): Bounds | undefined {
  const [, written = '', digits, rest = ''] = CLAUSE.exec(clause) ?? [];
  if (digits === undefined) return undefined;
  const wildcard = WILDCARD.test(rest);
  const lowest = digits.split('.').map(Number);
  if (rest !== '' && !wildcard) {
    // `0.0.0-…` is a snapshot of any age, and `3fa9c1e` a commit.
    const isCommit = /^[\da-f]{7,}$/.test(clause);
    if (!QUALIFIER.test(rest) || isCommit || lowest.every((number) => number === 0)) return undefined;
  }
  let operator = written;
  if (dialect === 'cargo' && operator === '' && !wildcard) operator = '^';
  if (dialect === 'composer' && operator === '~') operator = '~>';
  switch (operator) {
    case '^': {
      const significant = lowest.findIndex((number) => number > 0) + 1 || lowest.length;
      return { lowest, below: after(lowest, dialect === 'pub' ? Math.min(significant, 2) : significant) };
    }
    case '~':
      return { lowest, below: after(lowest, Math.min(lowest.length, 2)) };
    case '~>':
    case '~=':
      return { lowest, below: after(lowest, Math.max(lowest.length - 1, 1)) };
    case '>':
    case '>=':
      return { lowest };
    case '<':
      return { lowest: [0], below: lowest };
    case '<=':
      return { lowest: [0], below: after(lowest) };
    case '!=':
      return { lowest: [0] };
    default:
      return { lowest, below: after(lowest) };
  }
}

function bounded(lowest: number[] | undefined, below: number[] | undefined): Bounds | undefined {
  if (!lowest || (below && compareVersions(lowest, below) >= 0)) return undefined;
  return below ? { lowest, below } : { lowest };
}

/** What every clause of `>=1.2, <2` allows. */
function overlap(text: string, dialect: Dialect): Bounds | undefined {
  const clauses = text
    .replace(/^(\S+) - (\S+)$/, '>=$1 <=$2')
    .replace(/([<>=~^]) /g, '$1')
    .split(/[ ,]/)
    .filter(Boolean)
    .map((clause) => boundsOf(clause, dialect));
  if (!clauses.every((clause) => clause !== undefined)) return undefined;
  return bounded(
    greatest(clauses.map(({ lowest }) => lowest)),
    least(clauses.flatMap(({ below }) => (below ? [below] : []))),
  );
}

/** The smallest range that holds every alternative. Unknown if any is, or if it rules nothing out. */
function hull(text: string, alternatives: (Bounds | undefined)[]): VersionRange | undefined {
  if (!alternatives.every((bounds) => bounds !== undefined)) return undefined;
  const ceilings = alternatives.map(({ below }) => below);
  const bounds = bounded(
    least(alternatives.map(({ lowest }) => lowest)),
    ceilings.every((below) => below !== undefined) ? greatest(ceilings) : undefined,
  );
  return bounds && (bounds.below || bounds.lowest.some(Boolean)) ? { text, ...bounds } : undefined;
}

function readRange(text: string, dialect: Dialect): VersionRange | undefined {
  const alternatives = text.replace(/\s+/g, ' ').split(/\|\|?/);
  return hull(
    text,
    alternatives.map((alternative) => overlap(alternative.trim(), dialect)),
  );
}

/** The packages of a workspace, and the versions of one manifest, repeat the same ranges. */
const rangeReaders: Partial<Record<Dialect, (text: string) => VersionRange | undefined>> = {};

export function rangeOf(written: string | undefined, dialect: Dialect = 'common'): VersionRange | undefined {
  const text = written?.trim();
  if (!text || text.length > LONGEST_RANGE) return undefined;
  return (rangeReaders[dialect] ??= remembering((range) => readRange(range, dialect)))(text);
}

/** Maven, Gradle and NuGet: `[1.0,2.0)`, or a bare version, which is the one they pick. */
export function intervalOf(written: string | undefined): VersionRange | undefined {
  const text = written?.trim();
  if (!text || text.length > LONGEST_RANGE) return undefined;
  if (!/^[[\](]/.test(text)) return hull(text, [boundsOf(text.replace(/!!$/, ''), 'common')]);
  const intervals = [...text.replace(/\s/g, '').matchAll(/[[\](]([^[\]()]*)([[\])])/g)];
  return hull(
    text,
    intervals.map(([, inside = '', close]) => {
      const [from = '', to] = inside.split(',');
      if (to === undefined) return boundsOf(from, 'common');
      return overlap(`${from && `>=${from}`} ${to && `${close === ']' ? '<=' : '<'}${to}`}`, 'common');
    }),
  );
}

/** For a minimum that is written as a plain version, like Cargo's `rust-version`. */
export function atLeast(range: VersionRange | undefined): VersionRange | undefined {
  return range && { text: range.text, lowest: range.lowest };
}

/** The release that a label starts with: the image tag `16-alpine`, or Unity's `2022.3.10f1`. */
export function leadingVersion(text: string | undefined): VersionRange | undefined {
  if (text === undefined || text.length > LONGEST_RANGE || /^[\da-f]{7,}$/.test(text)) return undefined;
  // A variable right after the numbers may add to them.
  const digits = /^v?(\d+(?:\.\d+)*)(?:$|[-_+a-z]|\.[a-z])/i.exec(text)?.[1];
  return digits === undefined ? undefined : hull(text, [boundsOf(digits, 'common')]);
}

/** Java 1.8 is Java 8. */
export function javaVersion(written: string | undefined): VersionRange | undefined {
  const text = written?.trim();
  const range = leadingVersion(text?.replace(/^1\.(\d)(?!\d).*/, '$1'));
  return range && text ? { ...range, text } : undefined;
}
