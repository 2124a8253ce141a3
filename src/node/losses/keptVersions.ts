import path from 'node:path';
import { message, UserError, withRemedy } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import { textBefore, type ChangePlan } from '../../core/changes/plan';
import { isSameText } from '../../core/losses/commits';
import { lossesOf } from '../../core/losses/losses';
import { refuseIfInterrupted } from '../../core/project/interruption';
import { entryAt } from '../files/boundary';
import { decodeText } from '../files/encoding';
import { attempt } from '../files/systemErrors';
import { openProject } from '../project';
import { prune } from '../store/prune';
import { Store } from '../store/store';
import { stepBackTo } from '../writing/reversal';
import { changedMeanwhile, changeOf, type Step } from '../writing/steps';
import { inspect, sameBytes, siteOf, type Site, type Target } from '../writing/target';
import { applySteps, type WriteOptions } from '../writing/writer';
import { readSaved } from './snapshots';
import { takeSnapshots, type EditStart, type Occasion } from './takeSnapshots';
import {
  bytesOfVersion,
  committedVersions,
  newestFirst,
  restoring,
  storedVersions,
  type Version,
} from './versions';
import { readMark, readWatches } from './watches';

export type { EditStart, Version };

async function lockAndSnapshot(root: string, occasion: Occasion): Promise<void> {
  const store = new Store(root);
  await store.locked(async () => {
    await takeSnapshots(root, store, openProject(root), occasion);
    attempt(() => prune(store));
  });
}

/**
 * Snapshots these bank files as they are on disk, and any that has no snapshot yet. When none has changed it takes
 * no lock and starts no process. `byUser` says that the user typed or chose the change, so it is no loss.
 * `start` says that the editor saved an edit which they did not type.
 */
export async function recordVersions(
  root: string,
  paths: string[],
  { byUser, start }: { byUser?: boolean; start?: EditStart } = {},
): Promise<void> {
  const store = new Store(root);
  const watches = attempt(() => readWatches(store));
  const hasChanged = (file: string): boolean => {
    const watch = watches?.get(file);
    const now = readSaved(root, file, watch?.isAttachment && watch.isTooLarge ? 0 : undefined);
    if (now === undefined) return !watch;
    if (now) return now.id !== watch?.latest || !entryAt(path.join(store.objects, now.id));
    return watch ? watch.latest !== null || watch.isTooLarge === true : byUser === true;
  };
  const only = paths.map((file) => file.normalize()).filter(hasChanged);
  // Without a mark, as after an upgrade, no commit would count as new.
  const needsMark = Boolean(watches?.size) && !attempt(() => readMark(store));
  if (only.length === 0 && !needsMark) return;
  await lockAndSnapshot(root, {
    only,
    choices: new Map(byUser ? only.map((file) => [file, {}]) : []),
    starts: new Map(start ? only.map((file) => [file, start]) : []),
  });
}

/** Newest first. One file's versions include its latest commits. */
export async function versionsOf(root: string, file?: string): Promise<Version[]> {
  const stored = storedVersions(new Store(root));
  if (file === undefined) return stored;
  const committed = await committedVersions(root, file);
  return newestFirst([...stored.filter((version) => version.path === file), ...committed]);
}

export async function textOfVersion(root: string, file: string, id: string): Promise<string> {
  const bytes = await bytesOfVersion(root, file, id);
  return decodeText(bytes) ?? bytes.toString();
}

/** Whether the file's last change was a restore, whose previous version is the one that the user wanted rid of. */
function isAsRestored(store: Store, file: string, bytes: Buffer | undefined): boolean {
  for (const { operation } of store.newestFirst()) {
    const record = operation?.state === 'done' && operation.files.find(({ path }) => path === file);
    if (record)
      return (
        operation.title.template === restoring(file).template && record.after === (bytes && sha256Of(bytes))
      );
  }
  return false;
}

/** The copy before the file's open loss, or else the newest version that differs from the file. None after a restore. */
async function defaultVersion(root: string, { path: file, bytes }: Target): Promise<string | undefined> {
  const loss = (await lossesOf(openProject(root))).find((loss) => loss.path === file);
  if (loss) return loss.id;
  if (isAsRestored(new Store(root), file, bytes)) return undefined;
  // Git may hold the same text with other line endings.
  const saved = readSaved(root, file)?.bytes;
  const now = saved && (decodeText(saved) ?? saved.toString());
  for (const { id } of await versionsOf(root, file))
    if (!isSameText(await textOfVersion(root, file, id), now)) return id;
  throw new UserError(message('There is no earlier version of {0}.', file));
}

/**
 * Gives the file the exact bytes of a version and closes its loss, as a plan that `undo` takes back.
 * `shown` is the dry run that the user agreed to; a file that has changed since is refused.
 */
export async function restoreVersion(
  root: string,
  file: string,
  id?: string,
  options: Pick<WriteOptions, 'buffers'> & { dryRun?: boolean; shown?: ChangePlan } = {},
): Promise<ChangePlan> {
  await refuseIfInterrupted(openProject(root));
  const site = siteOf(root, options.buffers);
  const seen = inspect(site, file);
  const title = restoring(file);
  const wanted = id ?? (await defaultVersion(root, seen));
  if (wanted === undefined) {
    const note = withRemedy(
      message('{0} is restored already.', file),
      { job: 'undo', advice: '"mb undo" takes that back.' },
      { job: 'history', advice: '"mb history" lists other versions.', file },
    );
    return { title, changes: [], notes: [note] };
  }
  const bytes = await bytesOfVersion(root, file, wanted);
  if (sameBytes(seen.bytes, bytes)) return { title, changes: [], notes: [] };
  const mode = readWatches(new Store(root)).get(file)?.mode;
  let step = stepBackTo(seen, bytes);
  const stepsOf = (locked: Site): Step[] => {
    step = { ...stepBackTo(inspect(locked, file), bytes), mode };
    if (options.shown?.changes.some((change) => textBefore(change) !== textBefore(changeOf(step))))
      throw changedMeanwhile(step.target);
    return [step];
  };
  if (!options.dryRun) await applySteps(root, title, stepsOf, { ...options, settles: true });
  return { title, changes: [changeOf(step)], notes: [] };
}

/** Accepts these files as they are, and returns those that had an open loss. The earlier copies stay in the history. */
export async function keepLosses(root: string, files: string[]): Promise<string[]> {
  const losses = await lossesOf(openProject(root));
  const kept = losses.map(({ path }) => path).filter((file) => files.includes(file));
  const choices = new Map(kept.map((file) => [file, { settles: true }]));
  if (kept.length > 0) await lockAndSnapshot(root, { choices, byPlan: true });
  return kept;
}
