import type { AgentName } from '../core/agents/agents';
import { STUB } from '../core/agents/stub';
import { message, withRemedy } from '../core/base/message';
import { MERGE_PACK } from '../core/setup/packs/merge';
import { planAddPack, planRemovePack, type Pack } from '../core/setup/packs/packs';
import { installLauncher, isReachable, userLauncherHome } from '../node/install/launcher';
import { packTargetOf } from '../node/install/packTarget';
import { carryOut, carryOutForUser } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';
import { switchMergeDriver } from './mergeDriver';

type Options = Parameters<typeof planAddPack>[2];

export async function addPack(front: FrontEnd, pack: Pack, options: Options): Promise<void> {
  const needsLauncher = pack.callsTool && !isReachable();
  // Nothing outside the project is written unasked.
  const getsLauncher =
    needsLauncher &&
    (await front.ask?.({
      text: message('The add-on needs a way to start Memory Bank Keeper. Install the launcher?'),
      yes: message('Install the launcher'),
      detail: message('In {0}. It needs no Node, and the extension keeps it current', userLauncherHome()),
    }));
  const plan = await planAddPack(packTargetOf(projectOf(front)), pack, options);
  if (needsLauncher && !getsLauncher)
    plan.notes.push(
      withRemedy(message('The add-on will not find this tool, since memory-bank-keeper is not on PATH.'), {
        job: 'addLauncher',
        advice: '"mb add launcher" mends that.',
      }),
    );
  if (process.platform === 'win32' && plan.changes.some(({ path }) => path === STUB))
    plan.notes.push(
      message('For teammates on macOS and Linux, commit the scripts with "git add --chmod=+x".'),
    );
  await carryOut(front, plan);
  if (pack.name === MERGE_PACK) await switchMergeDriver(front, true);
  if (getsLauncher) addLauncher(front);
}

/** For all projects. Such a pack starts the launcher, so that comes with it. True when the launcher was written. */
export async function addUserPack(
  front: FrontEnd,
  pack: Pack,
  options: Options,
  clineExtension?: string,
): Promise<boolean> {
  await carryOutForUser(front, (site) => planAddPack(site, pack, options), { clineExtension });
  return addLauncher(front);
}

export const addLauncher = ({ dryRun }: FrontEnd): boolean => !dryRun && installLauncher(userLauncherHome());

export async function removePack(
  front: FrontEnd,
  pack: Pack,
  { agents, global, clineExtension }: { agents?: AgentName[]; global?: boolean; clineExtension?: string },
): Promise<void> {
  if (global) await carryOutForUser(front, (site) => planRemovePack(site, pack, agents), { clineExtension });
  else await carryOut(front, await planRemovePack(packTargetOf(projectOf(front)), pack, agents));
  if (!global && pack.name === MERGE_PACK) await switchMergeDriver(front, false);
}
