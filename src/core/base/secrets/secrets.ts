import { paragraphsOf } from '../paragraphs';
import type { Range } from '../range';
import { remembering } from '../remembering';
import { secretPlacesIn } from './places';
import { TOKEN_SHAPES } from './shapes';
import { isBlanked, isPublicName, isRealValue, isStandIn, looksGenerated } from './values';

export type SecretKind = 'token' | 'private-key' | 'url-password' | 'password' | 'key';

/** It holds no part of the secret, so it is fit to be shown or logged. */
export interface Secret {
  /** The value alone, without its name or the rest of its URL. */
  range: Range;
  kind: SecretKind;
  /** Who issued a token, where its shape tells. */
  issuer?: string;
}

/** Nearly every text has none, and one search tells. */
const ANY_TOKEN = new RegExp(
  Object.values(TOKEN_SHAPES)
    .map(({ source }) => source.replace('?<value>', '?:'))
    .join('|'),
);
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{10,500}\.(eyJ[\w-]{10,4000})\.[\w-]{40,1400}/g;
const KEY_HEADER = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const URL_PASSWORD = /:\/\/([^\s:/@]{0,100}):([^\s/?`"]{1,200})@([\w.-]{1,200})/dg;
const AUTHORIZATION =
  /\b(?:Bearer|Authorization["']?: ["']?(?:Basic|[Tt]oken)) (?<value>[\w.~+/=-]{20,2000})/g;
const LOCAL_HOST =
  /^(?:[^.]+|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|.*\.(?:local|localhost|test)|(?:.*\.)?example(?:\.\w+)?)$/i;

function hasPublicName(text: string, nameEnd: number): boolean {
  const [name = ''] = /[\w-]*\W{0,8}$/.exec(text.slice(Math.max(0, nameEnd - 60), nameEnd)) ?? [];
  return isPublicName(name);
}

/** A pattern's `value` group ends its match. */
function rangeOf(found: RegExpExecArray): Range {
  const end = found.index + found[0].length;
  return { start: end - (found.groups?.value ?? found[0]).length, end };
}

/** Each of these finders also returns what it knows to be harmless, so that no vaguer one reports it. */
interface Candidate extends Secret {
  harmless: boolean;
}

function privateKeys(text: string): Candidate[] {
  return [...text.matchAll(KEY_HEADER)].flatMap((found): Candidate[] => {
    const from = found.index + found[0].length;
    const footer = text.indexOf('-----', from);
    const body = text.slice(from, Math.min(footer < 0 ? text.length : footer, from + 20_000));
    let end = 0;
    for (const row of body.matchAll(/[A-Za-z\d+/=]{60,}/g)) {
      if (row.index - end > (end === 0 ? 120 : 20)) break;
      end = row.index + row[0].length;
    }
    if (end === 0 || /^(?:\s|\\n){0,20}(?:\.{3}|…)/.test(body.slice(end))) return [];
    const [closing = ''] = /^-----END [A-Z\d ]{0,40}-----/.exec(text.slice(footer, footer + 60)) ?? [];
    const isClosed = closing !== '' && footer - from - end < 100;
    const range = { start: found.index, end: isClosed ? footer + closing.length : from + end };
    return [{ range, kind: 'private-key', harmless: false }];
  });
}

function issuedTokens(text: string): Candidate[] {
  if (!ANY_TOKEN.test(text)) return [];
  return Object.entries(TOKEN_SHAPES).flatMap(([issuer, { source }]) =>
    [...text.matchAll(new RegExp(`(?<![\\w-])(?:${source})(?![\\w-])`, 'g'))].map((found): Candidate => {
      const range = rangeOf(found);
      const value = text.slice(range.start, range.end);
      // Firebase and Maps put this key into every visitor's browser.
      const isForBrowsers =
        value.startsWith('AIza') &&
        (hasPublicName(text, range.start) ||
          /firebase|authDomain|maps/i.test(text.slice(Math.max(0, range.start - 200), range.end + 200)));
      const isMadeUp = isBlanked(value) || new Set(value).size < 10 || /your[_-]|[_-]here/i.test(value);
      return { range, kind: 'token', issuer, harmless: isForBrowsers || isMadeUp };
    }),
  );
}

function claimsIn(payload: string): string {
  const wholeGroups = payload.slice(0, payload.length - (payload.length % 4));
  return atob(wholeGroups.replaceAll('-', '+').replaceAll('_', '/'));
}

function webTokens(text: string): Candidate[] {
  return [...text.matchAll(WEB_TOKEN)].map((found) => ({
    range: rangeOf(found),
    kind: 'token',
    issuer: 'JWT',
    harmless: /"role": ?"anon|supabase-demo|1234567890|John Doe|example/.test(claimsIn(found[1] ?? '')),
  }));
}

function urlPasswords(text: string): Candidate[] {
  return [...text.matchAll(URL_PASSWORD)].map((found) => {
    const [, user, password = '', host = ''] = found;
    const [start, end] = found.indices?.[2] ?? [0, 0];
    const isWord = /^[a-z_-]+$|^[A-Z_-]+$|[^ -~]/.test(password);
    const isReal = looksGenerated(password) || (!LOCAL_HOST.test(host) && password.length >= 6 && !isWord);
    const harmless = !isReal || password === user || isStandIn(password);
    return { range: { start, end }, kind: 'url-password', harmless };
  });
}

function authorizations(text: string): Candidate[] {
  return [...text.matchAll(AUTHORIZATION)].flatMap((found): Candidate[] => {
    const value = found.groups?.value ?? '';
    const isReal = looksGenerated(value) && !isStandIn(value) && !value.startsWith('eyJ');
    return isReal ? [{ range: rangeOf(found), kind: 'key', harmless: false }] : [];
  });
}

function placedValues(text: string): Candidate[] {
  return secretPlacesIn(text)
    .filter(({ range, kind, isOption }) => isRealValue(text.slice(range.start, range.end), kind, isOption))
    .filter(({ range }) => text[range.end] !== '…' && !hasPublicName(text, range.start))
    .map(({ range, kind }) => ({ range, kind, harmless: false }));
}

/** The most exact first. */
const FINDERS = [privateKeys, issuedTokens, webTokens, urlPasswords, authorizations, placedValues];

/** Each finder starts from a sign within one paragraph, and most paragraphs outlive an edit. */
const SIGNS = [KEY_HEADER, ANY_TOKEN, WEB_TOKEN, URL_PASSWORD, AUTHORIZATION];
const hasSign = remembering(
  (text) => SIGNS.some((sign) => text.search(sign) >= 0) || placedValues(text).length > 0,
);

/** In the order of the text, without overlaps. No comment in the text can silence it. */
export function findSecrets(written: string): Secret[] {
  // Pasted text has hard or wide spaces. Each is one unit long, so the ranges hold.
  const text = written.replace(/[\u00A0\u202F\u3000]/g, ' ');
  if (!paragraphsOf(text).some(hasSign)) return [];
  const secrets: Secret[] = [];
  let judgedUpTo = 0;
  const candidates = FINDERS.flatMap((find) => find(text)).sort((a, b) => a.range.start - b.range.start);
  for (const { harmless, ...secret } of candidates) {
    if (secret.range.start < judgedUpTo) continue;
    judgedUpTo = secret.range.end;
    if (!harmless) secrets.push(secret);
  }
  return secrets;
}
