import { message } from '../core/base/message';
import { planAgentRules, type AgentRulesOptions } from '../core/setup/agentRules';
import { planUserRules } from '../core/setup/userRules';
import { carryOut, carryOutForUser, type Result } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';

/** Writes them, or with `remove` takes them back. */
export async function changeRules(front: FrontEnd, options: AgentRulesOptions): Promise<Result> {
  const plan = await planAgentRules(projectOf(front), options);
  const question = {
    text: message('Remove as shown in the preview?'),
    yes: plan.title,
    no: message('Keep them'),
  };
  return carryOut(front, plan, options.remove ? question : undefined);
}

export function changeUserRules(front: FrontEnd, options: AgentRulesOptions): Promise<void> {
  const project = projectOf(front);
  return carryOutForUser(front, (site) => planUserRules(site, project, options));
}
