import type { UserFolders } from '../agents/agent';
import { AGENTS, agentsForUser } from '../agents/agents';
import { refreshSkills } from '../agents/skills';
import { message, type Message } from '../base/message';
import type { Files } from '../base/ports';
import { Draft, type Skipped } from '../changes/draft';
import type { ChangePlan, FileChange } from '../changes/plan';
import { refreshRules } from './agentRules';
import { throughConflicts } from './generatedConflicts';
import { targetBank } from './init/targetBank';
import { refreshPacks, type PackTarget } from './packs/packs';
import { refreshUserRules } from './userRules';

export interface Upgrade {
  plan: ChangePlan;
  /** How each file that the user has edited differs from a fresh one. It is only shown. */
  withheld: FileChange[];
  skipped: Skipped[];
}

async function refreshAll(draft: Draft, target: PackTarget): Promise<void> {
  const { project, user } = target;
  await refreshPacks(draft, target);
  const bank = project && (await targetBank(project));
  if (bank) await refreshRules(draft, project, bank);
  if (user) await refreshUserRules(draft, user);
  await refreshSkills(draft, user ? agentsForUser(user) : AGENTS, bank?.dir);
}

/** Refreshes all that we generated and nobody has edited, and restores what a pack lacks. It installs nothing new. */
export async function planUpgrade(target: PackTarget): Promise<Upgrade> {
  const draft = new Draft(target.files);
  const refresh = (): Promise<void> => refreshAll(draft, target);
  await (target.project ? throughConflicts(draft, target.project, refresh) : refresh());
  return upgradeOf(draft, message('Upgrade the generated files'));
}

/** The global rules and skills alone. */
export async function planUserRulesUpgrade(files: Files, user: UserFolders): Promise<Upgrade> {
  const draft = new Draft(files);
  await refreshUserRules(draft, user);
  await refreshSkills(draft, agentsForUser(user));
  return upgradeOf(draft, message('Upgrade the global rules'));
}

function upgradeOf(draft: Draft, title: Message): Upgrade {
  const withheld = [...new Map(draft.withheld.map((change) => [change.path, change])).values()];
  return {
    plan: { title, ...draft.changes() },
    withheld,
    skipped: draft.skipped,
  };
}
