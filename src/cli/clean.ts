import { InvalidArgumentError, Option, type Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { condenseBrief } from '../core/upkeep/condense';
import { describeOutcome } from '../core/upkeep/update/outcome';
import { compact, condense } from '../workflows/compact';
import { projectOf } from '../workflows/frontEnd';
import { cleanRules } from './cleanRules';
import { asking } from './frontEnd';
import { say } from './output';
import { answerTo, hasTerminal } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface CleanFlags extends WriteFlags {
  budget?: number;
  prompt?: boolean;
  rules?: boolean;
}

function tokenCount(given: string): number {
  if (!/^[1-9]\d{0,11}$/.test(given)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(given);
}

export function register(program: Command): void {
  const command = program
    .command('clean')
    .description('archive old entries until the bank fits its budget')
    .option('--budget <tokens>', 'what each task may load', tokenCount)
    .addOption(
      new Option('--rules', 'show what the rule files could do without, and offer to scope them').conflicts([
        'budget',
        'split',
        'before',
      ]),
    )
    .option('--prompt', 'only print a brief for your agent to condense the bank');
  addWriteFlags(command).action(run);
}

async function run({ budget, prompt, ...flags }: CleanFlags): Promise<void> {
  const front = asking(flags);
  if (flags.rules) return cleanRules(front, { prompt });
  if (prompt) return say(await condenseBrief(projectOf(front), { budget }));
  const { fits, result } = await compact(front, budget);
  if (fits) return;
  if (!front.ask || !hasTerminal() || result === 'declined') {
    const call = budget === undefined ? 'mb clean --prompt' : `mb clean --budget ${budget} --prompt`;
    return say(`"${call}" prints a brief for your agent to condense the rest.`);
  }
  const answer = await answerTo('Show a brief for your agent to condense the rest? [y/N] ');
  const outcome = /^y/i.test(answer ?? '') && (await condense(front, budget));
  if (!outcome) return;
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  say(describeOutcome(outcome));
}
