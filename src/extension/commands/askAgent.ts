import { message } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import type { Report } from '../../core/check/check';
import type { Finding } from '../../core/check/finding';
import { fixBrief, reachOf } from '../../core/upkeep/update/brief';
import type { CheckedProject } from '../state/checkedProject';
import type { Command } from './command';
import { sendErrand } from './sendErrand';

export const askAgent: Command<{ project: CheckedProject; report: Report; finding: Finding }> = (
  services,
  { project, report, finding },
) => {
  const awaited = message('to fix {0}:{1}', baseName(finding.file), finding.line);
  return sendErrand(services, {
    project,
    brief: fixBrief(report, finding),
    awaited,
    ...reachOf(report, [finding]),
  });
};
