// What the current focus and the next steps are both made of.
import type { BankFile } from '../../bank/bank';
import type { Block } from '../../markdown/document';
import { OUR_LINE } from '../../markdown/markers';
import { maskedName, shortened } from '../../markdown/masking';
import { ancestorsOf, plainText } from '../../markdown/outline';
import { signpostsOf } from '../../markdown/signposts';

const LONGEST = 300;

/** One line of the current focus or the next steps. */
export interface WorkItem {
  file: string;
  line: number;
  /** Plain text. */
  text: string;
  /** Absent for what cannot be ticked. */
  done?: boolean;
}

/** A time stamp would take all the room of a row. */
const STAMP = /^\[\d{4}-\d\d-\d\d[^\]]*\][\s:–-]*/;

export const textOf = ({ text, task }: Block): string =>
  shortened(
    plainText(maskedName((task?.text ?? text).replace(/<!--[^]*?-->/g, '')))
      .replace(STAMP, '')
      .replace(/[:：]$/, ''),
    LONGEST,
  );

export function itemOf({ path }: BankFile, block: Block, canBeTicked: boolean): WorkItem {
  const done = canBeTicked ? block.task?.state === 'done' : undefined;
  return { file: path, line: block.line, text: textOf(block), done };
}

/** The items and paragraphs from `line` up to the next heading, without our own lines and the page's date. */
export function statingFrom({ document }: BankFile, line: number): Block[] {
  if (!document) return [];
  const rest = document.blocks.filter((block) => block.line >= line);
  const end = rest.findIndex((block) => block.kind === 'heading' && block.line > line);
  return rest
    .slice(0, end < 0 ? undefined : end)
    .filter(
      (block) =>
        ['item', 'paragraph'].includes(block.kind) &&
        !OUR_LINE.test(block.text) &&
        !signpostsOf(document).has(block) &&
        !/^\W*(?:last updated|updated|date)\W*(?:\d|\w+\W+\d)/i.test(block.text) &&
        textOf(block) !== '',
    );
}

/** A nested item is a detail of the one above it, unless it has a mark of its own. */
export const isOuter = ({ parent, task }: Block): boolean => parent?.kind !== 'item' || task !== undefined;

const LABEL = /^([^:：.]{1,40})(?:[:：]\s*(.*))?$/;

export interface Labelled {
  label: Block;
  /** What follows the colon. */
  stated: string;
  below: Block[];
}

/** A page can open with lines such as "**Current focus:** checkout", and have no headings for them. */
export function findLabelled(file: BankFile, isName: (name: string) => boolean): Labelled | undefined {
  const [first] = file.document?.blocks ?? [];
  const opening = statingFrom(file, first?.isTitle ? first.line : 0);
  for (const label of opening.filter(({ parent }) => parent?.kind !== 'item')) {
    const [, name, stated = ''] = LABEL.exec(textOf(label)) ?? [];
    const below = opening.filter(({ parent }) => parent === label);
    const isInLog = ancestorsOf(label).some(({ kind }) => kind === 'paragraph');
    if (name && isName(name) && !isInLog && (stated || below.length > 0)) return { label, stated, below };
  }
  return undefined;
}
