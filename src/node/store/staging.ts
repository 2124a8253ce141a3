import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { entryAt } from '../files/boundary';
import { attempt, codeOf } from '../files/systemErrors';
import { overwrite } from '../writing/inPlace';
import { inAnotherGroup } from '../writing/protection/readers';

const DRAFT_SUFFIX = '.memory-bank-draft';
/** After a draft's name: a second name for the file that it replaces. */
const ORIGINAL = '-original';

// On Windows a virus scanner or an indexer that has the file open makes a rename fail for a moment.
const BUSY = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

export interface Placement {
  /** Without it, the umask decides. */
  mode?: number;
  owner?: { uid: number; gid: number };
  /** Fail with EEXIST instead of replacing a file. */
  onlyIfAbsent?: boolean;
  /** Keep the file that is there, with its access control list and extended attributes, and change only its bytes. */
  keepsOriginal?: boolean;
  /** The new file must get the access control list that its own folder hands down. */
  inherits?: boolean;
  /** Runs at the last moment, and throws to call the write off. */
  confirm?: () => void;
}

/** Whole-or-absent writes: a draft is finished elsewhere and then moved into place. Needs the store's lock. */
export class Staging {
  private readonly draft: string;
  /** Names the draft that lies beside its target, so that the next writer can remove it after a kill. */
  private readonly reminder: string;

  constructor(storeFolder: string) {
    this.draft = path.join(storeFolder, `draft-${process.pid}`);
    this.reminder = path.join(storeFolder, 'draft-elsewhere');
  }

  removeLeftovers(): void {
    const elsewhere = attempt(() => fs.readFileSync(this.reminder, 'utf8'));
    if (elsewhere?.endsWith(DRAFT_SUFFIX)) discard(elsewhere);
    const folder = path.dirname(this.draft);
    for (const name of fs.readdirSync(folder)) {
      if (name.startsWith('draft-')) fs.rmSync(path.join(folder, name), { force: true });
    }
  }

  /** Drafts inside the store, where not even a kill leaves anything for `git status` to show. */
  async write(file: string, bytes: Buffer | string, placement: Placement): Promise<void> {
    try {
      if (placement.inherits) await this.beside(file, (draft) => startElsewhere(draft, this.draft));
      await writeThrough(this.draft, file, bytes, placement);
    } catch (error) {
      if (codeOf(error) !== 'EXDEV') throw error;
      await this.writeBeside(file, bytes, placement);
    }
  }

  /** Drafts in the target's folder, whose volume and inherited permissions it then shares. */
  writeBeside(file: string, bytes: Buffer | string, placement: Placement): Promise<void> {
    return this.beside(file, (draft) => writeThrough(draft, file, bytes, { ...placement, inherits: false }));
  }

  private async beside(file: string, work: (draft: string) => Promise<void>): Promise<void> {
    const draft = path.join(path.dirname(file), `.${process.pid}${DRAFT_SUFFIX}`);
    fs.writeFileSync(this.reminder, draft, { mode: 0o600 });
    try {
      await work(draft);
    } finally {
      discard(draft);
      fs.rmSync(this.reminder, { force: true });
    }
  }
}

function discard(draft: string): void {
  for (const file of [draft, draft + ORIGINAL]) if (entryAt(file)) attempt(() => fs.unlinkSync(file));
}

/** A file keeps what it inherited where it was made. It leaves while still empty, so a kill strands no text there. */
function startElsewhere(birthplace: string, draft: string): Promise<void> {
  fs.writeFileSync(birthplace, '', { mode: 0o600, flag: 'wx' });
  return whenNotBusy(() => fs.renameSync(birthplace, draft));
}

async function writeThrough(
  draft: string,
  file: string,
  bytes: Buffer | string,
  placement: Placement,
): Promise<void> {
  const original = draft + ORIGINAL;
  try {
    writeDraft(draft, bytes, placement);
    // A volume without hard links, such as FAT, has no access control lists either.
    if (placement.keepsOriginal) attempt(() => fs.linkSync(file, original));
    await whenNotBusy(() => {
      placement.confirm?.();
      if (placement.onlyIfAbsent) moveIfAbsent(draft, file);
      else fs.renameSync(draft, file);
    });
    flushFolder(path.dirname(file));
    if (entryAt(original)) attempt(() => bringBack(original, file, Buffer.from(bytes)));
  } finally {
    discard(draft);
  }
}

/**
 * Node cannot copy an access control list. So the original is rewritten while the draft stands in its place,
 * and then returns, unless someone has written meanwhile. The name leads to a whole file throughout.
 */
function bringBack(original: string, file: string, bytes: Buffer): void {
  // With another name, it has been moved or linked meanwhile and is someone else's file.
  if (fs.statSync(original).nlink > 1) return;
  overwrite(original, bytes);
  if (fs.readFileSync(file).equals(bytes)) fs.renameSync(original, file);
}

function writeDraft(draft: string, bytes: Buffer | string, { mode, owner, inherits }: Placement): void {
  const descriptor = fs.openSync(draft, inherits ? 'r+' : 'wx', mode === undefined ? 0o666 : 0o600);
  try {
    fs.writeFileSync(descriptor, bytes);
    // Some file systems have neither owners nor modes.
    // Only root may give a file away, but its group can still be set.
    if (owner) for (const uid of [-1, owner.uid]) attempt(() => fs.fchownSync(descriptor, uid, owner.gid));
    const isRegrouped = owner && owner.gid !== fs.fstatSync(descriptor).gid;
    if (mode !== undefined)
      attempt(() => fs.fchmodSync(descriptor, isRegrouped ? inAnotherGroup(mode) : mode));
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Unlike a rename, a link fails when the name is taken. FAT and some shares have no links. */
function moveIfAbsent(draft: string, file: string): void {
  try {
    fs.linkSync(draft, file);
  } catch (error) {
    if (entryAt(file)) throw error;
    fs.renameSync(draft, file);
  }
}

/** Keeps the order of writes through a power cut. Windows cannot open a folder. */
function flushFolder(folder: string): void {
  const descriptor = attempt(() => fs.openSync(folder, 'r'));
  if (descriptor === undefined) return;
  attempt(() => fs.fsyncSync(descriptor));
  fs.closeSync(descriptor);
}

export async function whenNotBusy(action: () => void): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return action();
    } catch (error) {
      if (!BUSY.has(codeOf(error) ?? '')) throw error;
      await sleep(delay);
    }
  }
  action();
}
