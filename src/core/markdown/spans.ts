import MarkdownIt, { type Token } from 'markdown-it';
import { remembering } from '../base/remembering';
import type { Span } from './document';

/** Where the markup starts that comes next, and where its label ends if it is a link. */
type Place = { start: number; labelEnd: number };

const parser = new MarkdownIt({ html: true });
// Nothing is rendered, and an agent follows a `file:` link too.
parser.validateLink = () => true;

// Inline tokens have no positions, so this rule puts a token with one before each mark that we read.
parser.inline.ruler.before('text', 'place', (state, silent) => {
  const [start, mark] = [state.pos, state.src.charAt(state.pos)];
  if (silent || !'`[!~'.includes(mark)) return false;
  const labelEnd = mark === '[' ? parser.helpers.parseLinkLabel(state, start, true) : -1;
  state.push('place', '', 0).meta = { start, labelEnd } satisfies Place;
  return false;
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
  const { ok, pos } = parser.helpers.parseLinkDestination(text, start, text.length);
  const bracket = text[start] === '<' ? 1 : 0;
  return ok ? [{ kind: 'link', start: start + bracket, end: pos - bracket }] : [];
}

const spansIn = remembering((text) => {
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, {}, tokens);
  const spans: Span[] = [];
  // A link's target stands after what its label holds.
  const targets: Span[][] = [];
  let [at, labelEnd, struckFrom] = [0, 0, 0];
  for (const token of tokens) {
    if (token.type === 'place') ({ start: at, labelEnd } = token.meta as Place);
    if (token.type === 'code_inline') spans.push(codeSpan(text, at, token.markup));
    if (token.type === 'link_open')
      targets.push(token.markup === 'autolink' ? [] : linkTarget(text, labelEnd));
    if (token.type === 'link_close') spans.push(...(targets.pop() ?? []));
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
