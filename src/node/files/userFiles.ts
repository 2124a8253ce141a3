import os from 'node:os';
import type { Files } from '../../core/base/ports';
import { nodeFiles } from './files';

/** The folders of settings that a variable can move. */
const MOVABLE: Record<string, string> = { '.cline': 'CLINE_DIR', '.codex': 'CODEX_HOME' };

/** The home folder, with each agent's settings under their usual name. */
export function nodeUserFiles(): Files {
  const home = nodeFiles(os.homedir(), undefined, false);
  function placeOf(path: string): [Files, string] {
    const [first = '', ...rest] = path.split('/');
    const moved = process.env[MOVABLE[first] ?? ''];
    return moved ? [nodeFiles(moved, undefined, false), rest.join('/')] : [home, path];
  }
  const asking =
    <T>(ask: (files: Files, path: string) => T) =>
    (path: string): T =>
      ask(...placeOf(path));
  return {
    read: asking((files, path) => files.read(path)),
    list: asking((files, path) => files.list(path)),
    kindOf: asking((files, path) => files.kindOf(path)),
  };
}
