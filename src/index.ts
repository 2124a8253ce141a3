// The public library. Whatever is exported here has to keep working in every later release.
import { checkProject } from './core/features/check';
import { toCheckResult } from './core/features/checkResult';
import type { CheckResult } from './core/publicTypes';
import { findProjectRoot, openProject, projectPathOf } from './node/project';

export type { CheckResult };

/** Checks the project that `dir` is in, and gives what `mb check --format json` prints. It changes nothing. */
export async function check(dir: string): Promise<CheckResult> {
  const root = findProjectRoot(dir);
  return toCheckResult(await checkProject(openProject(root), projectPathOf(root, dir)));
}
