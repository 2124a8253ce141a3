// What a check saw of the world, in a form that can be compared with the world later.
import type { GitCall, Workspace } from '../../core/base/ports';
import { sha256Of } from '../../core/base/sha256';
import { fileStampOf } from '../files/stamps';

/** The calls on the ports that are cheap enough to make again. */
const QUESTIONS = {
  list: ({ files }: Workspace, folder: string) => files.list(folder),
  kindOf: ({ files }: Workspace, file: string) => files.kindOf(file),
  realPath: ({ files }: Workspace, file: string) => files.realPath?.(file),
  userRead: ({ userFiles }: Workspace, file: string) => userFiles?.read(file),
  userList: ({ userFiles }: Workspace, folder: string) => userFiles?.list(folder),
  userKindOf: ({ userFiles }: Workspace, file: string) => userFiles?.kindOf(file),
  git: ({ git }: Workspace, call: string) => git?.run(...(JSON.parse(call) as GitCall)),
  localLedger: ({ localLedger }: Workspace) => localLedger?.(),
  bankInMainWorktree: ({ bankInMainWorktree }: Workspace) => bankInMainWorktree?.(),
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

export async function stillHolds(
  { answers, files, stamps }: Observations,
  workspace: Workspace,
): Promise<boolean> {
  // Git works while the files are looked at.
  const asked = answers.map(
    async ([question, subject, digest]) => digestOf(await QUESTIONS[question](workspace, subject)) === digest,
  );
  const areUntouched = digestOf(files.map((file) => fileStampOf(file).id)) === stamps;
  return areUntouched && (await Promise.all(asked)).every(Boolean);
}
