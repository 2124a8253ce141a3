import fs from 'node:fs';
import path from 'node:path';
import { message, UserError } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import { entryAt, realRootOf } from '../files/boundary';
import { attempt, codeOf } from '../files/systemErrors';
import { locateStore } from './location';
import { acquireLock, type Lock } from './lock';
import { parseOperation, type Operation } from './operation';
import { Staging } from './staging';

const FORMAT_VERSION = 1;
const OWNER_ONLY = { mode: 0o600 };

export interface JournalEntry {
  id: number;
  text: string;
  /** Absent when the entry is damaged. */
  operation?: Operation;
}

/** One project's snapshots, as docs/stored-formats.md describes them. Change it only inside `locked`. */
export class Store {
  readonly folder: string;
  readonly inGit: boolean;
  readonly objects: string;
  readonly staging: Staging;
  private readonly journal: string;
  private readonly formatFile: string;

  /** Creates nothing. */
  constructor(root: string, { git = true }: { git?: boolean } = {}) {
    ({ folder: this.folder, inGit: this.inGit } = locateStore(realRootOf(root), git));
    this.objects = path.join(this.folder, 'objects');
    this.journal = path.join(this.folder, 'journal');
    this.formatFile = path.join(this.folder, 'format.json');
    this.staging = new Staging(this.folder);
    this.checkFormat();
  }

  /** A system error that `work` lets through is reported as the store's. */
  async locked<T>(work: (lock: Lock) => Promise<T>): Promise<T> {
    let lock: Lock | undefined;
    try {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      lock = await acquireLock(this.folder);
      await this.prepare();
      return await work(lock);
    } catch (error) {
      const code = codeOf(error);
      if (code === undefined) throw error;
      throw new UserError(
        message('Nothing was changed, because no snapshot can be kept in {0} ({1}).', this.folder, code),
      );
    } finally {
      lock?.release();
    }
  }

  /** Returns the name under which `load` finds the bytes. */
  async save(bytes: Buffer): Promise<string> {
    const hash = sha256Of(bytes);
    if (!this.load(hash)) await this.staging.write(path.join(this.objects, hash), bytes, OWNER_ONLY);
    return hash;
  }

  /** Undefined when the copy is gone or damaged. */
  load(hash: string): Buffer | undefined {
    const bytes = attempt(() => fs.readFileSync(path.join(this.objects, hash)));
    return bytes && sha256Of(bytes) === hash ? bytes : undefined;
  }

  *newestFirst(): Generator<JournalEntry> {
    for (const id of this.ids()) {
      // Without the lock, another writer may have pruned it by now.
      if (!entryAt(this.entryFile(id))) continue;
      const text = fs.readFileSync(this.entryFile(id), 'utf8');
      yield { id, text, operation: parseOperation(text) };
    }
  }

  async append(operation: Operation): Promise<number> {
    const id = (this.ids()[0] ?? 0) + 1;
    await this.update(id, operation);
    return id;
  }

  update(id: number, operation: Operation): Promise<void> {
    return this.staging.write(this.entryFile(id), `${JSON.stringify(operation)}\n`, OWNER_ONLY);
  }

  forget(id: number): void {
    fs.unlinkSync(this.entryFile(id));
  }

  entryFile(id: number): string {
    return path.join(this.journal, `${String(id).padStart(8, '0')}.json`);
  }

  private ids(): number[] {
    const names = entryAt(this.journal) ? fs.readdirSync(this.journal) : [];
    const ids = names.filter((name) => /^\d{8,}\.json$/.test(name)).map((name) => Number.parseInt(name, 10));
    return ids.sort((a, b) => b - a);
  }

  private async prepare(): Promise<void> {
    this.checkFormat();
    this.staging.removeLeftovers();
    if (!entryAt(this.formatFile)) {
      await this.staging.write(
        this.formatFile,
        `${JSON.stringify({ version: FORMAT_VERSION })}\n`,
        OWNER_ONLY,
      );
    }
    for (const folder of [this.objects, this.journal]) {
      // Pruning deletes in these folders, so a link must not stand in for one.
      if (!entryAt(folder)?.isDirectory()) fs.mkdirSync(folder, { mode: 0o700 });
    }
  }

  private checkFormat(): void {
    if (!entryAt(this.formatFile)) return;
    const text = attempt(() => fs.readFileSync(this.formatFile, 'utf8')) ?? '';
    const version = Number(/"version"\s*:\s*(\d+)/.exec(text)?.[1]);
    if (version === FORMAT_VERSION) return;
    throw new UserError(
      version > FORMAT_VERSION
        ? message(
            'A newer Memory Bank Keeper wrote the snapshots in {0}. Upgrade this one to change files here.',
            this.folder,
          )
        : message('The snapshots in {0} are damaged. Move that folder away to start afresh.', this.folder),
    );
  }
}
