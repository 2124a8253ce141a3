import fs from 'node:fs';
import path from 'node:path';
import type { TextEdit } from '../../core/base/edits';
import { message, refusal, UserError } from '../../core/base/message';
import type { FileChange } from '../../core/changes/plan';
import { decodeText } from '../files/encoding';
import { codeOf } from '../files/systemErrors';
import type { Lock } from '../store/lock';
import { whenNotBusy, type Placement } from '../store/staging';
import type { Store } from '../store/store';
import { needsWriteInPlace, writeInPlace } from './inPlace';
import { inspect, sameBytes, textOf, type Site, type Target } from './target';

/** One checked write. */
export interface Step {
  target: Target;
  /** Absent for a deletion. */
  after?: Buffer;
  /** The same change, for an unsaved buffer. */
  edits: TextEdit[];
  /** For a file that is not there: a new program, or a deleted file or symbolic link that comes back. */
  mode?: number;
  link?: string;
  /** For a new file. */
  owner?: Placement['owner'];
  /** The files whose text arrives here. */
  sources?: Target[];
}

/** Text that moves reaches its destination before it leaves its source, so a kill leaves it twice at worst. */
export function inSafeOrder(steps: Step[]): Step[] {
  const rank = ({ target, after, edits }: Step): number => {
    if (!target.bytes) return 0;
    if (!after) return 3;
    return edits.every((edit) => edit.start === edit.end) ? 1 : 2;
  };
  const growth = ({ target, after }: Step): number =>
    target.bytes && after ? after.length - target.bytes.length : 0;
  return steps.toSorted((a, b) => rank(a) - rank(b) || growth(b) - growth(a));
}

export async function takeStep(site: Site, store: Store, lock: Lock, step: Step): Promise<void> {
  const { target } = step;
  // Agents and editors write without our lock, so look once more at the last moment.
  const confirm = (): void => {
    lock.renew();
    const now = inspect(site, target.path);
    if (
      now.real !== target.real ||
      now.unsaved?.file !== target.unsaved?.file ||
      !sameBytes(now.bytes, target.bytes)
    ) {
      throw changedMeanwhile(target);
    }
  };
  try {
    confirm();
    if (target.unsaved) await editBuffer(site, target.unsaved.file, step);
    else await changeDisk(store, step, confirm);
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    if (code === 'EEXIST') throw changedMeanwhile(target);
    throw new UserError(message('{0} could not be written ({1}).', target.path, code));
  }
}

/** The step as a front end shows it. */
export function changeOf({ target, after, edits }: Step): FileChange {
  const { path } = target;
  const expected = textOf(target) ?? '';
  if (!after) return { kind: 'delete', path, expected };
  return target.bytes
    ? { kind: 'edit', path, expected, edits }
    : { kind: 'create', path, text: decodeText(after) ?? '' };
}

export function changedMeanwhile(target: Target): UserError {
  return refusal(message('{0} has changed since it was read. Run the command again.', target.path));
}

async function editBuffer(site: Site, file: string, { target, edits }: Step): Promise<void> {
  try {
    await site.buffers?.edit(file, edits);
  } catch {
    throw refusal(message('The editor did not accept the change to {0}.', target.path));
  }
}

async function changeDisk(store: Store, step: Step, confirm: () => void): Promise<void> {
  const { entry, real, disk } = step.target;
  const { after, mode, link, owner } = step;
  if (!after) {
    return whenNotBusy(() => {
      confirm();
      fs.unlinkSync(entry);
    });
  }
  const write = (placement: Placement): Promise<void> =>
    store.inGit
      ? store.staging.write(real, after, placement)
      : store.staging.writeBeside(real, after, placement);
  if (!disk) {
    fs.mkdirSync(path.dirname(real), { recursive: true });
    return link === undefined
      ? write({ mode, owner, inherits: owner !== undefined, onlyIfAbsent: true, confirm })
      : fs.symlinkSync(link, entry);
  }
  if (needsWriteInPlace(disk.stats)) return writeInPlace(real, disk.bytes, after);
  return write({ mode: disk.stats.mode & 0o7777, owner: disk.stats, keepsOriginal: true, confirm });
}
