import { rememberWithoutCopying } from '../core/base/remembering';
import { cached } from '../node/cache/cache';
import { digestOf } from '../node/cache/observations';
import { findProjectRoot, projectPathOf } from '../node/files/root';
import { fail } from './failure';
import { sayOnly } from './output';
import { withProgress } from './progress';
import { conclude } from './reportText';

export interface Call {
  dir?: string;
  format: 'text' | 'json' | 'sarif';
  strict?: boolean;
}

/** Answers from the cache where that holds. Otherwise it checks, and returns a key that stands for the project. */
export async function cachedCheck({ dir, format, strict }: Call): Promise<string | undefined> {
  let checked: string | undefined;
  rememberWithoutCopying();
  try {
    const root = findProjectRoot(dir ?? process.cwd());
    const folder = dir === undefined ? '' : projectPathOf(root, dir);
    const outcome = await withProgress('Checking', () =>
      cached(root, [format, folder], async (workspace) => {
        const { checkOutcomeOf } = await import('./checkOutcome');
        const { searched, ...result } = await checkOutcomeOf(workspace, { root, folder, format });
        checked = digestOf(Buffer.from(root));
        return { result, searched };
      }),
    );
    conclude(outcome, strict, sayOnly);
  } catch (error) {
    fail(error);
  }
  return checked;
}
