import { InvalidArgumentError, Option, type Command } from 'commander';
import { readDay } from '../core/base/dates';
import { inEnglish } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import type { CleanOptions } from '../core/upkeep/clean/shrink';
import { condenseBrief } from '../core/upkeep/condense';
import { ruleSavingsOf } from '../core/upkeep/ruleWeight/review';
import { describeOutcome } from '../core/upkeep/update/outcome';
import { compact, condense } from '../workflows/compact';
import { projectOf } from '../workflows/frontEnd';
import { cleanRules } from './cleanRules';
import { asking } from './frontEnd';
import { say } from './output';
import { answerTo, hasTerminal } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface CleanFlags extends WriteFlags, CleanOptions {
  prompt?: boolean;
  rules?: boolean;
}

function tokenCount(given: string): number {
  if (!/^[1-9]\d{0,11}$/.test(given)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(given);
}

function day(given: string): string {
  const date = readDay(given);
  if (!date) throw new InvalidArgumentError('It must be a day, such as 2026-03-31.');
  return date;
}

export function register(program: Command): void {
  const command = program
    .command('clean')
    .description('archive old entries until the bank fits its budget')
    .option('--budget <tokens>', 'what each task may load', tokenCount)
    .option('--split', 'where that is not enough, move whole sections to topics/')
    .option('--before <date>', 'archive the finished entries older than this, whatever the budget', day)
    .addOption(
      new Option('--rules', 'show what the rule files could do without, and offer to scope them').conflicts([
        'budget',
        'split',
        'before',
      ]),
    )
    .addOption(
      new Option('--prompt', 'only print a brief for your agent to condense the bank').conflicts([
        'split',
        'before',
      ]),
    );
  addWriteFlags(command).action(run);
}

async function run({ budget, before, split, prompt, ...flags }: CleanFlags): Promise<void> {
  const front = asking(flags);
  if (flags.rules) return cleanRules(front, { prompt });
  if (prompt) return say(await condenseBrief(projectOf(front), { budget }));
  const { fits, result, split: further } = await compact(front, { budget, before, split });
  if (fits) return;
  const clean = budget === undefined ? 'mb clean' : `mb clean --budget ${budget}`;
  if (further) {
    const tokens = further.after.toLocaleString('en');
    const same = before === undefined ? clean : `${clean} --before ${before}`;
    say(
      `"${same} --split" would reach ${tokens} tokens, by moving whole sections to topics that are read on demand.`,
    );
  }
  const rules = await ruleSavingsOf(projectOf(front));
  if (rules) say(`${inEnglish(rules.message)} "mb clean --rules" shows where.`);
  if (!front.ask || !hasTerminal() || result === 'declined')
    return say(`"${clean} --prompt" prints a brief for your agent to condense the rest.`);
  const answer = await answerTo('Show a brief for your agent to condense the rest? [y/N] ');
  const outcome = /^y/i.test(answer ?? '') && (await condense(front, budget));
  if (!outcome) return;
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  say(describeOutcome(outcome));
}
