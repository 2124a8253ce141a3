import type { BankFile } from '../bank/bank';
import { message, type Message } from '../message';
import { lineRange } from '../text/range';
import type { Problem, Rule } from './rule';

/** A heading or a list item, which shows that more than the code has been swallowed. */
const PROSE = /^(?:#{2,6}|[-*]) \S/m;

function problemsIn(file: BankFile): Problem[] {
  const { document, unreadable: reason } = file;
  if (!document)
    return reason ? [{ file, range: { start: 0, end: 0 }, level: 'error', message: reason }] : [];
  const { text, lineStarts, blocks, tooDeepAt, unclosedFenceAt } = document;
  const at = (line: number | undefined, level: Problem['level'], why: Message): Problem[] =>
    line === undefined ? [] : [{ file, range: lineRange(text, lineStarts, line), level, message: why }];
  return [
    ...at(
      tooDeepAt,
      'error',
      message(
        'This is nested beyond the limit of 49 lists or 99 quotes, so the claims from here on may not be checked.',
      ),
    ),
    ...at(
      unclosedFenceAt !== undefined && PROSE.test(blocks.at(-1)?.text ?? '') ? unclosedFenceAt : undefined,
      'likely',
      message('This code fence is never closed, so the rest of the file is read as code and not checked.'),
    ),
  ];
}

export const unreadable: Rule = {
  name: 'unreadable',
  check: ({ bank }) => bank.files.flatMap(problemsIn),
};
