import path from 'node:path';
import { Disposable, RelativePattern, Uri, workspace } from 'vscode';
import type { Git } from '../../core/base/ports';
import { realRootOf } from '../../node/files/boundary';
import { attempt } from '../../node/files/systemErrors';
import { localLedgerFolder } from '../../node/store/localLedger';

/**
 * Reports commits, checkouts and staging. Git is asked for its folders, since they can lie above the
 * workspace, or elsewhere for a linked worktree. Undefined when there is no repository.
 */
export async function watchGit(
  root: string,
  git: Git,
  onChange: () => void,
): Promise<Disposable | undefined> {
  const output = await git.run(['rev-parse', '--git-dir', '--git-common-dir']);
  const [own, common] = output?.toString().trimEnd().split(/\r?\n/) ?? [];
  if (!own || !common) return undefined;

  const watch = (folder: string, pattern: string): Disposable => {
    const watcher = workspace.createFileSystemWatcher(
      new RelativePattern(Uri.file(path.resolve(root, folder)), pattern),
    );
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(onChange);
    return watcher;
  };
  // Verdicts on private files are kept in git's folder too.
  const verdicts = attempt(() => localLedgerFolder(realRootOf(root), true));
  return Disposable.from(
    ...(verdicts ? [watch(verdicts, '*')] : []),
    watch(own, '{HEAD,index}'),
    watch(common, '{packed-refs,shallow}'),
    watch(path.join(common, 'refs', 'heads'), '**'),
    watch(path.join(common, 'reftable'), 'tables.list'),
  );
}
