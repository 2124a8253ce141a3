// What generated text says of itself, so that an upgrade can tell old from edited, and both from newer.
import { version } from '../../../package.json';
import { sha256Of } from '../base/sha256';

const FORMAT = 1;

/** Catches the format, the hash and the release. */
export const STAMP = String.raw`v=(\d+) hash=([0-9a-f]+)(?: by=([\w.-]+))?`;

export const stampOf = (text: string): string => `v=${FORMAT} hash=${hashOf(text)} by=${version}`;

export const isLaterVersion = (a: string, b: string): boolean =>
  a.localeCompare(b, 'en', { numeric: true }) > 0;

/** Whether a later release wrote this marker, whatever else it has put into it. */
export function isNewer(marker: string): boolean {
  return (
    Number(/\bv=(\d+)/.exec(marker)?.[1]) > FORMAT ||
    isLaterVersion(/\bby=([\d.]+)/.exec(marker)?.[1] ?? '', version)
  );
}

/** Git and editors change line endings, and that is not an edit. */
export function hashOf(text: string): string {
  return sha256Of(text.trim().replace(/\r\n?/g, '\n')).slice(0, 8);
}
