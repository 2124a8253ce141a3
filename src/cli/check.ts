import { Option, type Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { checkProject, type Report } from '../core/features/check';
import { toCheckResult } from '../core/features/checkResult';
import { planSafeFixes } from '../core/features/fix';
import { lossesOf } from '../core/features/losses';
import { toSarif } from '../core/features/sarif';
import { newSince } from '../core/features/since';
import { message, UserError } from '../core/message';
import { folderOf } from '../core/text/paths';
import { findProjectRoot, openProject, projectPathOf } from '../node/workspace';
import { applyPlan } from '../node/writer';
import { annotationsOf } from './annotations';
import { complain, say } from './output';
import { addWriteFlags, carryOut, type WriteFlags } from './plans';
import { withProgress } from './progress';
import { asText, failsWith, tallyOf } from './reportText';

const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(toCheckResult(report), null, 2),
  sarif: (report: Report) => JSON.stringify(toSarif(report), null, 2),
  github: (report: Report, root: string) =>
    [...annotationsOf(report, root), `${tallyOf(report.findings.map(({ severity }) => severity))}.`].join(
      '\n',
    ),
};

interface CheckFlags extends WriteFlags {
  format: keyof typeof FORMATS;
  strict?: boolean;
  fix?: boolean;
  since?: string;
}

export function register(program: Command): void {
  const command = program
    .command('check [dir]')
    .description('report what the bank gets wrong')
    .addOption(
      new Option('--format <format>', 'how to print the findings')
        .choices(Object.keys(FORMATS))
        .default('text'),
    )
    .option('--strict', 'exit with 1 on warnings too')
    .option('--since <ref>', 'only what was not already wrong in that commit')
    .option('--fix', 'apply the safe fixes first');
  addWriteFlags(command).action(run);
}

async function fix(root: string, folder: string, { format, dryRun }: CheckFlags): Promise<void> {
  const plan = await planSafeFixes(openProject(root), undefined, folder);
  if (plan.changes.length === 0) return;
  if (format === 'text') await carryOut(root, plan, { dryRun });
  // Standard output is for the report alone.
  else if (dryRun) complain(diffOf(plan));
  else await applyPlan(root, plan);
}

async function run(dir: string | undefined, flags: CheckFlags): Promise<void> {
  const root = await findProjectRoot(dir ?? process.cwd());
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  if (flags.fix) await fix(root, folder, flags);
  const project = openProject(root);
  const report = await withProgress('Checking', async () => {
    const whole = await checkProject(project, folder);
    return flags.since === undefined ? whole : newSince(project, whole, flags.since);
  });
  if (report.banks.length === 0) {
    if (flags.format !== 'text') say(FORMATS[flags.format](report, root));
    const [loss] = await lossesOf(project);
    if (loss)
      throw new UserError(
        message('The memory bank is gone. "mb restore {0}" brings it back.', folderOf(loss.path) || '.'),
        'refused',
      );
    throw new UserError(message('There is no memory bank in {0}. "mb init" creates one.', root));
  }
  say(FORMATS[flags.format](report, root));
  if (
    failsWith(
      report.findings.map(({ severity }) => severity),
      flags.strict,
    )
  )
    process.exitCode = 1;
}
