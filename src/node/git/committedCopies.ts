// What a commit holds under a path is not always the file's text: it can be a link's target, or a filter's output.
import { message, refusal } from '../../core/base/message';
import type { Git } from '../../core/base/ports';
import { isFiltered } from '../../core/project/filters';

/** The file in each revision, with links followed as they were then. Undefined where it was no file of the repository. */
export async function committedCopies(
  git: Git,
  file: string,
  revisions: string[],
): Promise<(Buffer | undefined)[]> {
  const names = revisions.map((revision) => `${revision}:./${file}`);
  if (names.some((name) => /[\r\n]/.test(name))) return [];
  const input = names.map((name) => `${name}\n`).join('');
  let rest = (await git.run(['cat-file', '--batch', '--follow-symlinks'], { input })) ?? Buffer.alloc(0);
  return names.map(() => {
    const start = rest.indexOf('\n') + 1;
    const [, kind, size] = /^(?:[\da-f]+ )?(\w+) (\d+)\n$/.exec(rest.toString('utf8', 0, start)) ?? [];
    const end = start + Number(size ?? 0);
    const bytes = rest.subarray(start, end);
    rest = rest.subarray(size === undefined ? start : end + 1);
    return kind === 'blob' ? bytes : undefined;
  });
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
