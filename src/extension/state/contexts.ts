// The keys that the `when` clauses and the walkthrough of package.json ask about.
import { hasPages } from '../../core/agents/pages/pages';
import { stageOf } from '../ui/summaries';
import type { FolderState, WindowState } from './state';

export interface Contexts {
  state: ReturnType<typeof stageOf>;
  hasFindings: boolean;
  /** A folder has no bank, or one that lacks a core file. */
  lacksBank: boolean;
  canUndo: boolean;
}

const lacksBank = ({ banks, report }: FolderState): boolean =>
  (!!report && banks.length === 0) || banks.some(({ missing }) => missing.length > 0);

/** By what follows `memoryBank.` in their names. */
export function contextsOf(state: WindowState): Contexts {
  const { folders } = state;
  return {
    state: stageOf(state),
    hasFindings: folders.some((folder) => hasPages(folder) && folder.findings.length > 0),
    lacksBank: folders.some(lacksBank),
    canUndo: folders.some(({ canUndo }) => canUndo),
  };
}
