import { remembering } from '../../base/remembering';
import type { Ecosystem } from './manifest';

function toCanonical(ecosystem: Ecosystem, name: string): string {
  const lower = name.toLowerCase();
  switch (ecosystem) {
    case 'python':
      return lower.replace(/[-_.]+/g, '-');
    case 'cargo':
      return lower.replaceAll('_', '-');
    case 'go':
      // A module's major version is part of its path, but not of what people call it.
      return lower.replace(/[/.]v\d+$/, '');
    default:
      return lower;
  }
}

const canonicalNames: Partial<Record<Ecosystem, (name: string) => string>> = {};

/** The form in which an ecosystem compares package names. */
export function canonicalName(ecosystem: Ecosystem, name: string): string {
  return (canonicalNames[ecosystem] ??= remembering((other) => toCanonical(ecosystem, other)))(name);
}

export function sameName(ecosystem: Ecosystem, a: string, b: string): boolean {
  return canonicalName(ecosystem, a) === canonicalName(ecosystem, b);
}
