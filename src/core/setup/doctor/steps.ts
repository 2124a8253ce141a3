// Work that is ticked off in one place and still waits in another.
import { corePagesOf, type CorePage } from '../../bank/bank';
import { withTheirTopics } from '../../bank/topics';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { isNextStep } from '../../claims/reading/headings';
import type { Block } from '../../markdown/document';
import { plainText } from '../../markdown/outline';
import { ailment, type Ailment, type Examination } from './examination';

const RUN = 4;
/** Four words in a row are often only a shared subject, as in "add tests for the". */
const SHARE = 0.8;

/** Japanese and Chinese have no spaces, so each of their characters counts as a word. */
const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]+|\p{L}/gu;

const wordsOf = ({ text }: Block): string[] =>
  plainText(text.replace(/^\[.\]/, '').slice(0, 500))
    .toLowerCase()
    .match(WORD) ?? [];

const runsOf = (words: string[]): string[] =>
  words.slice(RUN - 1).map((_word, at) => words.slice(at, at + RUN).join(' '));

const isDone = ({ task, text, kind }: Block): boolean =>
  kind !== 'code' && (task ? task.state === 'done' : text.includes('✅'));

const isWaiting = (block: Block): boolean =>
  block.kind !== 'code' &&
  !isDone(block) &&
  !block.text.includes('~~') &&
  (block.text.includes('⏸') || (block.kind === 'item' && isNextStep(block)));

function examine(pages: CorePage[]): Ailment[] {
  const finished = pages
    .filter(({ role }) => role === 'progress')
    .flatMap(({ path, document }) =>
      document.blocks.filter(isDone).map((block) => ({ path, line: block.line, words: wordsOf(block) })),
    );
  const byRun = indexBy(
    finished.flatMap((done) => runsOf(done.words).map((run) => ({ run, done }))),
    ({ run }) => run,
  );
  return pages.flatMap(({ path, document }) =>
    document.blocks.filter(isWaiting).flatMap((block) => {
      const words = wordsOf(block);
      const isSame = (other: string[]): boolean =>
        words.filter((word) => other.includes(word)).length > SHARE * words.length;
      const twin = runsOf(words)
        .flatMap((run) => byRun.get(run)?.slice(0, 20) ?? [])
        .find(({ done }) => isSame(done.words))?.done;
      return twin
        ? [
            ailment(
              'info',
              message('This still waits, and {0}:{1} has it as done.', twin.path, twin.line),
              message('Delete the line that is wrong.'),
              path,
              block.line,
            ),
          ]
        : [];
    }),
  );
}

export const steps: Examination = {
  name: 'steps',
  run: ({ report }) => report.banks.flatMap((bank) => examine(withTheirTopics(bank, corePagesOf(bank)))),
};
