import fs from 'node:fs';
import { Option, type Command } from 'commander';
import { findPages, pageSetsOf } from '../core/agents/pages/pages';
import { inEnglish, message, UserError } from '../core/base/message';
import { checkProject, type Report } from '../core/check/check';
import { omissionsOf } from '../core/check/verification';
import { maskedName, maskedText } from '../core/markdown/masking';
import { batchOf } from '../core/upkeep/verify/batch';
import { recordingText } from '../core/upkeep/verify/outcome';
import { countsOf, type Assessment } from '../core/verdicts/assessment';
import { statementsAt } from '../core/verdicts/statements/statements';
import { answerIn } from '../node/files/answer';
import { projectOf, type FrontEnd } from '../workflows/frontEnd';
import { pageNamed, pagesNamed } from '../workflows/namedFiles';
import { confirmStatements, readDue, recordVerdicts } from '../workflows/verify';
import { acting, show } from './frontEnd';
import { say } from './output';
import { lineOf } from './reportText';
import { verificationOf } from './summaryText';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface VerifyFlags extends WriteFlags {
  format: 'text' | 'json';
  since?: string;
  record?: string;
  confirm?: string;
}

export function register(program: Command): void {
  const command = program
    .command('verify [page...]')
    .description('have your agent check each statement against the code, a batch at a time')
    .option('--since <ref>', 'only what was written, or touched by a change, since that commit')
    .addOption(
      new Option('--format <format>', 'json lists all that is due').choices(['text', 'json']).default('text'),
    )
    .addOption(
      new Option('--record <file>', "check and store the agent's answer; - reads standard input").conflicts(
        'confirm',
      ),
    )
    .option('--confirm <page:line>', 'record that the statement on that line is right');
  addWriteFlags(command).action(run);
}

const asJson = ({ assessments }: Report, queue: Assessment[]): object => ({
  version: 1,
  counts: countsOf(assessments),
  due: queue.map(({ statement: { id, page, line, endLine, text }, status }) => ({
    id,
    file: page.path,
    line,
    endLine,
    text: maskedText(text),
    reason: status,
  })),
});

/** An agent that has seen only batches would wonder where the other wrong ones come from. */
function standingOf(report: Report): string {
  const refuted = report.assessments.filter(({ status }) => status === 'refuted').length;
  const aside = `\nThe rules found ${refuted} of the wrong ones, which are in no batch. "mb check" lists them.`;
  const notes = omissionsOf(report).map((omission) => `\nNote: ${inEnglish(omission)}`);
  return verificationOf(report) + (refuted > 0 ? aside : '') + notes.join('');
}

/** The ledger's file names mean nothing to the reader. */
const quietly = (flags: VerifyFlags): FrontEnd => ({
  ...acting(flags),
  show: (plan, isWritten) => (flags.dryRun && flags.format === 'text' ? show(plan, isWritten) : undefined),
});

async function record(file: string, flags: VerifyFlags): Promise<void> {
  const front = quietly(flags);
  const recording = await recordVerdicts(
    front,
    await answerIn(file === '-' ? process.stdin : fs.createReadStream(file)),
  );
  const { accepted, refused } = recording;
  const report = await checkProject(projectOf(front));
  if (refused.length > 0) process.exitCode = 1;
  if (flags.format === 'json') {
    const counts = countsOf(report.assessments);
    return say(JSON.stringify({ version: 1, recorded: accepted.length, refused, counts }, null, 2));
  }
  const found = report.findings.filter(({ statement }) => accepted.some(({ id }) => id === statement));
  const sections = [found.map(lineOf).join('\n'), recordingText(recording), standingOf(report)];
  say(
    sections.filter(Boolean).join('\n\n') +
      (flags.dryRun ? '\nThis was a dry run, so nothing was stored.' : ''),
  );
}

async function confirm(place: string, flags: VerifyFlags): Promise<void> {
  const front = quietly(flags);
  const [, name = '', line] = /^(.+?):(\d+)(?::\d+)?$/.exec(place) ?? [];
  if (!line) throw new UserError(message('Name a page and a line, such as techContext.md:12.'));
  const pageSets = pageSetsOf(await findPages(projectOf(front)));
  const statements = statementsAt(pageSets, pageNamed(front.root, pageSets, name), Number(line));
  if (statements.length === 0) throw new UserError(message('There is no statement at {0}.', place));
  await confirmStatements(
    front,
    statements.map(({ id }) => id),
  );
  if (!flags.dryRun) for (const { text } of statements) say(`Recorded as right: ${maskedName(text)}`);
}

async function run(names: string[], flags: VerifyFlags): Promise<void> {
  if (flags.record !== undefined) return record(flags.record, flags);
  if (flags.confirm !== undefined) return confirm(flags.confirm, flags);
  const front = acting(flags);
  const { since } = flags;
  const pages =
    names.length > 0
      ? pagesNamed(front.root, pageSetsOf(await findPages(projectOf(front))), names)
      : undefined;
  const { project, report, queue } = await readDue(front, { pages, since });
  const chosen = {
    ...report,
    assessments: report.assessments.filter(({ statement }) => pages?.includes(statement.page.path) ?? true),
  };
  if (flags.format === 'json') return say(JSON.stringify(asJson(chosen, queue), null, 2));
  const isNarrowed = pages !== undefined || since !== undefined;
  const batch = await batchOf(project, queue, { delivery: 'cli' });
  say(batch?.brief ?? `Nothing ${isNarrowed ? 'of that ' : ''}is due. ${standingOf(report)}`);
}
