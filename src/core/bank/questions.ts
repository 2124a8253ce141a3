import template from '../../../templates/questions.md';
import { withoutHiddenText } from '../base/quoting/markdownLine';
import { fillTemplate } from '../base/template';
import type { Bank } from './bank';

/** The same in every language. */
export const QUESTION_MARK = '> ❓ ';

export interface OpenQuestion {
  file: string;
  line: number;
}

export function openQuestions(bank: Bank): OpenQuestion[] {
  return bank.files.flatMap(({ path, document }) => {
    if (!document?.text.includes(QUESTION_MARK)) return [];
    const { text, lineStarts, blocks } = document;
    const isSample = new Uint8Array(lineStarts.length + 1);
    for (const { kind, line, lastLine } of blocks)
      if (kind === 'code' || kind === 'html') isSample.fill(1, line, lastLine + 1);
    return lineStarts.flatMap((start, index) =>
      text.startsWith(QUESTION_MARK, start) && !isSample[index + 1] ? [{ file: path, line: index + 1 }] : [],
    );
  });
}

/** Asks an agent to answer the open questions. It names their places and quotes no text from the bank. */
export function questionsPrompt(bank: Bank): string {
  const inert = (path: string): string => withoutHiddenText(path).replaceAll('`', '');
  const places = openQuestions(bank).map(({ file, line }) => `- \`${inert(file)}\`, line ${line}`);
  return fillTemplate(template, { folder: `${inert(bank.dir) || '.'}/`, places: places.join('\n') });
}
