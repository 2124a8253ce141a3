import { message, type Message } from '../base/message';
import { baseName, folderOf, foldersAbove, isInside } from '../base/paths';
import type { Entry, EntryKind, FileContent, Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { changeBetween, editsBetween } from './editsBetween';
import type { Changes, FileChange } from './plan';

interface Pending {
  /** Undefined where there is no file. */
  before?: string;
  after?: string;
  executable?: boolean;
}

export interface Skipped {
  path: string;
  /** `foreign` is a file of that name that we did not write. */
  cause: 'edited' | 'foreign' | 'other';
  note: Message;
}

/** The files as they would be after some writes. A plan made in steps reads its own earlier steps here. */
export class Draft implements Files {
  private readonly pending = new Map<string, Pending>();
  private readonly notes = new Map<string, Message>();

  /** For each file of ours that someone has edited: the change that a fresh one would be. */
  readonly withheld: FileChange[] = [];

  /** Each place where text of ours could not be refreshed, and why. */
  readonly skipped: Skipped[] = [];

  /** The files whose generated text is now as this release writes it. */
  readonly refreshed = new Set<string>();

  constructor(private readonly files: Files) {}

  readonly realPath = (path: string): string => this.files.realPath?.(path) ?? path;

  async read(path: string): Promise<FileContent> {
    const pending = this.pending.get(this.realPath(path));
    if (!pending) return this.files.read(path);
    if (pending.after === undefined) return { kind: 'missing' };
    // A file keeps its encoding when it is written.
    const saved = await this.files.read(path);
    return { ...(saved.kind === 'text' && saved), kind: 'text', text: pending.after };
  }

  async kindOf(path: string): Promise<EntryKind | undefined> {
    const real = this.realPath(path);
    const pending = this.pending.get(real);
    if (pending) return pending.after === undefined ? undefined : 'file';
    return this.written().some((file) => isInside(real, file)) ? 'folder' : this.files.kindOf(path);
  }

  async list(folder: string): Promise<Entry[]> {
    const real = this.realPath(folder);
    const entries = new Map((await this.files.list(folder)).map((entry) => [entry.name, entry]));
    for (const [path, { after }] of this.pending)
      if (after === undefined && folderOf(path) === real) entries.delete(baseName(path));
    for (const file of this.written()) {
      const path = [file, ...foldersAbove(file)].find((each) => folderOf(each) === real);
      if (path === undefined || entries.has(baseName(path))) continue;
      entries.set(baseName(path), {
        name: baseName(path),
        kind: path === file ? 'file' : 'folder',
        link: false,
      });
    }
    return [...entries.values()];
  }

  /** Why no file can be written there, if none can. */
  async obstacleTo(path: string): Promise<Message | undefined> {
    for (const folder of foldersAbove(path).reverse()) {
      if ((await this.kindOf(folder)) !== 'folder' && (await this.read(folder)).kind !== 'missing')
        return message('{0} is not a folder inside the project, so nothing is written there.', folder);
    }
    const isUnreadable = (await this.read(path)).kind === 'unreadable';
    return isUnreadable ? message('{0} cannot be read, so it is left alone.', path) : undefined;
  }

  /** Undefined deletes the file. */
  async write(path: string, after: string | undefined, executable?: boolean): Promise<void> {
    const real = this.realPath(path);
    const before = this.pending.has(real) ? this.pending.get(real)?.before : await textIn(this.files, path);
    this.pending.set(real, { before, after, executable });
  }

  note(note: Message): void {
    this.notes.set(JSON.stringify(note), note);
  }

  skip(skipped: Skipped): void {
    this.skipped.push(skipped);
    this.note(skipped.note);
  }

  withhold(path: string, expected: string, fresh: string): void {
    const text = expected.includes('\r\n') ? fresh.replace(/\r?\n/g, '\r\n') : fresh;
    this.withheld.push({ kind: 'edit', path, expected, edits: editsBetween(expected, text) });
  }

  changes(): Changes {
    const changes = [...this.pending].flatMap(([path, { before, after, executable }]) => {
      const change = changeBetween(path, before, after);
      return change?.kind === 'create' ? { ...change, executable } : (change ?? []);
    });
    return { changes, notes: [...this.notes.values()] };
  }

  private written(): string[] {
    return [...this.pending].flatMap(([path, { after }]) => (after === undefined ? [] : [path]));
  }
}
