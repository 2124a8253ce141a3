// What a commit holds under a path is not always the file's text: it can be a link's target, or a filter's output.
import { message, refusal } from '../../core/base/message';
import type { Git } from '../../core/base/ports';
import { readObjects } from '../../core/project/blobs';
import { isFiltered } from '../../core/project/filters';

/** The file in each revision, with links followed as they were then. Undefined where it was no file of the repository. */
export async function committedCopies(
  git: Git,
  file: string,
  revisions: string[],
): Promise<(Buffer | undefined)[]> {
  const names = revisions.map((revision) => `${revision}:./${file}`);
  const objects = await readObjects(git, names, '--follow-symlinks');
  return names
    .map((name) => objects.get(name))
    .map((found) => (found?.kind === 'blob' ? found.bytes : undefined));
}

export async function refuseIfFiltered(git: Git, file: string, revision: string): Promise<void> {
  if (!(await isFiltered(git, file, revision))) return;
  throw refusal(
    message(
      'Git keeps {0} encrypted or otherwise filtered. "git restore --source {1} {0}" brings that version back.',
      file,
      revision,
    ),
  );
}

/** A regular file with the line endings and encoding that a checkout would give it. An empty revision is the index. */
export async function asCheckedOut(git: Git, file: string, revision: string): Promise<Buffer | undefined> {
  await refuseIfFiltered(git, file, revision || 'HEAD');
  return git.run(['cat-file', '--filters', `${revision}:./${file}`]);
}
