import fs from 'node:fs';
import { message, refusal, UserError, type Message } from '../../core/base/message';
import type { Interruption } from '../../core/base/ports';
import { textAfter, textBefore, type ChangePlan, type FileChange } from '../../core/changes/plan';
import { explainInterruption } from '../../core/project/interruption';
import { pathFrom } from '../files/boundary';
import type { Buffers } from '../files/buffers';
import { encodeText, encodingOf } from '../files/encoding';
import { isStandIn } from '../files/standIns';
import { attempt } from '../files/systemErrors';
import { asOwnWrite } from '../losses/ownWrites';
import { nodeSnapshots } from '../losses/snapshots';
import type { Lock } from '../store/lock';
import type { FileRecord, Operation } from '../store/operation';
import { prune } from '../store/prune';
import { Store } from '../store/store';
import { foldersMadeSoFar, removeEmptiedFolders } from './emptiedFolders';
import { interruptionIn } from './interruption';
import { objectionTo } from './protection/protection';
import { accessFrom } from './protection/readers';
import { removeCreatedFolders, reversalOf } from './reversal';
import { changedMeanwhile, inSafeOrder, takeStep, type Step } from './steps';
import { checkWritable, inspect, missingFolders, sameBytes, siteOf, textOf, type Site } from './target';
import { refuseMovesIntoBuffers } from './unsavedMoves';

export interface WriteOptions {
  buffers?: Buffers;
  /** False keeps the snapshots out of any git directory above the root. */
  git?: boolean;
}

/** The one way in which a project's files are changed. Applies all of the plan, or throws a UserError. */
export async function applyPlan(root: string, plan: ChangePlan, options: WriteOptions = {}): Promise<void> {
  const changes = effectiveChanges(plan);
  if (changes.length === 0) return;
  await applySteps(root, plan.title, (site) => stepsFor(site, changes), options);
}

/** Throws what `applyPlan` would refuse the plan for, and writes nothing. It comes before each preview. */
export async function vetPlan(root: string, plan: ChangePlan, options: WriteOptions = {}): Promise<void> {
  const site = siteOf(root, options.buffers);
  refuseDuring(await nodeSnapshots(root, options.git !== false).interruption(), root, options);
  await checkSteps(site, stepsFor(site, effectiveChanges(plan)));
}

/** `stepsOf` runs with the lock held. `settles` closes the open losses of the files that it writes. */
export async function applySteps(
  root: string,
  title: Message,
  stepsOf: (site: Site) => Step[],
  options: WriteOptions & { settles?: boolean },
): Promise<void> {
  const site = siteOf(root, options.buffers);
  const store = new Store(root, options);
  await store.locked(async (lock) => {
    refuseDuring(interruptionIn(site, store, true), root, options);
    const steps = inSafeOrder(stepsOf(site));
    await checkSteps(site, steps);
    await asOwnWrite(root, store, steps, options, async () => {
      const operation = await snapshot(site, store, title, steps);
      const id = await store.append(operation);
      for (const [taken, step] of steps.entries()) {
        try {
          await takeStep(site, store, lock, step);
        } catch (error) {
          await rollBack(site, store, lock, { ...operation, files: operation.files.slice(0, taken) }, error);
          attempt(() => store.forget(id));
          throw error;
        }
      }
      removeEmptiedFolders(site, steps, options.git === false ? foldersMadeSoFar(store) : undefined);
      // The plan is in place and can be undone even if this bookkeeping fails.
      await store.update(id, { ...operation, state: 'done' }).catch(() => undefined);
    });
    attempt(() => prune(store));
  });
}

/** A new change would bury an interrupted one, which undo could then no longer take back first. */
function refuseDuring(interruption: Interruption | undefined, root: string, { git }: WriteOptions): void {
  if (interruption) throw refusal(explainInterruption(interruption, git === false ? root : undefined));
}

export function effectiveChanges(plan: ChangePlan): FileChange[] {
  return plan.changes.filter((change) => textBefore(change) !== textAfter(change));
}

function stepsFor(site: Site, changes: FileChange[]): Step[] {
  const isDone = (change: FileChange): boolean =>
    change.kind === 'delete' && !!change.mayBeGone && !inspect(site, change.path).disk;
  return withoutAliases(changes.filter((change) => !isDone(change)).map((change) => stepFor(site, change)));
}

