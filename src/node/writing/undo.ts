import { message, refusal, UserError } from '../../core/base/message';
import type { ChangePlan } from '../../core/changes/plan';
import { attempt } from '../files/systemErrors';
import { asOwnWrite } from '../losses/ownWrites';
import type { Operation } from '../store/operation';
import { prune } from '../store/prune';
import { Store } from '../store/store';
import { removeCreatedFolders, reversalOf, type Reversal } from './reversal';
import { changeOf, takeStep } from './steps';
import { siteOf } from './target';
import type { WriteOptions } from './writer';

export interface Undoing extends ChangePlan {
  /** Tells the plan that is taken back from any other. */
  entry: string;
}

interface UndoOptions extends WriteOptions {
  dryRun?: boolean;
  /** The `entry` that the user was shown. Any other is refused. */
  expected?: string;
}

interface LastPlan {
  id: number;
  operation: Operation;
}

/** Takes back the newest plan that is not yet undone, and says what that took. Undefined when there is none. */
export async function undoLast(root: string, options: UndoOptions = {}): Promise<Undoing | undefined> {
  const site = siteOf(root, options.buffers);
  const store = new Store(root, options);
  const seen = expectedPlan(store, options);
  if (!seen) return undefined;
  if (options.dryRun) return planOf(seen, reversalOf(site, store, seen.operation));
  return store.locked(async (lock) => {
    const last = expectedPlan(store, options);
    if (!last) return undefined;
    const { id, operation } = last;
    const { steps, notes } = reversalOf(site, store, operation);
    await asOwnWrite(root, store, steps, options, async () => {
      await store.update(id, { ...operation, state: 'started' });
      for (const step of steps) await takeStep(site, store, lock, step);
      removeCreatedFolders(site, operation);
      // The files are back even if this fails, and the next undo then finds nothing left of this plan.
      await store
        .update(id, { ...operation, state: 'undone', undoneAt: new Date().toISOString() })
        .catch(() => undefined);
    });
    attempt(() => prune(store));
    return planOf(last, { steps, notes });
  });
}

/** A store that cannot be read may hold one, and the undo then says what is wrong with it. */
export function hasChangeToUndo(root: string): boolean {
  try {
    return lastPlan(new Store(root)) !== undefined;
  } catch {
    return true;
  }
}

/** A number comes round again after a purge. */
const entryOf = ({ id, operation }: LastPlan): string => `${id} ${operation.time}`;

function expectedPlan(store: Store, { expected }: UndoOptions): LastPlan | undefined {
  const last = lastPlan(store);
  if (expected === undefined || (last && entryOf(last) === expected)) return last;
  throw refusal(message('The change that was shown is no longer the last one, so nothing was undone.'));
}

function lastPlan(store: Store): LastPlan | undefined {
  for (const { id, operation } of store.newestFirst()) {
    // Skipping it would undo an older plan than the user has in mind.
    if (!operation) {
      throw new UserError(message('{0} is damaged. Delete it to undo earlier changes.', store.entryFile(id)));
    }
    if (operation.kind === 'plan' && operation.state !== 'undone') return { id, operation };
  }
  return undefined;
}

function planOf(last: LastPlan, { steps, notes }: Reversal): Undoing {
  return {
    entry: entryOf(last),
    title: message('Undo: {0}', last.operation.title),
    changes: steps.map(changeOf),
    notes:
      steps.length + notes.length > 0
        ? notes
        : [message('The files are already as they were before this change.')],
  };
}
