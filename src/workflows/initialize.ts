import path from 'node:path';
import type { Bank } from '../core/bank/bank';
import { message } from '../core/base/message';
import { planInit, type InitOptions } from '../core/setup/init/init';
import { targetBank } from '../core/setup/init/targetBank';
import { carryOut } from './carryOut';
import { projectOf, read, type FrontEnd } from './frontEnd';

/** Returns the bank as it then is, and the files that were written. */
export async function initialize(
  front: FrontEnd,
  options: InitOptions,
  folder = '',
): Promise<{ bank: Bank; written: string[] }> {
  // A named folder gets a bank of its own, but the project's root keeps the snapshots, where undo finds them.
  const home = { ...front, root: path.join(front.root, folder) };
  const plan = await read(home, message('Reading the project…'), (project) =>
    planInit(project, options, { whole: folder ? projectOf(front) : project, folder }),
  );
  const isWritten = (await carryOut(front, plan)) === 'written';
  return {
    bank: await targetBank(projectOf(home)),
    written: isWritten ? plan.changes.map(({ path }) => path) : [],
  };
}
