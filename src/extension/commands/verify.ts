import { describeVerification } from '../../core/check/verification';
import { batchOf } from '../../core/upkeep/verify/batch';
import type { Selection } from '../../core/upkeep/verify/queue';
import { readDue } from '../../workflows/verify';
import { translate } from '../ui/wording';
import type { Target } from './choices';
import { job } from './job';

/** A file's row stands for its page. */
export const verify = job<Target & (Selection | undefined)>('bank', async (editor, target) => {
  const { file, pages = file ? [file] : undefined, ids } = target ?? {};
  const { project, report, queue } = await readDue(editor, { pages, ids });
  const batch = await batchOf(project, queue, { delivery: 'editor' });
  if (batch) await editor.handOver({ brief: batch.brief, draftable: false });
  else editor.conclude(translate(describeVerification(report.assessments)));
});
