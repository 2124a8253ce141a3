// What a check saw of the world, in a form that can be compared with the world later.
import fs from 'node:fs';
import type { GitCall, Workspace } from '../../core/base/ports';
import { sha256Of } from '../../core/base/sha256';
import { entryAt, realPathOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';

/** The calls on the ports that are cheap enough to make again. */
export const QUESTIONS = {
  list: ({ files }: Workspace, folder: string) => files.list(folder),
  kindOf: ({ files }: Workspace, file: string) => files.kindOf(file),
  realPath: ({ files }: Workspace, file: string) => files.realPath?.(file),
  git: ({ git }: Workspace, call: string) => git?.run(...(JSON.parse(call) as GitCall)),
  watches: ({ snapshots }: Workspace) => snapshots?.watches(),
  textOf: ({ snapshots }: Workspace, id: string) => snapshots?.textOf(id),
  lastSnapshot: ({ snapshots }: Workspace) => snapshots?.lastSnapshot(),
  isMerging: ({ snapshots }: Workspace) => snapshots?.isMerging(),
  interruption: ({ snapshots }: Workspace) => snapshots?.interruption(),
};

export type Question = keyof typeof QUESTIONS;

export interface Observations {
  answers: [question: Question, subject: string, digest: string][];
  /** The files whose content mattered, and one digest of all their stamps. */
  files: string[];
  stamps: string;
}

export function digestOf(value: unknown): string {
  const plain: unknown = value instanceof Map ? [...value] : value;
  return sha256Of(Buffer.isBuffer(plain) ? plain : (JSON.stringify(plain) ?? ''));
}

export interface Stamp {
  /** Differs after any write: no program can set a file's change time back. */
  id: string;
  changedMs: number;
}

export function fileStampOf(file: string): Stamp {
  const own = entryAt(file);
  const isLink = own?.isSymbolicLink();
  const stats = isLink ? attempt(() => fs.statSync(file)) : own;
  const id = stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  // FAT keeps no change time. A date in the future, as from an archive, tells nothing.
  const written = stats && stats.mtimeMs < Date.now() + 2000 ? stats.mtimeMs : 0;
  return { id: isLink ? `${realPathOf(file)} ${id}` : id, changedMs: Math.max(stats?.ctimeMs ?? 0, written) };
}

export async function stillHolds(
  { answers, files, stamps }: Observations,
  workspace: Workspace,
): Promise<boolean> {
  // Git works while the files are looked at.
  const asked = answers.map(
    async ([question, subject, digest]) => digestOf(await QUESTIONS[question](workspace, subject)) === digest,
  );
  const areUntouched = digestOf(files.map((file) => fileStampOf(file).id)) === stamps;
  return (await Promise.all(asked)).every(Boolean) && areUntouched;
}
