import MarkdownIt, { type Token } from 'markdown-it';
import { lineRange, lineStartsOf, type Range } from '../base/range';
import type { Block, Document } from './document';
import { readFrontMatter, tagsOf } from './frontMatter';
import { Outline } from './outline';
import { spansOf } from './spans';
import { taskOf } from './tasks';

// Inline markup is parsed from source slices instead, which keeps its offsets exact.
const blockParser = new MarkdownIt({ html: true }).disable(['inline', 'text_join', 'strip_references']);

/** markdown-it drops what lies deeper. A list takes two levels, a quote one. */
const DEEPEST_LEVEL = 99;

class BlockReader {
  readonly blocks: Block[] = [];
  readonly definitions: Block[] = [];
  readonly outline: Outline;
  /** The open lists, outermost first: what introduces each, and its latest item. */
  private readonly lists: { introduction?: Block; item?: Block }[] = [];
  private tableHead: Block | undefined;

  constructor(
    private readonly text: string,
    private readonly lineStarts: number[],
  ) {
    this.outline = new Outline(text.length);
  }

  read(token: Token, previous: Token | undefined, next: Token | undefined): void {
    const list = this.lists.at(-1);
    switch (token.type) {
      case 'bullet_list_open':
      case 'ordered_list_open':
        this.lists.push({ introduction: this.introduction() });
        break;
      case 'bullet_list_close':
      case 'ordered_list_close':
        this.lists.pop();
        if (this.lists.length === 0)
          this.outline.endList(list?.item === this.blocks.at(-1) ? list?.item : undefined);
        break;
      case 'list_item_open':
        if (list) list.item = undefined;
        break;
      case 'heading_open': {
        const block = this.add('heading', token, this.inlineRange(token, next));
        this.outline.addHeading(block, Number(token.tag.slice(1)), this.line(block.line).start);
        break;
      }
      case 'paragraph_open':
        this.addParagraph(token, this.inlineRange(token, next), previous?.type === 'list_item_open');
        break;
      case 'tr_open': {
        const row = this.add('row', token, this.wholeLines(token));
        const isHead = previous?.type === 'thead_open';
        row.parent = isHead ? this.introduction() : this.tableHead;
        if (isHead) this.tableHead = row;
        break;
      }
      case 'fence':
      case 'code_block': {
        const block = this.add(
          'code',
          token,
          token.type === 'fence' ? this.fenced(token) : this.wholeLines(token),
        );
        block.language = /^[\w+#-]*/.exec(token.info.trim())?.[0].toLowerCase();
        block.parent = this.introduction();
        break;
      }
      case 'reference_definition':
        this.addDefinition(token);
        break;
      case 'html_block':
        this.add('html', token, this.wholeLines(token));
        break;
    }
  }

  private addParagraph(token: Token, range: Range, opensItem: boolean): void {
    const list = this.lists.at(-1);
    const block = this.add(opensItem ? 'item' : 'paragraph', token, range);
    block.task = taskOf(block);
    if (!list) return this.outline.addParagraph(block);
    block.parent = list.item ?? list.introduction;
    if (opensItem) list.item = block;
  }

  private addDefinition(token: Token): void {
    const range = this.wholeLines(token);
    const text = this.text.slice(range.start, range.end);
    const [start, end] = /\]:\s*<?([^\s<>]+)/d.exec(text)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined) return;
    const [first, lastLine] = token.map ?? [0, 1];
    const spans = [{ kind: 'link' as const, start: range.start + start, end: range.start + end }];
    const parent = this.blocks.findLast(({ kind }) => kind === 'heading');
    this.definitions.push({ kind: 'html', range, text, line: first + 1, lastLine, spans, parent });
  }

  private introduction(): Block | undefined {
    const list = this.lists.at(-1);
    return list ? (list.item ?? list.introduction) : this.outline.takeIntroduction();
  }

  private add(kind: Block['kind'], token: Token, range: Range): Block {
    const [first, afterLast] = token.map ?? [0, 1];
    const text = this.text.slice(range.start, range.end);
    const spans = kind === 'code' || kind === 'html' ? [] : spansOf(text, range.start);
    const block: Block = { kind, range, text, line: first + 1, lastLine: afterLast, spans };
    this.blocks.push(block);
    return block;
  }

  private line(number: number): Range {
    return lineRange(this.text, this.lineStarts, number);
  }

  private wholeLines({ map }: Token): Range {
    const [first, afterLast] = map ?? [0, 1];
    return { start: this.line(first + 1).start, end: this.line(afterLast).end };
  }

  private fenced({ map, content }: Token): Range {
    const first = (map?.[0] ?? 0) + 2;
    const { start } = this.line(first);
    const count = content === '' ? 0 : content.replace(/\n$/, '').split('\n').length;
    return { start, end: count === 0 ? start : this.line(first + count - 1).end };
  }

  /** Block parsing strips marks only from the ends of lines, so the content is found in them again. */
  private inlineRange(opening: Token, inline: Token | undefined): Range {
    const [content, line] = [inline?.content ?? '', (opening.map?.[0] ?? 0) + 1];
    if (!content.includes('\n')) return this.locate(content, line);
    const rows = content.split('\n');
    return {
      start: this.locate(rows[0], line).start,
      end: this.locate(rows.at(-1), line + rows.length - 1).end,
    };
  }

  private locate(content = '', line: number): Range {
    const { start, end } = this.line(line);
    const row = content.trim();
    const whole = this.text.slice(start, end);
    const at = whole.endsWith(row)
      ? whole.length - row.length
      : whole.replaceAll('\0', '\uFFFD').lastIndexOf(row);
    return at < 0 ? { start, end } : { start: start + at, end: start + at + row.length };
  }
}

/** A closed fence spans two lines more than its content. */
function unclosedFenceIn(tokens: Token[]): number | undefined {
  const { type, map, content = '' } = tokens.at(-1) ?? {};
  if (type !== 'fence' || !map) return undefined;
  return map[1] - map[0] - content.replace(/\n$/, '').split('\n').length === 1 && content.trim()
    ? map[0] + 1
    : undefined;
}

export function parseDocument(text: string): Document {
  const lineStarts = lineStartsOf(text);
  const frontMatter = readFrontMatter(text);
  // Front matter would parse as a rule and a heading; its lines stay, so that numbers hold.
  const bodyStart = frontMatter?.range.end ?? 0;
  const body = text.slice(0, bodyStart).replace(/[^\r\n]/g, ' ') + text.slice(bodyStart);
  const reader = new BlockReader(text, lineStarts);
  const tokens = blockParser.parse(body, {});
  tokens.forEach((token, at) => reader.read(token, tokens[at - 1], tokens[at + 1]));
  const tooDeep = tokens.find(
    ({ level, type }) => level >= DEEPEST_LEVEL && /^(?:list_item|blockquote)_open/.test(type),
  );
  const { blocks, definitions, outline } = reader;
  return {
    text,
    lineStarts,
    frontMatter,
    tags: tagsOf(frontMatter),
    sections: outline.sections,
    blocks,
    definitions,
    unclosedFenceAt: unclosedFenceIn(tokens),
    tooDeepAt: tooDeep?.map ? tooDeep.map[0] + 1 : undefined,
  };
}
