// A page in a legacy encoding is read as Latin-1, one character a byte. That is enough to compare two of its versions.
import { linesOf, wordCount, Wording } from './wording';

const ENCODINGS = ['shift_jis', 'euc-jp', 'gbk', 'big5', 'euc-kr', 'windows-1251', 'windows-1252', 'utf-8'];

/** As when a write was cut off in the middle of a character. */
const STRAY_BYTES = 3;

export const asLegacyText = (bytes: Buffer): string => bytes.toString('latin1');

const mayBeLegacy = (text: string): boolean => /[\x80-\xff]/.test(text) && !/[^\0-\xff]/.test(text);

/**
 * If only `text` is in a legacy encoding, the page may have been converted. It is then read in the encoding that
 * agrees best with `other` or `elsewhere`, or failing that gives the most words.
 */
export function readingBeside(text: string, other: string, elsewhere?: Wording): string {
  if (!/[^\0-\xff]/.test(other) || !mayBeLegacy(text)) return text;
  const [bytes, beside] = [Buffer.from(text, 'latin1'), new Wording([other])];
  const readings = ENCODINGS.map((encoding) => new TextDecoder(encoding).decode(bytes))
    .filter((reading) => reading.split('\uFFFD').length - 1 <= STRAY_BYTES)
    .map((reading) => {
      const lines = linesOf(reading);
      const words = wordCount(lines);
      return {
        reading,
        words,
        agreement: (beside.echoes(lines) + (elsewhere?.echoes(lines) ?? 0)) / (words || 1),
      };
    });
  return readings.sort((a, b) => b.agreement - a.agreement || b.words - a.words)[0]?.reading ?? text;
}
