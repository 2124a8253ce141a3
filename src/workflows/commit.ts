import { message } from '../core/base/message';
import type { BankCommit } from '../core/upkeep/commit';
import { commitBank, pendingCommit } from '../node/git/commit';
import type { FrontEnd } from './frontEnd';

/** A commit is no plan, so the front end shows it in its own way, in `agrees`. True when it was made. */
export async function commit(
  { root, dryRun, reading, tell }: FrontEnd,
  agrees: (pending: BankCommit) => Promise<boolean>,
): Promise<boolean> {
  const pending = await reading(message('Checking the memory bank…'), (signal) =>
    pendingCommit(root, signal),
  );
  const { changes, leftOut } = pending;
  for (const note of leftOut) tell(note);
  if (changes.length + leftOut.length === 0) tell(message('The bank has nothing to commit.'));
  if (changes.length === 0 || !(await agrees(pending)) || dryRun) return false;
  await commitBank(root, pending);
  return true;
}
