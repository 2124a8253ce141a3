import path from 'node:path';
import { UserError } from '../../core/base/message';
import { LOCAL_LEDGER, type Workspace } from '../../core/base/ports';
import { textIn } from '../../core/base/textIn';
import { namesIn, realRootOf } from '../files/boundary';
import { nodeFiles } from '../files/files';
import { locateStore } from './location';

export const localLedgerFolder = (realRoot: string, git: boolean): string =>
  path.join(locateStore(realRoot, git).folder, 'verdicts');

/** The file that a plan means by a path in LOCAL_LEDGER; undefined for any other path. */
export function localLedgerFile(realRoot: string, planned: string): string | undefined {
  const name = planned.startsWith(`${LOCAL_LEDGER}/`) ? planned.slice(LOCAL_LEDGER.length + 1) : '';
  return /^\w[\w.-]*$/.test(name) ? path.join(localLedgerFolder(realRoot, true), name) : undefined;
}

export function nodeLocalLedger(root: string, git: boolean): Workspace['localLedger'] {
  return async () => {
    try {
      const folder = localLedgerFolder(realRootOf(root), git);
      const files = nodeFiles(folder, undefined, false);
      return await Promise.all(
        namesIn(folder).map(async (name) => ({ name, text: await textIn(files, name) })),
      );
    } catch (error) {
      // There is no place for a store.
      if (error instanceof UserError) return [];
      throw error;
    }
  };
}
