// What the rule files that load for every task could do without.
import { AGENTS } from '../../agents/agents';
import { generatorAdvice } from '../../agents/generators';
import { findBanks } from '../../bank/discovery';
import { message, type Message } from '../../base/message';
import type { Project } from '../../project/project';
import { concernsOf, type Concern } from './concerns';
import { findRepeats, type Lines, type Repeat } from './repeats';
import { scopingOf, type Scoping } from './scoping';
import { importedAmong, standingRulesOf, type StandingRule } from './standingRules';

/** A smaller saving is not worth a mention elsewhere. */
const WORTH_MENTIONING = 200;

export interface RuleReview {
  rules: StandingRule[];
  repeats: Repeat[];
  scopings: Scoping[];
  /** The rules and sections that seem to be for some files, but need a reader, or a place that can be scoped. */
  leads: Concern[];
  /** What the scopings and the repeats come to, for the agent that gains most. */
  savings: number;
}

/** One thing to show, at its place. */
export interface Remark extends Lines {
  tokens: number;
  message: Message;
}

const sumOf = (parts: { tokens: number }[]): number => parts.reduce((sum, { tokens }) => sum + tokens, 0);

export async function reviewRules(project: Project): Promise<RuleReview> {
  const [banks, tree] = await Promise.all([findBanks(project), project.tree()]);
  const rules = await standingRulesOf(project, banks);
  const areGenerated = !!(await generatorAdvice(project.workspace.files));
  const imported = importedAmong(rules);
  const [scopings, leads]: [Scoping[], Concern[]] = [[], []];
  for (const rule of rules) {
    await project.workspace.pause?.();
    for (const concern of concernsOf(rule, tree)) {
      const scoping = areGenerated || imported.has(rule.path) ? undefined : scopingOf(rule, concern);
      if (scoping) scopings.push(scoping);
      else leads.push(concern);
    }
  }
  const repeats = findRepeats(rules, banks);
  const isScoped = ({ path }: { path: string }): boolean => scopings.some((each) => each.path === path);
  const savings = AGENTS.map((agent) =>
    sumOf([
      ...rules.filter((rule) => isScoped(rule) && rule.agents.includes(agent)),
      ...repeats.filter((each) => each.agents.includes(agent) && !isScoped(each) && !isScoped(each.original)),
    ]),
  );
  return { rules, repeats, scopings, leads, savings: Math.max(...savings) };
}

const describeSavings = (tokens: number): Message =>
  message('About {0} tokens of the rule files repeat other text or concern only some files.', tokens);

/** For other commands to mention. It reads no history. */
export async function ruleSavingsOf(
  project: Project,
): Promise<{ tokens: number; message: Message } | undefined> {
  const { savings } = await reviewRules(project);
  return savings < WORTH_MENTIONING ? undefined : { tokens: savings, message: describeSavings(savings) };
}

export const placeName = ({ path, line, lastLine }: Lines): string =>
  `${path}:${line}${lastLine > line ? `-${lastLine}` : ''}`;

export function remarkOnRepeat(repeat: Repeat): Remark {
  const original = placeName(repeat.original);
  const says = repeat.isVerbatim
    ? message('Repeats {0}.', original)
    : message('Nearly repeats {0}.', original);
  return { ...repeat, message: says };
}

export function remarkOnConcern(concern: Concern): Remark {
  const { isSure, evidence } = concern;
  const globs = concern.globs.join(', ');
  const says = isSure
    ? message('Concerns only {0}. {1}', globs, evidence)
    : message('May concern only {0}. {1}', globs, evidence);
  return { ...concern, message: says };
}

/** The outcome in a few sentences, with what could not be looked at. */
export function describeReview({ rules, repeats, scopings, leads, savings }: RuleReview): Message[] {
  if (rules.length === 0) return [message('No rule file loads for every task.')];
  const isEmpty = repeats.length + scopings.length + leads.length === 0;
  return [
    ...(isEmpty
      ? [
          message(
            'Found no repeated passage in the rule files, and no rule that is plainly for only some files.',
          ),
        ]
      : []),
    ...(savings > 0 ? [describeSavings(savings)] : []),
    ...(leads.length > 0
      ? [message('Rules and sections that your agent could look at: {0}.', leads.length)]
      : []),
    ...rules
      .filter(({ isUnread }) => isUnread)
      .map(({ path }) => message('{0} cannot be read, so it is left alone.', path)),
  ];
}
