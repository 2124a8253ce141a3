import { noBankError } from '../bank/absence';
import { isBankFolderName } from '../bank/layouts';
import { isMarkFile } from '../bank/reviewMarks';
import { message, refusal, UserError, type Message } from '../base/message';
import { baseName, isInside } from '../base/paths';
import { findSecrets } from '../base/secrets/secrets';
import { sha256Of } from '../base/sha256';
import { textIn } from '../base/textIn';
import { checkProject } from '../check/check';
import { secretsInFile } from '../check/fileSecrets';
import type { Finding } from '../check/finding';
import { messageAbout } from '../check/rules/secret';
import { committedText, isSameText } from '../losses/commits';
import { headOf } from '../project/head';
import { refuseIfInterrupted } from '../project/interruption';
import type { Project } from '../project/project';
import { uncommittedPaths } from '../project/uncommitted';
import { refuseWithoutGit } from '../project/withoutGit';
import { ENDING } from '../verdicts/ledger/format';
import { LEDGER } from '../verdicts/places';

export const COMMIT_SUBJECT = 'chore: Update Memory Bank context';

type State = 'added' | 'modified' | 'deleted';

/** What git would take from the disk for a path. Undefined when it is gone, too large or unreadable. */
export type ReadForCommit = (path: string) => Buffer | undefined;

export interface BankCommit {
  /** `searched` is the SHA-256 of the bytes in which no secret was found. A deleted file has none. */
  changes: { path: string; state: State; searched?: string }[];
  /** One for each file that stays out of the commit. */
  leftOut: Message[];
  /** Those of them that git does not know yet. */
  untracked: string[];
  /** Staged versions that are neither committed nor on disk. The commit takes them out of the index. */
  staged: { path: string; blob: string }[];
  /** Text that would leave the bank with this commit. */
  losses: Finding[];
}

/** Undefined where only the staged version differs from HEAD. Committing that path would discard it. */
async function stateOf(project: Project, path: string): Promise<State | undefined> {
  const [{ blobs }, tree, content] = await Promise.all([
    headOf(project),
    project.tree(),
    project.workspace.files.read(path),
  ]);
  const blob = blobs.get(path);
  // `blobs` has no links.
  const isInHead =
    (await committedText(project, blob ?? `HEAD:./${path}`)) !== undefined || blob !== undefined;
  if (content.kind === 'missing') return isInHead ? 'deleted' : undefined;
  if (!isInHead) return 'added';
  const isAsInHead = content.kind === 'text' && isSameText(await committedText(project, blob), content.text);
  return isAsInHead && tree.listing.blobs.get(path) !== blob ? undefined : 'modified';
}

async function onlyStaged(project: Project, path: string): Promise<BankCommit['staged']> {
  const [head, { listing }] = await Promise.all([headOf(project), project.tree()]);
  const blob = listing.blobs.get(path);
  if (!blob || blob === head.blobs.get(path)) return [];
  const text = await committedText(project, blob);
  return text && !isSameText(text, await textIn(project.workspace.files, path)) ? [{ path, blob }] : [];
}

export const refusalAt = (path: string, line: number, reason: Message): UserError =>
  refusal(message('Nothing was committed. {0}:{1}: {2}', path, line, reason));

/** Throws for a secret. Undefined where the file cannot be searched for one. */
function searchedDigest(path: string, bytes: Buffer | undefined): string | undefined {
  if (!bytes) return undefined;
  const { secrets, isBinary } = secretsInFile(path, bytes);
  const [secret] = [...secrets, ...findSecrets(path).map((inName) => ({ ...inName, line: 1 }))];
  if (secret) throw refusalAt(path, secret.line, messageAbout(secret));
  return isBinary ? undefined : sha256Of(bytes);
}

/** What of the banks, their ledger and their reviews differs from the last commit. It refuses what should never be committed. */
export async function bankCommitOf(project: Project, read: ReadForCommit): Promise<BankCommit> {
  await refuseIfInterrupted(project);
  await refuseWithoutGit(project);
  const [{ banks, findings }, uncommitted, tree] = await Promise.all([
    checkProject(project),
    uncommittedPaths(project),
    project.tree(),
  ]);
  if (banks.length === 0) throw await noBankError(project);
  const inSubmodule = banks.find(({ dir }) =>
    tree.listing.closedFolders.some((folder) => isInside(folder, dir)),
  );
  if (inSubmodule && banks.length === 1)
    throw refusal(message('{0} is in a repository of its own. Commit it there with git.', inSubmodule.dir));
  const isInBank = (path: string): boolean =>
    banks.some(({ dir, files, missing }) =>
      isBankFolderName(baseName(dir))
        ? isInside(dir, path)
        : [...files, ...missing].some((file) => file.path === path),
    );
  const isInLedger = (path: string): boolean => isInside(LEDGER, path) && path.endsWith(ENDING);
  // Before the first commit, a staged file differs from no HEAD.
  const paths = ((await project.history())?.commits.length ? uncommitted : tree.files).filter(
    (path) => isInBank(path) || isInLedger(path) || isMarkFile(path),
  );
  const about = (...rules: string[]): Finding[] =>
    findings.filter(({ rule, file }) => rules.includes(rule) && paths.includes(file));
  const [conflict] = about('conflict-marker');
  if (conflict) throw refusalAt(conflict.file, conflict.line, conflict.message);
  const states = await Promise.all(paths.map((path) => stateOf(project, path)));
  const changes: BankCommit['changes'] = [];
  const leftOut: Message[] = [];
  for (const [at, path] of paths.entries()) {
    const state = states[at];
    if (!state) continue;
    const bytes = read(path);
    const searched = searchedDigest(path, bytes);
    if (searched || (state === 'deleted' && !bytes)) changes.push({ path, state, searched });
    else
      leftOut.push(
        message(
          '{0} is left out, since it cannot be searched for secrets. Look at it, and commit it with git.',
          path,
        ),
      );
  }
  return {
    changes,
    leftOut,
    untracked: changes.flatMap(({ path, state }) =>
      state === 'deleted' || tree.listing.blobs.has(path) ? [] : [path],
    ),
    staged: (await Promise.all(changes.map(({ path }) => onlyStaged(project, path)))).flat(),
    losses: about('content-lost'),
  };
}
