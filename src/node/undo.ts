import type { ChangePlan } from '../core/changes/plan';
import { message, UserError } from '../core/message';
import { asOwnWrite } from './losses/ownWrites';
import type { Operation } from './store/operation';
import { prune } from './store/prune';
import { Store } from './store/store';
import { attempt } from './systemErrors';
import type { WriteOptions } from './writer';
import { removeCreatedFolders, stepsToReverse } from './writing/reversal';
import { changeOf, takeStep, type Step } from './writing/steps';
import { siteOf } from './writing/target';

/** Takes back the newest plan that is not yet undone, and says what that took. Undefined when there is none. */
export async function undoLast(
  root: string,
  options: WriteOptions & { dryRun?: boolean } = {},
): Promise<ChangePlan | undefined> {
  const site = siteOf(root, options.buffers);
  const store = new Store(root, options);
  const seen = lastPlan(store);
  if (!seen) return undefined;
  if (options.dryRun) return planOf(seen.operation, stepsToReverse(site, store, seen.operation));
  return store.locked(async (lock) => {
    const last = lastPlan(store);
    if (!last) return undefined;
    const { id, operation } = last;
    const steps = stepsToReverse(site, store, operation);
    await asOwnWrite(root, store, steps, options, async () => {
      await store.update(id, { ...operation, state: 'started' });
      for (const step of steps) await takeStep(site, store, lock, step);
      removeCreatedFolders(site, operation);
      // The files are back even if this fails, and the next undo then finds nothing left of this plan.
      await store.update(id, { ...operation, state: 'undone' }).catch(() => undefined);
    });
    attempt(() => prune(store));
    return planOf(operation, steps);
  });
}

function lastPlan(store: Store): { id: number; operation: Operation } | undefined {
  for (const { id, operation } of store.newestFirst()) {
    // Skipping it would undo an older plan than the user has in mind.
    if (!operation) {
      throw new UserError(message('{0} is damaged. Delete it to undo earlier changes.', store.entryFile(id)));
    }
    if (operation.kind === 'plan' && operation.state !== 'undone') return { id, operation };
  }
  return undefined;
}

function planOf(operation: Operation, steps: Step[]): ChangePlan {
  return {
    title: message('Undo: {0}', operation.title),
    changes: steps.map(changeOf),
    notes: steps.length > 0 ? [] : [message('The files are already as they were before this change.')],
  };
}
