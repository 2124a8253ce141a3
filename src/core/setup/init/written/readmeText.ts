import MarkdownIt, { type Token } from 'markdown-it';

/** A heading, paragraph or outermost list item of a README, without images, HTML and link targets. */
export interface ReadmePassage {
  kind: 'heading' | 'paragraph' | 'item';
  text: string;
  /** How much of it was link text, from 0 to 1. */
  linked: number;
  /** Of a heading. */
  level?: number;
}

const MAX_CHARACTERS = 40_000;
const UNSHOWN = /<(script|style|details|table|picture|svg|pre|sub|sup)\b[^]*?<\/\1>/gi;
const HIDDEN = /<(\w+)\b[^<>]*(?:\shidden\b|display:\s*none)[^<>]*>[^]*?<\/\1>/gi;
const FOOTNOTE = /^\[\^[\w-]+\]:.*|\[\^[\w-]+\](?=[\s.,;]|$)/gm;
const RST_LINK = /`([^`<>\n]{1,80}?)(?: <[^`<>\n]{1,200}>)?`__?(?=[\s.,;:)]|$)/g;

const markdown = new MarkdownIt({ html: true });

export function readmePassagesOf(readme: string): ReadmePassage[] {
  const source = readme
    .slice(0, MAX_CHARACTERS)
    .replace(/^---\r?\n[^]*?\n---/, '')
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .replace(FOOTNOTE, '')
    .replace(RST_LINK, '$1')
    .replace(UNSHOWN, '')
    .replace(HIDDEN, '');
  const tokens = markdown.parse(source, {});
  return tokens.flatMap((token, index): ReadmePassage[] => {
    if (token.type === 'html_block' && token.level === 0) return htmlPassages(token.content);
    if (token.type !== 'inline') return [];
    const opener = tokens[index - 1]?.type;
    const container = tokens[index - 2]?.type;
    if (opener === 'heading_open')
      return [{ ...passage('heading', token), level: Number(tokens[index - 1]?.tag.slice(1)) }];
    if (opener !== 'paragraph_open') return [];
    if (container === 'list_item_open') return token.level === 3 ? [passage('item', token)] : [];
    return token.level === 1 || (token.level === 2 && container === 'blockquote_open')
      ? [passage('paragraph', token)]
      : [];
  });
}

/** Many READMEs open with a centred title and tagline. */
function htmlPassages(html: string): ReadmePassage[] {
  return html.split(/(?=<(?:h[1-6]|p|div|br|li)\b)|(?<=<\/(?:h[1-6]|p|div)>)/i).flatMap((piece) => {
    const [inline] = markdown.parseInline(piece.trim(), {});
    const level = Number(/^<h([1-6])/i.exec(piece)?.[1]) || undefined;
    return inline ? [{ ...passage(level ? 'heading' : 'paragraph', inline), level }] : [];
  });
}

function passage(kind: ReadmePassage['kind'], inline: Token): ReadmePassage {
  let text = '';
  let linkedLength = 0;
  let inLink = false;
  let struck = false;
  for (const token of inline.children ?? []) {
    const html = token.type === 'html_inline' ? token.content : '';
    if (token.type === 'link_open' || /^<a\b/i.test(html)) inLink = true;
    if (token.type === 'link_close' || /^<\/a>/i.test(html)) inLink = false;
    if (token.tag === 's') struck = token.nesting > 0;
    const piece = struck ? '' : textOf(token);
    text += piece;
    if (inLink) linkedLength += piece.length;
  }
  text = text
    .replace(/(?<![\w:]):[a-z][a-z_]+:(?![\w:])/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return { kind, text, linked: linkedLength / Math.max(1, text.length) };
}

function textOf(token: Token): string {
  if (token.type === 'text') return token.content;
  if (token.type === 'code_inline') return token.markup + token.content + token.markup;
  if (token.type.endsWith('break') || /^<br\b/i.test(token.content)) return ' ';
  // Markdown takes the underscores of __init__.py for bold.
  return token.markup === '__' ? token.markup : '';
}
