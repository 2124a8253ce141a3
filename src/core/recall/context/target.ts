import { message, UserError } from '../../base/message';
import { folderOf, readingsFrom } from '../../base/paths';
import type { FileTree } from '../../project/fileTree';

/** The project path that the user means, from `cwd` or else from the root. It need not exist yet. */
export function targetOf(typed: string, cwd: string, tree: FileTree): string {
  const path = typed.replaceAll('\\', '/').normalize();
  const readings = readingsFrom([cwd, ''], path);
  const target =
    readings.find((reading) => tree.has(reading)) ??
    readings.find((reading) => (folderOf(reading) === '' ? cwd === '' : tree.has(folderOf(reading)))) ??
    readings[0];
  if (target === undefined) throw new UserError(message('{0} is outside the project.', typed));
  return target;
}
