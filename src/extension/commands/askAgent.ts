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
  return sendErrand(services, { project, brief: fixBrief(report, finding), draftable, bank: bank?.dir });
};
