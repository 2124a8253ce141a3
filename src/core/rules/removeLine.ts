import type { Mention } from '../claims/claim';
import type { Document } from '../markdown/document';
import { message } from '../message';
import { positionAt } from '../text/range';
import { rememberingFor } from '../text/remembering';
import type { Fix } from './finding';
import type { TextFile } from './rule';

const parentsIn = rememberingFor(({ blocks }: Document) => new Set(blocks.map(({ parent }) => parent)));

/** Offered only where a line stands by itself: in code, as a table's row, or as a list item with nothing under it. */
export function removeLine({ document }: TextFile, mention: Mention, last: Mention = mention): Fix[] {
  const { block } = mention;
  const { text, lineStarts } = document;
  const isOneLine = block.kind !== 'heading' && block.line === block.lastLine;
  if (block.kind !== 'code' && !(isOneLine && !parentsIn(document).has(block))) return [];
  const first = positionAt(lineStarts, mention.range.start).line;
  const final = positionAt(lineStarts, last.range.start).line;
  return [
    {
      title:
        first === final ? message('Remove this line') : message('Remove these {0} lines', final - first + 1),
      safe: false,
      edits: [{ start: lineStarts[first - 1] ?? 0, end: lineStarts[final] ?? text.length, text: '' }],
    },
  ];
}
