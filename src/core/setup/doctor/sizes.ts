import { budgetOf, GROWTH_DAYS } from '../../agents/budget/budget';
import { loadOf } from '../../agents/budget/load';
import { corePagesOf, type Bank, type Role } from '../../bank/bank';
import { configOf } from '../../bank/config';
import { message, remedy, withRemedy } from '../../base/message';
import { textIn } from '../../base/textIn';
import type { Project } from '../../project/project';
import { ailment, type Ailment, type Examination } from './examination';

/** The limits of personal-memory-bank. They hold only for its banks; any other has the budget. */
const MOST_LINES: Partial<Record<Role, number>> = {
  brief: 150,
  patterns: 300,
  tech: 400,
  active: 150,
  progress: 400,
};
const KILOBYTES = { warning: 15, error: 25 };

const FAST_GROWTH = 0.2;
/** A small bank doubles with a few good entries. */
const SHARE_THAT_MATTERS = 0.25;

const SHRINK = remedy(
  { job: 'compact', advice: '"mb clean" archives old entries.' },
  { job: 'condense', advice: '"mb clean --prompt" has your agent condense the rest.' },
);

async function* examineCeiling(project: Project, bank: Bank): AsyncIterable<Ailment> {
  const { parts } = await loadOf(project, bank);
  const texts = await Promise.all(parts.map(({ path }) => textIn(project.workspace.files, path)));
  const kilobytes = Buffer.byteLength(texts.join('')) / 1024;
  const severity = (['error', 'warning'] as const).find((level) => kilobytes > KILOBYTES[level]);
  if (!severity) return;
  const shrinking = withRemedy(
    message('Shorten the rule files, or set a "budget" in .memorybank.json, which replaces this limit.'),
    { job: 'compact', advice: `Or run "mb clean --budget ${KILOBYTES[severity] * 230}".` },
  );
  const reason = message(
    'Each task loads {0} KB of {1} and its rules, above the limit of {2} KB.',
    kilobytes.toFixed(1),
    bank.dir,
    KILOBYTES[severity],
  );
  yield ailment(severity, reason, shrinking);
}

function* examineLines(bank: Bank): Iterable<Ailment> {
  for (const { path, role, document } of corePagesOf(bank)) {
    const [lines, limit = Infinity] = [document.lineStarts.length - 1, MOST_LINES[role]];
    if (lines > limit)
      yield ailment(
        'warning',
        message('It has {0} lines, above its limit of {1}.', lines, limit),
        SHRINK,
        path,
      );
  }
}

async function* examineGrowth(project: Project, bank: Bank): AsyncIterable<Ailment> {
  const { total, limit, before } = await budgetOf(project, bank);
  const growth = before?.total ? (total - before.total) / before.total : 0;
  const matters = bank.layout === 'pmb' || total > limit * SHARE_THAT_MATTERS;
  const percent = Math.round(100 * growth);
  if (matters && growth > FAST_GROWTH)
    yield ailment(
      'info',
      message('What each task loads of {0} has grown by {1}% in {2} days.', bank.dir, percent, GROWTH_DAYS),
      SHRINK,
    );
}

export const sizes: Examination = {
  name: 'sizes',
  async *run({ project, report }) {
    for (const bank of report.banks) {
      if (bank.layout === 'pmb' && (await configOf(project)).budget === undefined) {
        yield* examineCeiling(project, bank);
        yield* examineLines(bank);
      }
      yield* examineGrowth(project, bank);
    }
  },
};
