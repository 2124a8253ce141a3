// What stands between a bank's file and a commit. No setting turns it off, but a marker in the file can.
import { isUtf8 } from 'node:buffer';
import { extensionOf } from '../base/paths';
import { lineStartsOf, positionAt } from '../base/range';
import { findSecrets, type Secret } from '../base/secrets/secrets';
import { parseDocument } from '../markdown/parse';
import { decodedBlob } from '../project/blobs';
import { isSilenced, silencesOf } from './suppression';

/** Those in which the vocabulary's words for a password may be saved. ASCII reads the same in all. */
const LEGACY_ENCODINGS = ['windows-1252', 'windows-1251', 'shift_jis', 'gbk'];
/** The control characters below the backspace. */
const NEVER_IN_TEXT = /[^\b-\xff]/;
const ALLOWED = /memory-bank-ignore(?:-file)?[^\n<>:]*\bsecret\b|gitleaks:allow|allowlist secret/;

/** Beyond this, a text may not fit into a string. */
export const LARGEST_SEARCHED_BYTES = 100_000_000;

export interface FoundSecret extends Pick<Secret, 'kind' | 'issuer'> {
  line: number;
  value: string;
  isQuoted: boolean;
}

/** A marker counts on the secret's own line and on the one before. */
export function secretsInText(text: string, isPage = false): FoundSecret[] {
  const secrets = findSecrets(text);
  if (secrets.length === 0) return [];
  const lineStarts = lineStartsOf(text);
  const silences = isPage && text.includes('memory-bank-ignore') ? silencesOf(parseDocument(text)) : [];
  return secrets.flatMap(({ range, ...secret }): FoundSecret[] => {
    const { line } = positionAt(lineStarts, range.start);
    const isAllowed = isPage
      ? isSilenced(silences, 'secret', line)
      : ALLOWED.test(text.slice(lineStarts[line - 2] ?? 0, lineStarts[line]));
    const isQuoted = /["']/.test(text[range.start - 1] ?? '');
    return isAllowed ? [] : [{ ...secret, line, value: text.slice(range.start, range.end), isQuoted }];
  });
}

/** Without its NULs, UTF-16 or UTF-32 that has no byte order mark reads as plain text. */
function readingsOf(bytes: Buffer): { texts: string[]; isBinary: boolean } {
  if (isUtf8(bytes) || /^(?:fffe|feff)/.test(bytes.toString('hex', 0, 2)))
    return { texts: [decodedBlob(bytes).replaceAll('\0', '')], isBinary: false };
  const plain = bytes.toString('latin1').replaceAll('\0', '');
  const isBinary = NEVER_IN_TEXT.test(plain);
  const legacy = isBinary ? [] : LEGACY_ENCODINGS.map((name) => new TextDecoder(name).decode(bytes));
  return { texts: [plain, ...legacy], isBinary };
}

/** A binary file may hold more than was found: an archive packs its text, and a screenshot draws it. */
export function secretsInFile(path: string, bytes: Buffer): { secrets: FoundSecret[]; isBinary: boolean } {
  const { texts, isBinary } = readingsOf(bytes);
  const found = texts.flatMap((text) => secretsInText(text, extensionOf(path) === 'md'));
  return { secrets: [...new Map(found.map((secret) => [secret.line, secret])).values()], isBinary };
}
