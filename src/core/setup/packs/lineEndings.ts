// Git on Windows checks text out with CRLF, and no shell runs such a script.
import { indexBy } from '../../base/grouping';
import { baseName, folderOf, isInside, joinPath } from '../../base/paths';
import type { Part } from '../../changes/parts';

const attributesIn = (folder: string): string => joinPath(folder, '.gitattributes');

/** The attributes that keep the shell scripts among these parts at LF. They lie beside the scripts. */
export function lineEndingsFor(parts: Part[]): Part[] {
  const gitHooks = parts.filter(({ kind, path }) => kind === 'script' && !isInside('.git', path));
  const ownScripts = parts.filter((part) => part.kind === 'file' && part.text.startsWith('#!'));
  return [
    ...[...indexBy(gitHooks, ({ path }) => folderOf(path))].map(([folder, scripts]): Part => ({
      kind: 'lines',
      path: attributesIn(folder),
      text: scripts.map(({ path }) => `/${baseName(path)} text eol=lf`).join('\n'),
    })),
    // Packs share an agent's folder of hooks, so this file names no script.
    ...[...new Set(ownScripts.map(({ path }) => folderOf(path)))].map((folder): Part => ({
      kind: 'file',
      path: attributesIn(folder),
      text: '* text=auto eol=lf\n',
    })),
  ];
}
