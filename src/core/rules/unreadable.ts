import { message } from '../message';
import { lineRange } from '../text/range';
import type { Problem, Rule } from './rule';

export const unreadable: Rule = {
  name: 'unreadable',
  check: ({ bank }) =>
    bank.files.flatMap((file): Problem[] => {
      if (file.unreadable)
        return [{ file, range: { start: 0, end: 0 }, level: 'error', message: file.unreadable }];
      if (file.document?.tooDeepAt === undefined) return [];
      const { text, lineStarts, tooDeepAt } = file.document;
      const reason = message(
        'This is nested beyond the limit of 49 lists or 99 quotes, so the claims from here on may not be checked.',
      );
      return [{ file, range: lineRange(text, lineStarts, tooDeepAt), level: 'error', message: reason }];
    }),
};
