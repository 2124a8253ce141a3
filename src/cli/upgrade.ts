import type { Command } from 'commander';
import { pmbVersionOf } from '../core/agents/pmb';
import { inEnglish } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import { planUpgrade, type Upgrade } from '../core/setup/upgrade';
import { installedLauncher, userLauncherHome } from '../node/install/launcher';
import { carryOutForUser } from '../workflows/carryOut';
import { projectOf } from '../workflows/frontEnd';
import { addLauncher } from '../workflows/packs';
import { upgrade } from '../workflows/upgrade';
import { asking } from './frontEnd';
import { say } from './output';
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

async function run(flags: WriteFlags & { global?: boolean }): Promise<void> {
  const front = asking(flags);
  if (installedLauncher(userLauncherHome()) && addLauncher(front)) say('Refreshed the launcher.');
  if (flags.global)
    return void (await carryOutForUser(front, async (site) => {
      const planned = await planUpgrade(site);
      showWithheld(planned);
      return planned.plan;
    }));
  const version = await pmbVersionOf(projectOf(front).workspace.files);
  if (version) say(version.summary);
  await upgrade(front, { retiring: ({ title }) => say(`${inEnglish(title)}?`), upgrading: showWithheld });
}
