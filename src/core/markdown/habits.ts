// How a page's author spaces and marks things, so that added lines look like theirs.
import { indexBy } from '../base/grouping';
import { textOfLine } from '../base/range';
import type { Block, Document } from './document';

const LEAD = /^[ \t]*((?:[-*+]|\d+[.)])[ \t]+)/;

/** Of several that are as common, the latest. */
function commonest<T>(values: T[]): T | undefined {
  const groups = [...indexBy(values.toReversed(), (value) => JSON.stringify(value)).values()];
  return groups.toSorted((a, b) => b.length - a.length)[0]?.[0];
}

export const followsBlank = ({ line }: Block, document: Document): boolean =>
  line > 1 && textOfLine(document, line - 1).trim() === '';

export const isOutermostItem = ({ kind, parent }: Block): boolean =>
  kind === 'item' && parent?.kind !== 'item';

/** The bullet or first number, with its spaces, that most of these items have. */
export function usualMarkerOf(items: Block[], document: Document): string | undefined {
  return commonest(
    items.flatMap(({ line }) => LEAD.exec(textOfLine(document, line))?.[1]?.replace(/\d+/, '1') ?? []),
  );
}

export function usualBulletOf(document: Document): string {
  const bulleted = document.blocks.filter(
    (block) => isOutermostItem(block) && !/^\s*\d/.test(textOfLine(document, block.line)),
  );
  return usualMarkerOf(bulleted, document) ?? '- ';
}

/** Whether blank lines stand between the items of one list. */
export const isLoose = (list: Block[], document: Document): boolean =>
  commonest(list.slice(1).map((item) => followsBlank(item, document))) ?? false;

/** Whether a blank line stands above a heading, and between a heading and its list. A page that shows neither gets both. */
export function headingGapsOf(document: Document): { above: boolean; below: boolean } {
  const { blocks } = document;
  const pairs = blocks.slice(1).flatMap((block, at) => {
    const before = blocks[at];
    return before && !before.isTitle ? [{ before, block }] : [];
  });
  const usualGap = (wanted: (before: Block, block: Block) => boolean): boolean | undefined =>
    commonest(
      pairs
        .filter(({ before, block }) => wanted(before, block))
        .map(({ block }) => followsBlank(block, document)),
    );
  const isUnder = (kind: Block['kind']) => (before: Block, block: Block) =>
    before.kind === 'heading' && block.kind === kind;
  return {
    above: usualGap((before, block) => block.kind === 'heading' && before.kind !== 'heading') ?? true,
    below: usualGap(isUnder('item')) ?? usualGap(isUnder('paragraph')) ?? true,
  };
}
