import type { Command } from 'commander';
import { inEnglish, message, UserError } from '../core/base/message';
import { COMMIT_SUBJECT } from '../core/upkeep/commit';
import { commitBank, isLinkedWorktree, pendingCommit } from '../node/git/commit';
import { findProjectRoot } from '../node/project';
import { oneLine, say } from './output';
import { consents } from './plans';
import { withProgress } from './progress';
import { lineOf } from './reportText';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('commit')
    .description('commit the bank, and nothing else')
    .option('--force', 'also in a linked worktree');
  addWriteFlags(command).action(run);
}

async function run({ force, dryRun, yes }: WriteFlags & { force?: boolean }): Promise<void> {
  const root = findProjectRoot(process.cwd());
  if (isLinkedWorktree(root) && !force)
    throw new UserError(
      message('This is a linked worktree. Update the bank in the main one, or give --force.'),
      'refused',
    );
  const commit = await withProgress('Checking', () => pendingCommit(root));
  for (const note of commit.leftOut) say(oneLine(inEnglish(note)));
  if (commit.changes.length === 0)
    return commit.leftOut.length > 0 ? undefined : say('The bank has nothing to commit.');
  say(
    [
      ...commit.changes.map(({ state, path }) => oneLine(`${state.padEnd(9)} ${path}`)),
      ...commit.losses.map(lineOf),
    ].join('\n'),
  );
  if (dryRun || !(yes || (await consents('Commit these files?')))) return;
  await commitBank(root, commit);
  say(`Committed as "${COMMIT_SUBJECT}".`);
}
