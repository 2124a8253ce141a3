import { message, UserError, type Message } from '../base/message';
import type { Project } from './project';

/** Undefined unless git's `safe.directory` check is why there is no history. */
export async function distrustOf(
  project: Project,
): Promise<{ reason: Message; remedy: Message } | undefined> {
  const { distrusted } = (await project.tree()).listing;
  if (distrusted === undefined) return undefined;
  return {
    reason: message('Git refuses to read this repository, since another user owns it.'),
    remedy: message(
      'If you trust it, add {0} to safe.directory with "git config --global --add".',
      distrusted,
    ),
  };
}

export async function refuseIfDistrusted(project: Project): Promise<void> {
  const distrust = await distrustOf(project);
  if (distrust) throw new UserError(message('{0} {1}', distrust.reason, distrust.remedy));
}

export async function refuseWithoutGit(project: Project): Promise<void> {
  await refuseIfDistrusted(project);
  if (!(await project.git())) throw new UserError(message('This project is not in a git repository.'));
}
