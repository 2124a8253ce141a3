// The only place where git writes. The user asked for a commit, so their own hooks, filters and signing apply.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { message, refusal } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import { LARGEST_SEARCHED_BYTES } from '../../core/check/fileSecrets';
import { messageAbout } from '../../core/check/rules/secret';
import { changedFilesIn, RAW_DIFF, searchFiles } from '../../core/guard/gitHooks/changedFiles';
import { bankCommitOf, COMMIT_SUBJECT, refusalAt, type BankCommit } from '../../core/upkeep/commit';
import { entryAt, spellingOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';
import { openProject } from '../project';
import type { FileRecord } from '../store/operation';
import { Store } from '../store/store';
import { findGit, nodeGit, withoutRepositoryVariables } from './git';
import { findGitFolders } from './gitFolders';

export function isLinkedWorktree(root: string): boolean {
  const folders = findGitFolders(root);
  return folders !== undefined && folders.own !== folders.common;
}

/** Of a link, git takes where it leads and not what is there. */
function bytesToCommit(root: string, path: string): Buffer | undefined {
  const file = spellingOf(root, path);
  const entry = file && entryAt(file);
  if (!entry) return undefined;
  if (entry.isSymbolicLink()) return attempt(() => fs.readlinkSync(file, 'buffer'));
  return entry.isFile() && entry.size <= LARGEST_SEARCHED_BYTES
    ? attempt(() => fs.readFileSync(file))
    : undefined;
}

export const pendingCommit = (root: string, signal?: AbortSignal): Promise<BankCommit> =>
  bankCommitOf(openProject(root, { signal }), (path) => bytesToCommit(root, path));

function gitOn(root: string, args: string[], paths?: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    const options = { cwd: root, env: withoutRepositoryVariables(), windowsHide: true };
    const child = execFile(
      findGit() ?? 'git',
      paths ? [...args, '--pathspec-from-file=-', '--pathspec-file-nul'] : args,
      options,
      (error, stdout, stderr) =>
        error
          ? reject(refusal(message('Git did not commit: {0}', (stderr + stdout).trim() || error.message)))
          : resolve(),
    );
    child.stdin?.on('error', () => undefined).end(paths?.map((path) => `:(literal)${path}`).join('\0'));
  });
}

/** Once the index lets go of these, no command of git's shows them. */
async function keepStaged(root: string, staged: BankCommit['staged']): Promise<void> {
  if (staged.length === 0) return;
  const [store, git] = [new Store(root), nodeGit(root)];
  await store.locked(async () => {
    const files: FileRecord[] = [];
    for (const { path, blob } of staged) {
      const bytes = await git.run(['cat-file', 'blob', blob]);
      if (bytes) files.push({ path, before: null, after: await store.save(bytes) });
    }
    const [time, title] = [new Date().toISOString(), message('Staged in git')];
    await store.append({ kind: 'seen', time, title, state: 'done', files, folders: [] });
  });
}

/** The question may have been open for a long time. */
function refuseChanged(root: string, { changes }: BankCommit): void {
  for (const { path, searched } of changes) {
    const bytes = bytesToCommit(root, path);
    if (searched ? bytes && sha256Of(bytes) === searched : !entryAt(spellingOf(root, path) ?? root)) continue;
    throw refusal(message('Nothing was committed. {0} has changed since it was checked.', path));
  }
}

/** A git hook or an agent may have written to a file in the last moment, so the commit itself is searched too. */
async function takeBackIfSecret(root: string, paths: string[]): Promise<void> {
  const git = nodeGit(root);
  const log = await git.run(['log', '-1', '--root', '--relative', '--format=%H %P%x01', ...RAW_DIFF]);
  const [ids = '', raw = ''] = log?.toString().split('\x01') ?? [];
  const files = changedFilesIn(raw).filter(({ path }) => paths.some((own) => own.normalize() === path));
  const found = (await searchFiles(git, files)).find(({ secrets }) => secrets.length > 0);
  const [secret] = found?.secrets ?? [];
  if (!found || !secret) return;
  const [commit = '', parent] = ids.split(' ');
  await gitOn(root, ['update-ref', ...(parent ? ['HEAD', parent] : ['-d', 'HEAD']), commit]);
  await gitOn(root, ['reset', '--quiet'], paths);
  throw refusalAt(found.path, secret.line, messageAbout(secret));
}

/** Whatever else is staged stays staged. */
export async function commitBank(root: string, pending: BankCommit): Promise<void> {
  await keepStaged(root, pending.staged);
  // Project paths are composed, while git wants each name as the disk spells it.
  const listed = await nodeGit(root).run(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const spellings = new Map(
    listed
      ?.toString()
      .split('\0')
      .map((name) => [name.normalize(), name]),
  );
  const spelt = (path: string): string => spellings.get(path) ?? path;
  const untracked = pending.untracked.map(spelt);
  const paths = pending.changes.map(({ path }) => spelt(path));
  refuseChanged(root, pending);
  if (untracked.length > 0) await gitOn(root, ['add', '--intent-to-add'], untracked);
  try {
    await gitOn(root, ['commit', '--quiet', '--only', '--message', COMMIT_SUBJECT], paths);
  } catch (error) {
    if (untracked.length > 0)
      await gitOn(root, ['rm', '--quiet', '--cached'], untracked).catch(() => undefined);
    throw error;
  }
  await takeBackIfSecret(root, paths);
}
