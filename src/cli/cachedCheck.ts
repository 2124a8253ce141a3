import { cached } from '../node/cache/cache';
import { findProjectRoot, projectPathOf } from '../node/files/root';
import { expectShortRun } from '../node/shortRun';
import { fail } from './failure';
import { withProgress } from './progress';
import { conclude } from './reportText';

interface Call {
  dir?: string;
  format: 'text' | 'json' | 'sarif';
  strict?: boolean;
}

/** Answers from the cache where that holds, and checks otherwise. */
export async function cachedCheck({ dir, format, strict }: Call): Promise<void> {
  const root = findProjectRoot(dir ?? process.cwd());
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  const outcome = await withProgress('Checking', () =>
    cached(root, [format, folder], async (workspace) => {
      const { checkOutcomeOf } = await import('./checkOutcome');
      const { searched, ...result } = await checkOutcomeOf(workspace, { root, folder, format });
      return { result, searched };
    }),
  );
  conclude(outcome, strict);
}

/** `mb check` without arguments. */
export async function plainCheck(): Promise<void> {
  expectShortRun();
  await cachedCheck({ format: 'text' }).catch(fail);
}
