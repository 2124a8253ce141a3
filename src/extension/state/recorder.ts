import { setTimeout as pause } from 'node:timers/promises';
import { workspace, type Disposable } from 'vscode';
import { isInside } from '../../core/base/paths';
import { recordVersions, type EditStart } from '../../node/losses/keptVersions';

/** Long enough for a writer to fill a file that it has just emptied. */
const AFTER_WRITE_MS = 150;
/** A save or deletion that the editor announced and never finished has failed. */
const LONGEST_GESTURE_MS = 10_000;
/** The editor stops asking an extension that keeps a save waiting. */
const LONGEST_DELAY_MS = 500;

export interface Author {
  byUser?: boolean;
  /** Of an edit that was saved in the editor, but not typed. */
  start?: EditStart;
}

/**
 * Snapshots one project's bank files, one batch at a time. Whoever records a change first decides whose it was,
 * so files that the user is changing are left to `userChanged`.
 */
export class Recorder implements Disposable {
  private hasFailed = false;
  /** The files of the last check. */
  private known = new Set<string>();
  private readonly gestures = new Map<string, { time: number }>();
  private work = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly root: string,
    /** Told why a snapshot could not be taken, and `undefined` once one is taken again. */
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Whether the path is a bank file, or a folder that holds one. */
  guards(path: string): boolean {
    return this.filesAt(path).length > 0;
  }

  /** Files that are no longer among `files` are recorded once more, since their going counts too. */
  recordAll(files: string[] = [...this.known]): void {
    const all = [...new Set([...this.known, ...files])];
    this.known = new Set([...files, ...all.filter((file) => this.isInUsersHands(file))]);
    this.record({}, () => all.filter((file) => !this.isInUsersHands(file)));
  }

  /** Sooner than the next check, which a busy build can put off for seconds. */
  written(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.recordAll(), AFTER_WRITE_MS);
  }

  /** Resolves when the editor may go ahead: what is about to be replaced has its snapshot. */
  async userWillChange(path: string): Promise<void> {
    const files = this.filesAt(path);
    if (files.length === 0) return;
    const free = files.filter((file) => !this.isInUsersHands(file));
    for (const file of files) this.gestures.set(file, { time: Date.now() });
    let isLate = false;
    this.record({}, () => (isLate ? [] : free));
    await Promise.race([this.work, pause(LONGEST_DELAY_MS)]);
    isLate = true;
  }

  userChanged(path: string, author: Author): void {
    const files = this.filesAt(path);
    const finished = new Set(files.map((file) => this.gestures.get(file)));
    this.record(author, () => {
      // With auto-save, the next save may have begun by now.
      for (const file of files) if (finished.has(this.gestures.get(file))) this.gestures.delete(file);
      return files;
    });
  }

  settled(): Promise<void> {
    return this.work;
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private filesAt(path: string): string[] {
    return [...this.known].filter((file) => isInside(path, file));
  }

  private isInUsersHands(file: string): boolean {
    return Date.now() - (this.gestures.get(file)?.time ?? 0) < LONGEST_GESTURE_MS;
  }

  /** `filesThen` is asked when the batch's turn has come. */
  private record(author: Author, filesThen: () => string[]): void {
    if (!workspace.isTrusted) return;
    this.work = this.work.then(async () => {
      const files = filesThen();
      if (files.length === 0) return;
      try {
        await recordVersions(this.root, files, author);
        if (this.hasFailed) this.onFailure(undefined);
        this.hasFailed = false;
      } catch (error) {
        this.hasFailed = true;
        this.onFailure(error);
      }
    });
  }
}
