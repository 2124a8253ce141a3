import { hasPages } from '../core/agents/pages/pages';
import { noBankError } from '../core/bank/absence';
import { message, refusal, type UserError } from '../core/base/message';
import { folderOf } from '../core/base/paths';
import type { Workspace } from '../core/base/ports';
import { withoutSecrets } from '../core/base/secrets/mask';
import { checkProject, type Report } from '../core/check/check';
import { toCheckResult } from '../core/check/checkResult';
import { toSarif } from '../core/check/sarif';
import { newSince } from '../core/check/since';
import { harmlessUpTo, lossesOf } from '../core/losses/losses';
import { refuseIfInterrupted } from '../core/project/interruption';
import { Project } from '../core/project/project';
import { factsOnDisk } from '../node/cache/shelf';
import { writeCheckMark } from '../node/losses/checkMark';
import { annotationsOf, asCommands } from './annotations';
import { jobSummaryOf } from './jobSummary';
import { say } from './output';
import { tallyOf, type Outcome } from './reportText';
import { verificationOf, asText } from './summaryText';

export const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(toCheckResult(report), null, 2),
  sarif: (report: Report) => JSON.stringify(toSarif(report), null, 2),
  github: (report: Report, root: string) =>
    [
      ...asCommands(annotationsOf(report), root),
      `${tallyOf(report.findings.map(({ severity }) => severity))}. ${verificationOf(report)}`,
    ].join('\n'),
};

interface Request {
  root: string;
  folder: string;
  format: keyof typeof FORMATS;
  since?: string;
}

/** Why a project without a bank cannot pass. Its instruction files do not make up for a bank that was lost. */
async function objectionTo(project: Project, report: Report, root: string): Promise<UserError | undefined> {
  const [loss] = await lossesOf(project);
  if (loss)
    return refusal(
      message('The memory bank is gone. "mb restore {0}" brings it back.', folderOf(loss.path) || '.'),
    );
  return hasPages(report)
    ? undefined
    : noBankError(project, message('There is no memory bank in {0}. "mb init" creates one.', root));
}

export async function checkOutcomeOf(
  workspace: Workspace,
  { root, folder, format, since }: Request,
): Promise<Outcome & { searched: string[]; summary?: string }> {
  const project = new Project(workspace, factsOnDisk(root));
  // Git reads the history while the pages are parsed.
  const [whole] = await Promise.all([checkProject(project, folder), project.history()]);
  const report = since === undefined ? whole : await newSince(project, whole, since);
  const output = withoutSecrets(FORMATS[format](report, root));
  const objection = report.banks.length === 0 && (await objectionTo(project, report, root));
  if (objection) {
    if (format !== 'text' || hasPages(report)) say(output);
    await refuseIfInterrupted(project);
    throw objection;
  }
  const mark = await harmlessUpTo(project);
  if (mark) writeCheckMark(root, mark);
  const severities = [...new Set(report.findings.map(({ severity }) => severity))];
  const summary = format === 'github' && since !== undefined ? jobSummaryOf(report) : undefined;
  return { output, summary, severities, searched: (await project.tree()).files };
}
