// What generated text says of itself, so that an upgrade can tell old from edited, and both from newer.
import { version } from '../../../package.json';
import { sha256Of } from '../base/sha256';
import { unformatted } from './unformatted';

/** Format 1 hashes the text, and format 2 only its words. Markdown gets the second, since formatters rewrite it. */
const NEWEST_FORMAT = 2;

/** Catches the format, the hash and the release. */
export const STAMP = String.raw`v=(\d+) hash=([0-9a-f]+)(?: by=([\w.-]+))?`;

export function stampOf(text: string, isMarkdown: boolean): string {
  const format = isMarkdown ? 2 : 1;
  return `v=${format} hash=${hashIn(format, text)} by=${version}`;
}

/** For a later part of a block in Markdown. The block's stamp has the format and the release. */
export const partHashOf = (text: string): string => hashIn(NEWEST_FORMAT, text);

/** Whether the marker was made for this text. */
export function standsFor(marker: string, text: string): boolean {
  const [, format, hash] = new RegExp(STAMP).exec(marker) ?? [];
  if (hash === hashIn(Number(format), text)) return true;
  const isOlderMarkdown = format === '1' && marker.startsWith('<!--');
  return isOlderMarkdown && unformatted(text).some((original) => hash === hashOf(original));
}

/** Whether the stamp in `marked` is the one that this text would get now, whichever release wrote it. */
export function isCurrent(marked: string, text: string, isMarkdown: boolean): boolean {
  return marked.includes(stampOf(text, isMarkdown).replace(/ by=.*/, ''));
}

const hashIn = (format: number, text: string): string => hashOf(format === 2 ? wordsOf(text) : text);

/** Without what a formatter chooses: white space, bullets, the length of a table's rule, and quotes. */
function wordsOf(markdown: string): string {
  return markdown
    .replace(/^[ \t]*[*+](?=\s)/gm, '-')
    .replace(/\s+/g, '')
    .replace(/-+/g, '-')
    .replaceAll("'", '"');
}

export const isLaterVersion = (a: string, b: string): boolean =>
  a.localeCompare(b, 'en', { numeric: true }) > 0;

/** Whether a later release wrote this marker, whatever else it has put into it. */
export function isNewer(marker: string): boolean {
  return (
    Number(/\bv=(\d+)/.exec(marker)?.[1]) > NEWEST_FORMAT ||
    isLaterVersion(/\bby=([\d.]+)/.exec(marker)?.[1] ?? '', version)
  );
}

/** Git and editors change line endings, and that is not an edit. */
export function hashOf(text: string): string {
  return sha256Of(text.trim().replace(/\r\n?/g, '\n')).slice(0, 8);
}