function stepFor(site: Site, change: FileChange): Step {
  const target = inspect(site, change.path);
  if (change.kind === 'create') {
    if (target.disk) throw refusal(message('{0} already exists, and is never overwritten.', change.path));
  } else if (textOf(target) !== change.expected) {
    throw changedMeanwhile(target);
  }
  checkWritable(target, change.kind === 'delete');
  const text = textAfter(change);
  const sources = change.kind === 'delete' ? [] : (change.movedFrom ?? []).map((path) => inspect(site, path));
  const access = accessFrom(
    sources.map(({ real }) => real),
    target.real,
  );
  const encoding = encodingOf(target.bytes ?? sources[0]?.bytes);
  return {
    target,
    after: text === undefined ? undefined : encodeText(text, encoding),
    edits: change.kind === 'edit' ? change.edits : [],
    mode: change.kind === 'create' && change.executable ? 0o755 : access?.mode,
    owner: access,
    sources,
  };
}

async function checkSteps(site: Site, steps: Step[]): Promise<void> {
  refuseMovesIntoBuffers(steps);
  // A sound stand-in has been followed, unless it is to be deleted.
  const standIn = steps.find(({ target, after }) => isStandIn(after ? target.real : target.entry));
  if (standIn)
    throw refusal(
      message(
        'Git keeps {0} as a link, though it is a text file here, and this change would break that link. If text was put into it, move that to the file that it linked to, and run "git restore {0}".',
        standIn.target.path,
      ),
    );
  const moves = steps.flatMap(({ target, sources = [] }) =>
    sources.map(({ real }) => ({ source: real, destination: target.real, access: target.disk?.stats })),
  );
  const objection = await objectionTo(site.realRoot, moves);
  if (objection) throw refusal(objection);
}

/** CLAUDE.md is often a link to AGENTS.md, and a plan may make the same edit in both. */
function withoutAliases(steps: Step[]): Step[] {
  const byFile = new Map<string, Step>();
  for (const step of steps) {
    const file = identityOf(step);
    const twin = byFile.get(file);
    if (!twin) byFile.set(file, step);
    else if (!sameBytes(twin.after, step.after)) {
      throw refusal(
        message(
          '{0} and {1} are one file, which cannot take both changes.',
          twin.target.path,
          step.target.path,
        ),
      );
    }
  }
  return [...byFile.values()];
}

function identityOf({ target, after }: Step): string {
  if (!after) return target.entry;
  if (!target.disk || target.disk.stats.nlink === 1) return target.real;
  const { dev, ino } = fs.statSync(target.real, { bigint: true });
  return `${dev}:${ino}`;
}

async function snapshot(site: Site, store: Store, title: Message, steps: Step[]): Promise<Operation> {
  const files: FileRecord[] = [];
  for (const { target, after } of steps) {
    const { bytes, disk, unsaved, entry } = target;
    files.push({
      path: target.path,
      before: bytes ? await store.save(bytes) : null,
      after: after ? await store.save(after) : null,
      mode: disk && disk.stats.mode & 0o7777,
      link: !after && fs.lstatSync(entry).isSymbolicLink() ? fs.readlinkSync(entry) : undefined,
      underBuffer: unsaved && disk && (await store.save(disk.bytes)),
    });
  }
  const created = new Set(steps.flatMap(({ target }) => missingFolders(target.real)));
  const folders = [...created].map((folder) => pathFrom(site.realRoot, folder));
  return { kind: 'plan', time: new Date().toISOString(), title, state: 'started', files, folders };
}

async function rollBack(
  site: Site,
  store: Store,
  lock: Lock,
  taken: Operation,
  cause: unknown,
): Promise<void> {
  try {
    lock.renew();
    const { steps, notes } = reversalOf(site, store, taken);
    if (notes[0]) throw refusal(notes[0]);
    for (const step of steps) await takeStep(site, store, lock, step);
    removeCreatedFolders(site, taken);
  } catch {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new UserError(message('{0} Part of the change may be in place; undo takes it back.', reason));
  }
}
