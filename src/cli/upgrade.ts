import type { Command } from 'commander';
import { planShimRetirement, pmbVersionOf } from '../core/agents/pmb';
import { inEnglish, UserError } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import { planUpgrade, type Upgrade } from '../core/setup/upgrade';
import { installedLauncher, installLauncher, userLauncherHome } from '../node/install/launcher';
import { packTargetOf } from '../node/install/packTarget';
import { findProjectRoot, openProject } from '../node/project';
import { say } from './output';
import { carryOut, carryOutForUser } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('upgrade')
    .description('refresh the rules, skills and packs that you have not edited')
    .option('--global', 'those that are installed for all your projects');
  addWriteFlags(command).action(run);
}

function showWithheld({ plan, withheld }: Upgrade): void {
  if (withheld.length > 0)
    say(
      `Edited, and left alone. A fresh copy would differ like this:\n${diffOf({ ...plan, changes: withheld })}`,
    );
}

/** As a step of `update`: it asks, and is silent when there is nothing to do. */
export async function upgradeFirst(root: string, flags: WriteFlags): Promise<void> {
  try {
    const { plan } = await planUpgrade(packTargetOf(openProject(root)));
    if (plan.changes.length > 0) await carryOut(root, plan, { ...flags, ask: true });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    say(`Nothing was upgraded. ${error.message}`);
  }
}

async function run({ global, ...flags }: WriteFlags & { global?: boolean }): Promise<void> {
  if (!flags.dryRun && installedLauncher(userLauncherHome()) && installLauncher(userLauncherHome()))
    say('Refreshed the launcher.');
  if (global)
    return carryOutForUser(async (site) => {
      const upgrade = await planUpgrade(site);
      showWithheld(upgrade);
      return upgrade.plan;
    }, flags);

  const root = findProjectRoot(process.cwd());
  const target = packTargetOf(openProject(root));
  const [version, retirement] = await Promise.all([
    pmbVersionOf(target.files),
    planShimRetirement(target.files),
  ]);
  if (version) say(version.summary);
  // It goes first, since the git-hooks pack would join the old hook.
  if (retirement) {
    say(`${inEnglish(retirement.title)}?`);
    await carryOut(root, retirement, { ...flags, ask: true });
  }
  const upgrade = await planUpgrade(target);
  showWithheld(upgrade);
  await carryOut(root, upgrade.plan, flags);
}
