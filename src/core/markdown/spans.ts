import MarkdownIt, { type Token } from 'markdown-it';
import { onDemand, remembering } from '../base/remembering';
import type { Span } from './document';

const pushedAt = new WeakMap<Token, number>();

const inlineParser = onDemand(() => {
  const parser = new MarkdownIt({ html: true });
  // markdown-it keeps no inline positions. This relies on its internals, hence the pinned version.
  parser.inline.State = class extends parser.inline.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      const token = super.push(type, tag, nesting);
      pushedAt.set(token, this.pos);
      return token;
    }
  };
  return parser;
});

function codeSpan(text: string, at: number, ticks: string): Span {
  const runs = /`+/g;
  runs.lastIndex = at + ticks.length;
  let closing = runs.exec(text);
  while (closing && closing[0] !== ticks) closing = runs.exec(text);
  const content = text.slice(at + ticks.length, closing?.index);
  const start = at + ticks.length + content.length - content.trimStart().length;
  return { kind: 'code', start, end: start + content.trim().length };
}

function linkTarget(text: string, labelEnd: number): Span[] {
  const opening = /\]\(\s*/y;
  opening.lastIndex = labelEnd;
  if (!opening.test(text)) return [];
  const start = opening.lastIndex;
  const { ok, pos } = inlineParser().helpers.parseLinkDestination(text, start, text.length);
  const bracket = text[start] === '<' ? 1 : 0;
  return ok ? [{ kind: 'link', start: start + bracket, end: pos - bracket }] : [];
}

/** Single backticks, and no escape, HTML, link or strike-through that could change what they mean. */
function simpleCodeSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf('`'); at >= 0 && text.includes('`', at + 1);) {
    spans.push(codeSpan(text, at, '`'));
    at = text.indexOf('`', text.indexOf('`', at + 1) + 1);
  }
  return spans;
}

const spansIn = remembering((text) => {
  if (!/``|[\\<]|\]\(|~~/.test(text)) return simpleCodeSpans(text);
  const tokens: Token[] = [];
  inlineParser().inline.parse(text, inlineParser(), {}, tokens);
  const spans: Span[] = [];
  let struckFrom = 0;
  for (const token of tokens) {
    const at = pushedAt.get(token) ?? 0;
    if (token.type === 'code_inline') spans.push(codeSpan(text, at, token.markup));
    if (token.type === 'link_close' && token.markup !== 'autolink') spans.push(...linkTarget(text, at));
    if (token.type === 'image') spans.push(...linkTarget(text, at + '!['.length + token.content.length));
    if (token.type === 's_open') struckFrom = at + token.markup.length;
    if (token.type === 's_close') spans.push({ kind: 'struck', start: struckFrom, end: at });
  }
  return spans;
});

/** The inline markup of a slice of source text that starts at `offset`. */
export function spansOf(text: string, offset: number): Span[] {
  if (!/`|\]\(|~~/.test(text)) return [];
  return spansIn(text).map(({ kind, start, end }) => ({ kind, start: start + offset, end: end + offset }));
}
