// npm run bench:recall -- QUESTIONS CHECKOUTS [--budget CHARS] [--misses]
// QUESTIONS has one { bank, question, quote } a line. `bank` is a folder in CHECKOUTS, and `quote` is text of the answer.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { indexBy } from '../../src/core/base/grouping';
import { checkProject, type Report } from '../../src/core/check/check';
import { contextFrom, TASK_BUDGET } from '../../src/core/recall/context/context';
import { passagesOf } from '../../src/core/recall/context/passages';
import { isBlankOrRule } from '../../src/core/recall/context/ranking';
import { SectionIndex } from '../../src/core/recall/query/query';
import { openProject } from '../../src/node/project';

interface Question {
  bank: string;
  question: string;
  quote: string;
}

const MEASURES = {
  inBank: 'The bank holds the quote',
  quote: 'The context holds the quote',
  section: 'The context holds its whole section',
  first: 'A search puts that section first',
  listed: 'A search has it among the first five',
};

type Outcome = Record<keyof typeof MEASURES, boolean>;

/** Line endings and wrapping make no difference. */
const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

function outcomeOf(
  { question, quote }: Question,
  context: string,
  report: Report,
  index: SectionIndex,
): Outcome {
  const answers = report.banks
    .flatMap(({ files }) => files.flatMap((file) => passagesOf(file)))
    .filter(({ lines }) => flat(lines.join('\n')).includes(flat(quote)));
  const printed = flat(context);
  const place = index
    .search(question, 5)
    .findIndex((hit) =>
      answers.some(
        ({ file, line, lines }) =>
          file.path === hit.file && line <= hit.line && hit.line < line + lines.length,
      ),
    );
  return {
    inBank: answers.length > 0,
    quote: printed.includes(flat(quote)),
    section: answers.some(({ lines }) =>
      lines.every((line) => isBlankOrRule(line) || printed.includes(flat(line))),
    ),
    first: place === 0,
    listed: place >= 0,
  };
}

async function run(): Promise<void> {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: { budget: { type: 'string' }, misses: { type: 'boolean' } },
  });
  const [file, checkouts] = positionals;
  if (!file || !checkouts)
    throw new Error('Name the file of questions and the folder that holds the checkouts.');
  const budget = options.budget === undefined ? undefined : Number(options.budget);
  const questions = fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line.trim()) as Question);
  const outcomes: Outcome[] = [];
  for (const [name, own] of indexBy(questions, ({ bank }) => bank)) {
    const project = openProject(fs.realpathSync(path.join(checkouts, name)));
    const report = await checkProject(project);
    const index = new SectionIndex(report.banks, report);
    for (const each of own) {
      const { text } = await contextFrom(project, report, { task: each.question, budget });
      if (text.length > (budget ?? TASK_BUDGET))
        throw new Error(`${text.length} characters for: ${each.question}`);
      const outcome = outcomeOf(each, text, report, index);
      outcomes.push(outcome);
      if (options.misses && !outcome.quote)
        console.log(`Missed in ${name}: ${each.question}\n  ${flat(each.quote)}`);
    }
  }
  for (const [key, title] of Object.entries(MEASURES)) {
    const count = outcomes.filter((outcome) => outcome[key as keyof Outcome]).length;
    console.log(`${title}: ${count} of ${outcomes.length} (${Math.round((100 * count) / outcomes.length)}%)`);
  }
}

run().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
});
