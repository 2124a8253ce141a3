// Tells a real password or key from a placeholder, a reference or a description.
import { wordSet } from '../grouping';
import { DOCUMENTED_KEYS, PUBLIC_NAMES, STAND_IN_WORDS } from './shapes';

const STAND_INS = wordSet(STAND_IN_WORDS);
const PUBLIC = wordSet(PUBLIC_NAMES);
const BLANKED = /example|x{4}|\*{3}|\.{3}|0{8}|123456|abcdef|a1b2c3/i;
const REFERENCE = /^(?:[%{<[(]|\$[{(A-Z_a-z]\w*(?:\W|$)|\$\w{1,10}\$|[.~]{0,2}\/[a-z.]+\/)|\$\{|\{\{|:\/\//;
const CALL = /^[\w.?]+[(<[]/;
const CODE = /^[A-Za-z_]\w*(?:\??\.[A-Za-z_]+\d?)+\W*$|^[A-Z\d]+(?:_[A-Z\d]+)+$/;
const IDENTIFIER =
  /^(?:[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}|0x[a-f\d]{40})$|^(?:pk[_.]|phc_|sb_publishable_|sha\d{1,3}[:-]|\d{4}-\d\d-\d\d)/i;

const piecesOf = (value: string): string[] => value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

/** Generated text changes between capitals, small letters and digits far more often than words do. */
export function looksGenerated(value: string): boolean {
  const pieces = piecesOf(value);
  if (/^(?:0x)?[a-f\d]{24,}$/i.test(value)) return pieces.length >= 4;
  const separators = value.match(/[-_./]/g)?.length ?? 0;
  const changes = pieces.length - separators;
  return /[a-z]/i.test(value) && changes >= 5 && value.length / changes < (value.length < 20 ? 2.8 : 3.6);
}

/** Mixes letters with digits, as a person does to pass a password check. */
function looksChosen(value: string): boolean {
  if (/^[A-Za-z]{1,2}\d{7,}$/.test(value)) return true;
  return /[A-Za-z]{3}/.test(value) && /\d/.test(value) && /[!@#$%^&*]|^[A-Za-z]+[_-]?\d{4,}$/.test(value);
}

export function isBlanked(value: string): boolean {
  return BLANKED.test(value) || DOCUMENTED_KEYS.some((key) => value.includes(key));
}

export function isStandIn(value: string): boolean {
  if (isBlanked(value) || REFERENCE.test(value) || CODE.test(value) || IDENTIFIER.test(value)) return true;
  // A generated password may hold a bracket, but hardly after a word.
  if (CALL.test(value) && (/^[^(<[]*[a-z]{3}/.test(value) || !looksGenerated(value))) return true;
  if (/p[a@4][s$5]{2}w[o0]rd/i.test(value)) return true;
  // Short words turn up in generated text by chance.
  const shortest = looksGenerated(value) ? 5 : 1;
  const isKnown = (piece: string): boolean => piece.length >= shortest && STAND_INS.has(piece.toLowerCase());
  return piecesOf(value).some(isKnown) || /^\D+(?:123|1234|12345)\W?$/.test(value);
}

export const isPublicName = (name: string): boolean =>
  piecesOf(name).some((piece) => PUBLIC.has(piece.toLowerCase()));

/** For a value whose place says what it is for. No description stands in a command's option, so less is asked there. */
export function isRealValue(value: string, kind: 'password' | 'key', isOption = false): boolean {
  const isReal =
    kind === 'password'
      ? value.length >= 8 &&
        (looksGenerated(value) || looksChosen(value) || (isOption && /[A-Za-z]{3}\W?\d/.test(value)))
      : value.length >= 16 && looksGenerated(value) && !value.startsWith('eyJ');
  return isReal && !isStandIn(value);
}
