import { Option, type Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { updateBrief } from '../core/upkeep/update/brief';
import { describeOutcome } from '../core/upkeep/update/outcome';
import { projectOf, type Errand } from '../workflows/frontEnd';
import { update } from '../workflows/update';
import { asking } from './frontEnd';
import { say } from './output';
import { lineOf } from './reportText';
import { hasTerminal } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('update')
    .description(
      'upgrade and apply safe fixes, then have your agent record what is new and verify what is due',
    )
    .option('--prompt', 'only print the brief')
    .addOption(
      new Option('--from <batch>', 'only print the further batch that a brief has named').implies({
        prompt: true,
      }),
    );
  addWriteFlags(command).action(run);
}

async function run({
  prompt,
  from,
  ...flags
}: WriteFlags & { prompt?: boolean; from?: string }): Promise<void> {
  const front = asking(flags);
  if (prompt) return say(await updateBrief(projectOf(front), { pace: 'cli', from }));
  const handOver = (errand: Errand): Promise<boolean> => {
    say(errand.ids ? '\nNow have your agent verify what is due:' : '\nGive this to your agent:');
    return front.handOver(errand);
  };
  const outcome = await update({ ...front, handOver }, front.ask && hasTerminal() ? 'user' : 'cli');
  if (!outcome) return;
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  for (const finding of outcome.remaining) say(`remaining  ${lineOf(finding)}`);
  for (const finding of outcome.added) say(`new        ${lineOf(finding)}`);
  say(describeOutcome(outcome));
}
