import path from 'node:path';
import type { ChangePlan, Changes } from '../../core/changes/plan';
import { plansForUser, type UserSite } from '../../node/install/userFolders';
import { applyPlan } from '../../node/writing/writer';
import { editorBuffers } from './editorBuffers';

/** Writes settings outside the project. The changes that it returns have absolute paths, for telling the user. */
export async function applyForUser(
  planFor: (site: UserSite) => Promise<ChangePlan>,
  clineExtension?: string,
): Promise<Changes> {
  const done: Changes = { changes: [], notes: [] };
  for (const { root, plan } of await plansForUser(planFor, clineExtension)) {
    await applyPlan(root, plan, { git: false, buffers: editorBuffers });
    done.changes.push(...plan.changes.map((change) => ({ ...change, path: path.join(root, change.path) })));
    done.notes.push(...plan.notes);
  }
  return done;
}
