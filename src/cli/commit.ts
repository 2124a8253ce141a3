import type { Command } from 'commander';
import { message, refusal } from '../core/base/message';
import { COMMIT_SUBJECT } from '../core/upkeep/commit';
import { isLinkedWorktree } from '../node/git/commit';
import { commit } from '../workflows/commit';
import { acting } from './frontEnd';
import { oneLine, say } from './output';
import { lineOf } from './reportText';
import { consents } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('commit')
    .description('commit the bank and its verdicts, and nothing else')
    .option('--force', 'also in a linked worktree');
  addWriteFlags(command).action(run);
}

async function run({ force, dryRun, yes }: WriteFlags & { force?: boolean }): Promise<void> {
  const front = acting({ dryRun });
  if (isLinkedWorktree(front.root) && !force)
    throw refusal(message('This is a linked worktree. Update the bank in the main one, or give --force.'));
  const isCommitted = await commit(front, async ({ changes, losses }) => {
    for (const { state, path } of changes) say(oneLine(`${state.padEnd(9)} ${path}`));
    for (const loss of losses) say(lineOf(loss));
    return dryRun || yes || consents('Commit these files?');
  });
  if (isCommitted) say(`Committed as "${COMMIT_SUBJECT}".`);
}
