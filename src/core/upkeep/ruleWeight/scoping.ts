import type { Agent } from '../../agents/agent';
import { saysItIsGenerated } from '../../agents/generators';
import { headerEdit } from '../../agents/ruleHeader';
import { applyEdits } from '../../base/edits';
import { message, type Message } from '../../base/message';
import { changeBetween } from '../../changes/editsBetween';
import { ownershipOf } from '../../changes/generatedFile';
import type { ChangePlan } from '../../changes/plan';
import type { Concern } from './concerns';
import type { StandingRule } from './standingRules';

/** A rule's header, changed so that it loads only with some files. Each can be declined without the others. */
export interface Scoping extends Concern {
  title: Message;
  agent: Agent;
  expected: string;
  scoped: string;
}

/** Undefined unless each agent that loads the rule would then load it with those files alone. */
export function scopingOf({ path, document, agents }: StandingRule, concern: Concern): Scoping | undefined {
  const expected = document.text;
  if (!concern.isSure || saysItIsGenerated(expected) || ownershipOf(expected) !== 'foreign') return undefined;
  for (const agent of agents) {
    const settings = agent.headerToScope?.(path, concern.globs) ?? [];
    const scoped = settings.reduce(
      (text, setting) => applyEdits(text, [headerEdit(text, setting)]),
      expected,
    );
    if (!agents.every((each) => each.idleBecause?.(path, scoped)?.broken === false)) continue;
    const title = message('Load only with {0}', concern.globs.join(', '));
    return { ...concern, title, agent, expected, scoped };
  }
  return undefined;
}

export function planOfScopings(scopings: Scoping[]): ChangePlan {
  return {
    title: message('Limit rules to their files'),
    changes: scopings.flatMap(({ path, expected, scoped }) => changeBetween(path, expected, scoped) ?? []),
    notes: [...new Set(scopings.flatMap(({ agent }) => agent.scopeCaution ?? []))],
  };
}
