import path from 'node:path';
import * as z from 'zod';
import texts from '../../templates/mcp.json';
import { hasPages, pageSetsOf } from '../core/agents/pages/pages';
import { noBankError } from '../core/bank/absence';
import { inEnglish } from '../core/base/message';
import { listSection } from '../core/base/quoting/fencing';
import { checkProject, type Report } from '../core/check/check';
import { omissionsOf } from '../core/check/verification';
import { batchOf, type Delivery } from '../core/upkeep/verify/batch';
import { recordingText } from '../core/upkeep/verify/outcome';
import { queueOf } from '../core/upkeep/verify/queue';
import { planRecording } from '../core/verdicts/recording/recording';
import { ANSWERS } from '../core/verdicts/verdict';
import { projectPathOf, reopenProject } from '../node/project';
import { applyPlan } from '../node/writing/writer';
import { pagesNamed } from '../workflows/namedFiles';
import type { NamedProject } from './namedProject';
import { findingsSection, verificationOf } from './reportText';

const text = { type: 'string' };
const listOf = (properties: object): object => ({ type: 'array', items: { type: 'object', properties } });

/** The shape only guides the model. Recording judges each verdict alone, so one bad one does not cost the call. */
export const VERDICTS = z.unknown().meta({
  description: texts.arguments.verdicts,
  ...listOf({
    id: text,
    verdict: { ...text, description: Object.keys(ANSWERS).join(', ') },
    why: text,
    replacement: text,
    evidence: listOf({ path: text, quote: text, absent: text }),
  }),
});

const standingOf = (report: Report): string =>
  [verificationOf(report), ...listSection('Not checked', omissionsOf(report).map(inEnglish), 1000)].join(
    '\n\n',
  );

export async function nextBatch(
  { root, folder }: NamedProject,
  wanted: { pages?: string[]; since?: string },
  delivery: Delivery,
): Promise<string> {
  const project = reopenProject(root);
  const report = await checkProject(project, folder);
  if (!hasPages(report)) throw await noBankError(project);
  // Models send an empty value for what they leave out.
  const since = wanted.since || undefined;
  const pages = wanted.pages?.length
    ? pagesNamed(root, pageSetsOf(report), wanted.pages, path.join(root, folder))
    : undefined;
  const batch = await batchOf(project, await queueOf(project, report, { pages, since }), { delivery });
  return batch?.brief ?? `Nothing ${pages || since ? 'of that ' : ''}is due. ${standingOf(report)}`;
}

/** `verdicts` is the list, or the whole answer; either may come as a JSON string. */
export async function recordAnswer({ root, folder }: NamedProject, verdicts: unknown): Promise<string> {
  const answer =
    typeof verdicts === 'string'
      ? verdicts
      : JSON.stringify(Array.isArray(verdicts) ? { verdicts } : (verdicts ?? {}));
  const recording = await planRecording(reopenProject(root), answer, {
    now: new Date(),
    pathOf: (name) => projectPathOf(root, name),
  });
  if (recording.plan.changes.length > 0) await applyPlan(root, recording.plan);
  const report = await checkProject(reopenProject(root), folder);
  const found = report.findings.filter(({ statement }) =>
    recording.accepted.some(({ id }) => id === statement),
  );
  return [recordingText(recording), ...findingsSection(found), standingOf(report)].join('\n\n');
}
