import type { Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { updateBrief } from '../core/upkeep/update/brief';
import { describeOutcome } from '../core/upkeep/update/outcome';
import { projectOf, type Errand } from '../workflows/frontEnd';
import { update } from '../workflows/update';
import { asking } from './frontEnd';
import { say } from './output';
import { lineOf } from './reportText';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('update')
    .description('upgrade, apply safe fixes and a commit summary, then brief your agent')
    .option('--prompt', 'only print the brief');
  addWriteFlags(command).action(run);
}

async function run(flags: WriteFlags & { prompt?: boolean }): Promise<void> {
  const front = asking(flags);
  if (flags.prompt) return say(await updateBrief(projectOf(front)));
  const handOver = (errand: Errand): Promise<boolean> => {
    say('\nGive this to your agent ("mb update --prompt" prints it alone):');
    return front.handOver(errand);
  };
  const outcome = await update({ ...front, handOver });
  if (!outcome) return;
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  for (const finding of outcome.remaining) say(`remaining  ${lineOf(finding)}`);
  for (const finding of outcome.added) say(`new        ${lineOf(finding)}`);
  say(describeOutcome(outcome));
}
