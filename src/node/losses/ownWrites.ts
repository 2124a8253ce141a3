import { configOf } from '../../core/bank/config';
import { UserError } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import type { Project } from '../../core/project/project';
import { codeOf } from '../files/systemErrors';
import { openProject } from '../project';
import type { Store } from '../store/store';
import type { Step } from '../writing/steps';
import { takeSnapshots, type Choice } from './takeSnapshots';

/** A broken configuration hides the bank, but must not stop the undo that would mend it. */
async function isConfigured(project: Project): Promise<boolean> {
  try {
    await configOf(project);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/**
 * Snapshots the whole bank, runs `write`, and notes that its steps are ours and no loss. Needs the lock.
 * `git: false` marks a folder that is no project, such as that of an agent's global rules.
 */
export async function asOwnWrite(
  root: string,
  store: Store,
  steps: Step[],
  { git, settles }: { git?: boolean; settles?: boolean },
  write: () => Promise<void>,
): Promise<void> {
  if (git === false) return write();
  const before = openProject(root);
  if (await isConfigured(before)) await takeSnapshots(root, store, before);
  await write();
  const choices = new Map(
    steps.map(({ target, after }): [string, Choice] => [
      target.path.normalize(),
      { version: after && sha256Of(after), settles: settles && !target.unsaved },
    ]),
  );
  const isSameTree = steps.every(({ target, after }) => target.disk && after);
  const project = isSameTree ? before : openProject(root);
  try {
    if (await isConfigured(project)) await takeSnapshots(root, store, project, { choices, byPlan: true });
  } catch (error) {
    // The files are written, and can be undone even if this bookkeeping fails.
    if (codeOf(error) === undefined) throw error;
  }
}
