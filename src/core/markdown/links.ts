import { folderOf, percentDecoded, relativePath, resolvePath } from '../base/paths';
import { contains, positionAt, textOfLine, type Range } from '../base/range';
import type { Block, Document } from './document';
import { renderedText } from './headingText';

/** Where a link, an image, an HTML attribute or a reference definition names its target. */
export interface Link extends Range {
  form: 'inline' | 'html' | 'definition';
  line: number;
  /** The project path that it leads to, and how that is written. */
  path: string;
  written: string;
  /** The query or anchor as written, with its mark. */
  tail: string;
  anchor?: string;
}

export interface Definition {
  /** In lower case; a footnote's starts with `^`. */
  label: string;
  line: number;
  /** One unindented line, which can be copied as it is. */
  isPlain: boolean;
  target?: Range;
}

const DEFINITION = /^([ \t>]*(?:[-*+] +)?)\[([^[\]\r\n]{1,200})\]:[ \t]*(?:<([^<>\r\n]*)>|(\S*))/dgm;
const ATTRIBUTE = /<[a-z][^<>]{0,500}?\s(?:href|src)=["']([^"'<>\r\n]+)["']/dgi;
const EXPLICIT_ANCHOR = /<[a-z][^<>]{0,200}?\s(?:id|name)=["']?([^\s"'>]+)|\{#([^\s}]+)\}/gi;

export const labelKey = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

/** The matches that are no examples in a code block or span. */
export function matchesOutsideCode({ text, blocks }: Document, pattern: RegExp): RegExpExecArray[] {
  const codeOf = (block: Block): Range[] =>
    block.kind === 'code' ? [block.range] : block.spans.filter(({ kind }) => kind === 'code');
  const code = blocks.flatMap(codeOf).sort((a, b) => a.start - b.start);
  let next = 0;
  return [...text.matchAll(pattern)].filter(({ index }) => {
    while ((code[next]?.end ?? Infinity) <= index) next += 1;
    return index < (code[next]?.start ?? Infinity);
  });
}

export function definitionsOf(document: Document): Definition[] {
  const { lineStarts, blocks, frontMatter } = document;
  const textOf = (line: number): string => textOfLine(document, line);
  return matchesOutsideCode(document, DEFINITION).flatMap((found): Definition[] => {
    const [whole, lead, label = ''] = found;
    const isFootnote = label.startsWith('^');
    const end = found.index + whole.length;
    // The parser leaves a real definition out of every block, so "[2025-03-04]: fixed it" is none.
    const isProse = blocks.some(({ range }) => contains(range, { start: end - 1, end }));
    if ((isProse && !isFootnote) || found.index < (frontMatter?.range.end ?? 0)) return [];
    const { line } = positionAt(lineStarts, found.index);
    const [start = end, stop = end] = found.indices?.[3] ?? found.indices?.[4] ?? [];
    const goesOn = (isFootnote ? /^(?!\[\^|#)\s*\S/ : /^\s*["'(]/).test(textOf(line + 1));
    const isPlain = lead === '' && stop > start && !goesOn && !/^(?: {2}|\t)\s*\S/.test(textOf(line + 2));
    return [{ label: labelKey(label), line, isPlain, target: isFootnote ? undefined : { start, end: stop } }];
  });
}

/** The links that lead to something in the project, by a path that is relative to the page. */
export function linksOf(page: string, document: Document): Link[] {
  const { text, lineStarts, blocks } = document;
  const targets: (Range & Pick<Link, 'form'>)[] = [
    ...blocks
      .flatMap(({ spans }) => spans.filter(({ kind }) => kind === 'link'))
      .map(({ start, end }) => ({ start, end, form: 'inline' as const })),
    ...matchesOutsideCode(document, ATTRIBUTE).map(({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return { start, end, form: 'html' as const };
    }),
    ...definitionsOf(document).flatMap(({ target }) =>
      target ? [{ ...target, form: 'definition' as const }] : [],
    ),
  ];
  return targets.flatMap((range): Link[] => {
    const target = text.slice(range.start, range.end);
    const [, written = '', tail = '', anchor] = /^([^#?]*)((?:\?[^#]*)?(?:#(.*))?)$/.exec(target) ?? [];
    if (/^(?:[a-z][\w+.-]*:(?!\d)|\/\/|www\.|~)/i.test(written) || (written === '' && !anchor)) return [];
    const base = written.startsWith('/') ? '' : folderOf(page);
    const path =
      written === '' ? page : (resolvePath(base, percentDecoded(written).replaceAll('\\', '/')) ?? '');
    const { line } = positionAt(lineStarts, range.start);
    return [{ ...range, line, path, written, tail, anchor: anchor && percentDecoded(anchor) }];
  });
}

/** The target that leads from one page to another. */
export function linkTarget(from: string, to: string): string {
  if (from === to) return '';
  const escape = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return relativePath(folderOf(from), to).replace(/[ ()<>%#?]/g, escape);
}

export interface Anchor {
  name: string;
  line: number;
  isExplicit: boolean;
}

/** As GitHub and the editor name them: a repeated heading gets a number. */
export function anchorsOf(document: Document): Anchor[] {
  const counts = new Map<string, number>();
  const headings = document.blocks
    .filter(({ kind }) => kind === 'heading')
    .map(({ text, line }) => {
      const slug = renderedText(text)
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
        .replaceAll(' ', '-');
      const earlier = counts.get(slug) ?? 0;
      counts.set(slug, earlier + 1);
      return { name: earlier > 0 ? `${slug}-${earlier}` : slug, line, isExplicit: false };
    });
  const explicit = matchesOutsideCode(document, EXPLICIT_ANCHOR).map(({ 1: id, 2: tag, index }) => ({
    name: id ?? tag ?? '',
    line: positionAt(document.lineStarts, index).line,
    isExplicit: true,
  }));
  return [...explicit, ...headings];
}

/** Renderers disagree on punctuation and emoji in anchors. */
export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

export function findAnchor(anchors: Anchor[], name: string): Anchor | undefined {
  const letters = lettersOf(name);
  return (
    anchors.find((anchor) => anchor.name === name) ??
    anchors.find((anchor) => lettersOf(anchor.name) === letters)
  );
}
