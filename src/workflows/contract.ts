import path from 'node:path';
import { planContract } from '../core/agents/contract/contracts';
import { message, UserError } from '../core/base/message';
import { realPathOf } from '../node/files/boundary';
import { isOutside, projectPathOf } from '../node/files/root';
import { carryOut, type Result } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';

/** `names` are files, folders and patterns as the user typed them, in the folder `from`. */
export async function startContract(
  front: FrontEnd,
  task: string,
  names: string[],
  { from = front.root, hours }: { from?: string; hours?: number } = {},
): Promise<Result> {
  const scope = names.map((name) => {
    const file = projectPathOf(realPathOf(front.root), path.resolve(from, name));
    if (isOutside(file)) throw new UserError(message('{0} leads outside the project.', name));
    return /[\\/]$/.test(name) && file ? `${file}/` : file;
  });
  return carryOut(front, await planContract(projectOf(front), task, scope, Date.now(), hours));
}
