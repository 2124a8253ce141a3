import fs from 'node:fs';
import path from 'node:path';
import type { TextEdit } from '../../core/base/edits';
import { message, refusal, UserError, type Message } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import { isWithin, realPathOf } from '../files/boundary';
import { decodeText } from '../files/encoding';
import { attempt } from '../files/systemErrors';
import type { FileRecord, Operation } from '../store/operation';
import type { Store } from '../store/store';
import { wasTorn } from './inPlace';
import { isHalfDone } from './interruption';
import { filesLeftAsTheyAre, type Versions } from './leftAsItIs';
import { inSafeOrder, type Step } from './steps';
import { checkWritable, inspect, sameBytes, textOf, type Site, type Target } from './target';

export interface Reversal {
  steps: Step[];
  /** Why a file of an interrupted plan stays as it is. */
  notes: Message[];
}

/** What takes an operation back. A file that is already as it was needs no step. */
export function reversalOf(site: Site, store: Store, operation: Operation): Reversal {
  const mustFinish = isHalfDone(site, store, operation);
  const changed: Versions[] = [];
  const untouched: Versions[] = [];
  const written: (Versions & { target: Target; record: FileRecord })[] = [];
  for (const record of operation.files.toReversed()) {
    const target = inspect(site, record.path);
    const [before, after] = [record.before, record.after].map((hash) => copyOf(store, record, hash));
    // Text may be coming back from another file, and would be in neither once the buffer is discarded.
    if (target.unsaved && operation.files.length > 1 && !hasOnDisk(target, record.underBuffer, record.before))
      throw refusal(message('{0} has unsaved changes. Save or close it first.', record.path));
    const isSame = record.underBuffer ? sameInEditor : sameBytes;
    const versions = { path: record.path, before, now: target.bytes };
    const torn = operation.state === 'started' && wasTorn(target, before, after);
    if (isSame(target.bytes, before) || wasDiscarded(site, target, record)) untouched.push(versions);
    else if (torn || isSame(target.bytes, after)) written.push({ ...versions, target, record });
    else if (mustFinish) changed.push(versions);
    else throw refusal(message('{0} has changed since, and undoing would lose that work.', record.path));
  }
  const left = filesLeftAsTheyAre(changed, [...written, ...untouched]);
  const steps = written
    .filter(({ path }) => !left.has(path))
    .map(({ target, before, record }) => ({
      ...stepBackTo(target, before),
      mode: record.mode,
      link: record.link,
    }));
  return { steps: inSafeOrder(steps), notes: [...left.values()] };
}

/** The step that gives a file exactly these bytes, or deletes it. */
export function stepBackTo(target: Target, bytes: Buffer | undefined): Step {
  checkWritable(target, bytes === undefined);
  const edits = [editBetween(textOf(target) ?? '', (bytes && decodeText(bytes)) ?? '')];
  return { target, after: bytes, edits };
}

/** A folder that holds anything stays. */
export function removeCreatedFolders(site: Site, operation: Operation): void {
  const folders = operation.folders.map((folder) => path.resolve(site.realRoot, folder));
  for (const folder of folders.sort((a, b) => b.length - a.length)) {
    const related = isWithin(site.realRoot, folder) || isWithin(folder, site.realRoot);
    if (related && realPathOf(folder) === folder) attempt(() => fs.rmdirSync(folder));
  }
}

function copyOf(store: Store, record: FileRecord, hash: string | null): Buffer | undefined {
  if (hash === null) return undefined;
  const bytes = store.load(hash);
  if (!bytes) throw new UserError(message('The snapshot of {0} is missing or damaged.', record.path));
  return bytes;
}

/** A buffer keeps its own line endings and encoding, whatever is put into it. */
function sameInEditor(a: Buffer | undefined, b: Buffer | undefined): boolean {
  const [one, other] = [a, b].map((bytes) => bytes && decodeText(bytes)?.replace(/\r\n?/g, '\n'));
  return one === undefined ? sameBytes(a, b) : one === other;
}

function hasOnDisk({ disk }: Target, ...hashes: (string | null | undefined)[]): boolean {
  return disk !== undefined && hashes.includes(sha256Of(disk.bytes));
}

/** The edit went to a buffer that was never saved. Only the editor knows whether that is still open. */
function wasDiscarded(site: Site, target: Target, record: FileRecord): boolean {
  if (target.unsaved || record.underBuffer === record.after || !hasOnDisk(target, record.underBuffer))
    return false;
  if (site.buffers) return true;
  throw refusal(
    message('The change to {0} was not saved. Save the file, or undo in the editor.', record.path),
  );
}

/** Spans whole lines, so that it splits neither a CRLF nor a surrogate pair. */
function editBetween(from: string, to: string): TextEdit {
  const old = from.split(/(?<=\n)/);
  const wanted = to.split(/(?<=\n)/);
  const shared = Math.min(old.length, wanted.length);
  let head = 0;
  let tail = 0;
  while (head < shared && old[head] === wanted[head]) head += 1;
  while (head + tail < shared && old.at(-1 - tail) === wanted.at(-1 - tail)) tail += 1;
  return {
    start: old.slice(0, head).join('').length,
    end: old.slice(0, old.length - tail).join('').length,
    text: wanted.slice(head, wanted.length - tail).join(''),
  };
}
