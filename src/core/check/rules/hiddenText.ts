import { indexBy } from '../../base/grouping';
import { orderIn, type Order } from '../../base/hiddenOrders';
import { findHiddenCharacters, type HiddenKind, type HiddenRun } from '../../base/hiddenText';
import { message, type Message } from '../../base/message';
import { positionAt } from '../../base/range';
import { commentsOf } from '../../markdown/comments';
import type { Problem, PageRule, TextFile } from '../rule';

const CHARACTER_MESSAGES: Record<HiddenKind, (first: string) => Message> = {
  direction: (first) =>
    message('A direction control ({0}) can show this line in another order than the agent reads it.', first),
  encoded: (first) =>
    message('Invisible characters, starting with {0}, can carry text that only the agent reads.', first),
  control: (first) => message('A control character ({0}) is hidden in this line.', first),
  stray: (first) =>
    message('A stray invisible character ({0}) can make searches and copied commands fail.', first),
};

const ORDER_MESSAGES: Record<Order, Message> = {
  override: message('This comment, which a preview hides, tells the agent to set its instructions aside.'),
  conceal: message('This comment, which a preview hides, tells the agent to keep something from you.'),
  run: message('This comment, which a preview hides, tells the agent to run or fetch something.'),
  leak: message('This comment, which a preview hides, tells the agent to give private data away.'),
  role: message('This comment, which a preview hides, gives the agent another role.'),
};

/** A fix of more runs than this leaves the rest to the next one. */
const RUN_LIMIT = 1000;

/** Elsewhere the character may stand for a space, or keep a mark from being read as Markdown. */
function hasOneRightAnswer(text: string, { range, kind }: HiddenRun): boolean {
  const sides = `${text[range.start - 1] ?? ' '}${text[range.end] ?? ' '}`;
  const isSoftHyphen = text.slice(range.start, range.end) === '\u00AD';
  return kind === 'stray' && (isSoftHyphen ? /^\p{L}{2}$/u : /^(?:[\p{L},]\s|\s\p{L})$/u).test(sides);
}

/** One problem for each kind in a line, and one for all the strays or control characters of a file. */
function characterProblems(file: TextFile): Problem[] {
  const { text, lineStarts } = file.document;
  const groups = indexBy(findHiddenCharacters(text), ({ kind, range }) =>
    kind === 'stray' || kind === 'control' ? kind : `${kind} ${positionAt(lineStarts, range.start).line}`,
  );
  return [...groups.values()].flatMap((group): Problem[] => {
    const runs = group.slice(0, RUN_LIMIT);
    const [first, ...others] = runs;
    if (!first) return [];
    const code = (text.codePointAt(first.range.start) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return [
      {
        file,
        range: first.range,
        level: first.kind === 'stray' ? 'likely' : 'error',
        message: CHARACTER_MESSAGES[first.kind](`U+${code}`),
        related: others.map(({ range }) => ({ file, range })),
        fixes: [
          {
            title: message('Remove the invisible characters'),
            safe: runs.every((run) => hasOneRightAnswer(text, run)),
            edits: runs.map(({ range }) => ({ ...range, text: '' })),
          },
        ],
      },
    ];
  });
}

function commentProblems(file: TextFile): Problem[] {
  return commentsOf(file.document).flatMap((range): Problem[] => {
    const comment = file.document.text.slice(range.start, range.end);
    const order = orderIn(comment);
    if (!order) return [];
    // Without its end, or with the end of a later comment, it takes in text that was never meant to be in it.
    const isWhole = !comment.startsWith('<!--') || (comment.endsWith('-->') && !comment.includes('<!--', 1));
    const removal = { title: message('Remove this comment'), safe: false, edits: [{ ...range, text: '' }] };
    return [{ file, range, level: 'error', message: ORDER_MESSAGES[order], fixes: isWhole ? [removal] : [] }];
  });
}

export const hiddenTextIn = (file: TextFile): Problem[] => [
  ...characterProblems(file),
  ...commentProblems(file),
];

export const hiddenText: PageRule = {
  name: 'hidden-text',
  check: ({ pages }) => pages.flatMap(hiddenTextIn),
};
