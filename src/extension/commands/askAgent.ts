import { message } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import type { Report } from '../../core/check/check';
import type { Finding } from '../../core/check/finding';
import { fixBrief } from '../../core/upkeep/update/brief';
import type { CheckedProject } from '../state/checkedProject';
import type { Command } from './command';
import { sendErrand } from './sendErrand';

/** A model is not shown this text, or would have to create a file or read the history. */
const BEYOND_A_DRAFT = [
  'secret',
  'hidden-text',
  'missing-file',
  'unreadable',
  'content-lost',
  'interrupted-change',
];

export const askAgent: Command<{ project: CheckedProject; report: Report; finding: Finding }> = (
  services,
  { project, report, finding },
) => {
  const bank = report.banks.find(({ files }) => files.some(({ path }) => path === finding.file));
  const draftable = bank !== undefined && !BEYOND_A_DRAFT.includes(finding.rule);
  const awaited = message('to fix {0}:{1}', baseName(finding.file), finding.line);
  return sendErrand(services, {
    project,
    brief: fixBrief(report, finding),
    awaited,
    draftable,
    bank: bank?.dir,
  });
};
