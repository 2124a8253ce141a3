import { findCue } from '../language/cues';
import type { ClaimedVersion } from './claim';

const VERSION =
  /(>=?|≥|\^|~=?|==?)? ?(v(?:er(?:sion)?)?\.? ?)?(\d{1,4}(?:\.\d{1,6}){0,3})(\.[x*]){0,2}(\+)?/iy;

export interface ReadVersion extends ClaimedVersion {
  /** Nothing but a number, which could as well be a count or a port. */
  isBare: boolean;
  /** Where the text goes on. */
  next: number;
}

/** Reads a version at `at` in a line that starts at `offset`. */
export function versionAt(line: string, at: number, offset: number): ReadVersion | undefined {
  VERSION.lastIndex = at;
  const [whole, operator, prefix, digits, wildcard, plus] = VERSION.exec(line) ?? [];
  if (!whole || !digits) return undefined;
  const next = at + whole.length;
  const rest = line.slice(next);
  // A unit, a span or a choice of versions.
  if (
    /^(?:[\w%]|\.\d|-(?!alpha|beta|rc|alpine|slim)[a-z]| ?(?:[-–~/]|\|\||or) ?[v^~]?\d|,\d| ?(?:ms|[kmg]b|px)\b)/i.test(
      rest,
    )
  )
    return undefined;
  const start = offset + at + whole.indexOf(digits);
  const floor =
    /[>≥]/.test(operator ?? '') || plus !== undefined || findCue('orLater', rest.slice(0, 24)) !== undefined;
  return {
    range: { start, end: start + digits.length },
    numbers: digits.split('.').map(Number),
    floor,
    isBare: !operator && !prefix && !wildcard && !plus && !digits.includes('.'),
    next,
  };
}
