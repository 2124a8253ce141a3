import { message } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import { restoreVersion } from '../node/losses/keptVersions';
import type { FrontEnd } from './frontEnd';

/** Without an id: the copy before the file's loss, or else its previous version. `name` is what the question calls it. */
export async function restoreFile(
  { root, buffers, dryRun, ask, writing }: FrontEnd,
  file: string,
  id?: string,
  name = id ?? file,
): Promise<ChangePlan | 'declined'> {
  if (!dryRun && !ask) return writing(() => restoreVersion(root, file, id, { buffers }));
  const plan = await restoreVersion(root, file, id, { buffers, dryRun: true });
  if (dryRun || plan.changes.length === 0) return plan;
  const agreed = await ask?.({
    plan,
    text: message('Restore as shown in the preview?'),
    yes: message('Restore the version of {0}', name),
    no: message('Keep the present text'),
  });
  return agreed ? writing(() => restoreVersion(root, file, id, { buffers, shown: plan })) : 'declined';
}
