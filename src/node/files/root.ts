import fs from 'node:fs';
import path from 'node:path';
import { bankHome, CONFIG_FILE, holdsBank, isBankFolderName } from '../../core/bank/layouts';
import { message, UserError } from '../../core/base/message';
import { namesIn, pathFrom, realPathOf } from './boundary';
import { attempt } from './systemErrors';

/** The nearest folder with a configuration or a repository; else the nearest with a bank; else `dir`. */
export function findProjectRoot(dir: string): string {
  const start = attempt(() => fs.realpathSync.native(dir));
  if (!start || !fs.statSync(start).isDirectory()) throw new UserError(message('{0} is not a folder.', dir));
  const upwards = [start];
  for (let folder = start; path.dirname(folder) !== folder; folder = path.dirname(folder)) {
    upwards.push(path.dirname(folder));
  }
  const marked = upwards.find((folder) =>
    [CONFIG_FILE, '.git'].some((name) => fs.existsSync(path.join(folder, name))),
  );
  if (marked) return marked;
  const bank = upwards
    .flatMap((folder) =>
      namesIn(folder)
        .filter(isBankFolderName)
        .map((name) => path.join(folder, name)),
    )
    .find((folder) => holdsBank(path.basename(folder), namesIn(folder)));
  if (!bank) return start;
  const { root } = path.parse(bank);
  return path.join(root, bankHome(pathFrom(root, bank)));
}

/** The project path of a file or folder that the user has named. */
export function projectPathOf(root: string, name: string): string {
  return pathFrom(root, realPathOf(path.resolve(name)));
}

/** For what `projectPathOf` gives. On Windows, a file on another drive keeps its absolute path. */
export const isOutside = (projectPath: string): boolean =>
  projectPath.split('/')[0] === '..' || path.isAbsolute(projectPath);
