import { hasLetter } from '../base/names';
import type { Block, Section } from './document';

/** Text without the marks of emphasis, code and links. */
export function plainText(markdown: string): string {
  if (!/[[*`~]|[^\S ]| {2}/.test(markdown)) return markdown.trim();
  return markdown
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*+|`+|~~/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

const BOLD_LINE = /^([^A-Za-z\d*_]{0,6})(\*\*|__)[^*\r\n]+\2([^A-Za-z\d]{0,6})$/u;

/** A paragraph that is all bold stands in for a heading. */
export function isBoldLine(block: Block): boolean {
  const found = block.kind === 'paragraph' && BOLD_LINE.exec(block.text);
  return !!found && !hasLetter(`${found[1]}${found[3]}`);
}

function endsWithColon(text: string): boolean {
  return /[:：][*_\s]{0,4}$/.test(text.slice(-6));
}

/** Lists that each lead in to the next would otherwise nest without end. */
const LONGEST_CHAIN = 20;

/** Follows the headings and lead-in lines of a document, to tell what introduces each block. */
export class Outline {
  readonly sections: Section[] = [];
  private readonly headings: { block: Block; section: Section }[] = [];
  /** It holds up to the next bold line or heading. */
  private boldLine: Block | undefined;
  /** A line that ends in a colon introduces only the next list, table or code block. */
  private leadIn: Block | undefined;

  constructor(private readonly textLength: number) {}

  addHeading(block: Block, level: number, lineStart: number): void {
    for (let last = this.headings.at(-1); last && last.section.level >= level; last = this.headings.at(-1)) {
      last.section.range.end = lineStart;
      this.headings.pop();
    }
    const outer = this.headings.at(-1);
    const range = { start: lineStart, end: this.textLength };
    const section: Section = { title: plainText(block.text), level, line: block.line, range, children: [] };
    (outer?.section.children ?? this.sections).push(section);
    Object.assign(block, { parent: outer?.block, isTitle: level === 1 && this.sections[0] === section });
    this.headings.push({ block, section });
    this.boldLine = this.leadIn = undefined;
  }

  /** For a paragraph outside any list. */
  addParagraph(block: Block): void {
    const isBold = isBoldLine(block);
    block.parent = (isBold ? undefined : this.boldLine) ?? this.headings.at(-1)?.block;
    if (isBold) this.boldLine = block;
    this.leadIn = endsWithColon(block.text) ? block : undefined;
  }

  /** What introduces the list, table or code block that starts now, outside any list. */
  takeIntroduction(): Block | undefined {
    const introduction = this.leadIn ?? this.boldLine ?? this.headings.at(-1)?.block;
    this.leadIn = undefined;
    return introduction;
  }

  /** People often leave the code that belongs to a list's last item unindented. An item that has its own is not given. */
  endList(lastItem: Block | undefined): void {
    const leadsIn = lastItem && endsWithColon(lastItem.text) && ancestorsOf(lastItem).length < LONGEST_CHAIN;
    this.leadIn = leadsIn ? lastItem : undefined;
  }
}

/** What introduces a block, nearest first. */
export function ancestorsOf(block: Block): Block[] {
  const ancestors: Block[] = [];
  for (let above = block.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

export function allSections(sections: Section[]): Section[] {
  return sections.flatMap((section) => [section, ...allSections(section.children)]);
}
