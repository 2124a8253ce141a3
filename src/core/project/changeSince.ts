import { message, UserError } from '../base/message';
import type { Project } from './project';
import { uncommittedPaths } from './uncommitted';
import { refuseIfDistrusted } from './withoutGit';

/** The files that differ between a commit and the work tree. */
export interface ChangeSince {
  base: string;
  paths: string[];
}

export const noCommitError = (ref: string): UserError =>
  new UserError(message('Git knows no commit "{0}" here. A shallow clone may lack it.', ref));

/** Its id and its date, YYYY-MM-DD. */
export async function commitNamed(project: Project, ref: string): Promise<{ id: string; date: string }> {
  await refuseIfDistrusted(project);
  const git = ref.startsWith('-') ? undefined : await project.git();
  const found = await git?.run(['log', '--max-count=1', '--format=%H %cs', `${ref}^{commit}`, '--']);
  const [id, date] = found?.toString().trim().split(' ') ?? [];
  if (!id || !date) throw noCommitError(ref);
  return { id, date };
}

export async function changeSince(project: Project, ref: string): Promise<ChangeSince> {
  const { id: base } = await commitNamed(project, ref);
  const [staged, uncommitted] = await Promise.all([
    (await project.git())?.run(['diff-index', '-z', '--cached', '--name-only', '--relative', base, '--']),
    uncommittedPaths(project),
  ]);
  if (!staged) throw noCommitError(ref);
  const paths = [...staged.toString().normalize().split('\0').filter(Boolean), ...uncommitted];
  return { base, paths: [...new Set(paths)].sort() };
}

/** What the commit held at these paths. */
export async function textsBefore(
  project: Project,
  base: string,
  paths: string[],
): Promise<(path: string) => string | undefined> {
  const texts = await project.blobs(paths.map((path) => `${base}:./${path}`));
  return (path) => texts.get(`${base}:./${path}`);
}
