import { message } from '../core/base/message';
import { isInstalled } from '../core/setup/packs/inventory';
import { DRIVER_COMMAND, DRIVER_SETTING, driverOf, isOurDriver, MERGE_PACK } from '../core/setup/packs/merge';
import { setMergeDriver } from '../node/git/mergeDriver';
import { projectOf, type FrontEnd } from './frontEnd';

/** The part of the merge pack that git does not share between clones. */
export async function switchMergeDriver(front: FrontEnd, isOn: boolean): Promise<void> {
  const present = await driverOf(projectOf(front));
  if (present === (isOn ? DRIVER_COMMAND : '')) return;
  if (present && !isOurDriver(present))
    return front.tell(
      message('Your git settings have a {0} of their own, so it is left alone.', DRIVER_SETTING),
    );
  if (front.dryRun)
    return front.tell(message("This would change {0} in this clone's git settings.", DRIVER_SETTING));
  setMergeDriver(front.root, isOn);
  front.tell(
    isOn
      ? message('The merge driver is set in this clone. Each teammate runs "mb add merge" once.')
      : message('Git now merges bank pages by line in this clone.'),
  );
}

export async function renewMergeDriver(front: FrontEnd): Promise<void> {
  const project = projectOf(front);
  if ((await isInstalled(project.workspace.files, MERGE_PACK)) && (await project.git()))
    await switchMergeDriver(front, true);
}
