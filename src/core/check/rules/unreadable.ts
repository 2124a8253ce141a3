import { isBank, type PageFile } from '../../bank/bank';
import { message, type Message } from '../../base/message';
import { lineRange } from '../../base/range';
import type { Document } from '../../markdown/document';
import type { Problem, PageRule } from '../rule';

/** A heading or a list item, which shows that more than the code has been swallowed. */
const PROSE = /^(?:#{2,6}|[-*]) \S/m;

/** An agent's answer that was saved as it came: after a sentence at most, a fence opens on a page of Markdown. */
function wrappingFenceAt({ blocks }: Document): number | undefined {
  const first = blocks
    .filter(({ kind }) => kind !== 'html')
    .slice(0, 2)
    .find(({ kind }) => kind !== 'paragraph');
  if (first?.kind !== 'code') return undefined;
  const isMarkdown =
    /^(?:markdown|md)$/.test(first.language ?? '') || (!first.language && PROSE.test(first.text));
  return isMarkdown && /^\s*(?:#+ |---)/.test(first.text) ? first.line : undefined;
}

function problemsIn(file: PageFile): Problem[] {
  const { document, unreadable: reason } = file;
  if (!document)
    return reason ? [{ file, range: { start: 0, end: 0 }, level: 'error', message: reason }] : [];
  const { text, lineStarts, blocks, tooDeepAt, unclosedFenceAt } = document;
  const at = (line: number | undefined, level: Problem['level'], why: Message): Problem[] =>
    line === undefined ? [] : [{ file, range: lineRange(text, lineStarts, line), level, message: why }];
  const wrappedAt = file.role === 'record' ? undefined : wrappingFenceAt(document);
  if (wrappedAt !== undefined)
    return at(
      wrappedAt,
      'warning',
      message('The page is wrapped in a code fence, so it is read as code and not checked.'),
    );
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

export const unreadable: PageRule = {
  name: 'unreadable',
  // An instruction file may well serve its agent, as a link out of the project does. It is only not checked.
  check: ({ pageSet }) =>
    pageSet.files
      .flatMap(problemsIn)
      .map((problem) => (isBank(pageSet) ? problem : { ...problem, level: 'likely' })),
};
