import { findGarbling, type Garbling, type Sign } from '../../base/garbling';
import { indexBy } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import { contains, lineRange, positionAt } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import type { Block, Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import type { Problem, Rule, TextFile } from '../rule';

const MESSAGES: Record<Garbling, Message> = {
  misread: message(
    'This text is garbled: it was read in the wrong encoding and saved again. An earlier version may be intact.',
  ),
  'lost-letters': message(
    'Letters were lost here, and replacement marks stand in their place. An earlier version may be intact.',
  ),
  'lost-symbol': message('A character was lost here, and a replacement mark stands in its place.'),
  escaped: message('Line breaks are written out as "\\n" here, so the text has lost its structure.'),
  'tool-syntax': message("This is left over from an agent's tool call. The edit may be incomplete."),
  'line-numbers': message('Line numbers were pasted in with this text, so its structure is not read.'),
};

/** A wrong encoding strikes code blocks too, and makes characters that look lost. */
const OF_ENCODING: Garbling[] = ['misread', 'lost-letters', 'lost-symbol'];
const SPEAKS_OF_ENCODING =
  /mojibake|garbl|encod|utf-?8|charset|文字化け|文字コード|[乱亂][码碼]|[编編][码碼]|кодировк|кракозябр|codifica/i;
const RELATED_LIMIT = 100;

/** The block on each line. */
const blocksByLine = rememberingFor(({ blocks }: Document): Block[] => {
  const byLine: Block[] = [];
  for (const block of blocks)
    for (let line = block.line; line <= block.lastLine; line += 1) byLine[line] = block;
  return byLine;
});

const isAboutEncoding = rememberingFor(({ text, parent }: Block): boolean =>
  SPEAKS_OF_ENCODING.test(`${text} ${parent?.text ?? ''}`),
);

function isQuoted(document: Document, sign: Sign): boolean {
  const { text, lineStarts } = document;
  if (sign.kind === 'escaped' && sign.start < headerEndOf(document)) return true;
  const block = blocksByLine(document)[positionAt(lineStarts, sign.start).line];
  if (!block) return false;
  if (block.spans.some((span) => span.kind === 'code' && contains(span, sign))) return true;
  if (OF_ENCODING.includes(sign.kind)) return isAboutEncoding(block);
  if (block.kind !== 'code') return false;
  // Numbers that are set off by spaces make a whole page look like indented code.
  const opening = lineRange(text, lineStarts, block.line);
  return (
    sign.kind !== 'line-numbers' || block.line > 1 || /```|~~~/.test(text.slice(opening.start, opening.end))
  );
}

/** One problem for each kind of damage in a file. */
function problemsIn(file: TextFile): Problem[] {
  const { document } = file;
  const signs = findGarbling(document.text, (sign) => isQuoted(document, sign));
  const worst = OF_ENCODING.find((kind) => signs.some((sign) => sign.kind === kind));
  const shown = signs.filter(({ kind }) => kind === worst || !OF_ENCODING.includes(kind));
  return [...indexBy(shown, ({ kind }) => kind).values()].flatMap((alike): Problem[] => {
    const lines = alike.map(({ start }) => positionAt(document.lineStarts, start).line);
    const [first, ...others] = alike.filter((_, at) => lines[at] !== lines[at - 1]);
    if (!first) return [];
    return [
      {
        file,
        range: first,
        level: first.kind === 'lost-symbol' ? 'likely' : 'warning',
        message: MESSAGES[first.kind],
        related: others.slice(0, RELATED_LIMIT).map((range) => ({ file, range })),
      },
    ];
  });
}

export const garbled: Rule = {
  name: 'garbled',
  check: ({ pages }) => pages.flatMap(problemsIn),
};
