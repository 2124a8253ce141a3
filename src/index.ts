// The public library. Whatever is exported here has to keep working in every later release.
import type { CheckResult } from './core/base/publicTypes';
import { checkProject } from './core/check/check';
import { toCheckResult } from './core/check/checkResult';
import { findProjectRoot, openProject, projectPathOf } from './node/project';

export type { CheckResult };

/** Checks the project that `dir` is in, and gives what `mb check --format json` prints. It changes nothing. */
export async function check(dir: string): Promise<CheckResult> {
  const root = findProjectRoot(dir);
  return toCheckResult(await checkProject(openProject(root), projectPathOf(root, dir)));
}
