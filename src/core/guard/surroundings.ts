import { posix } from 'node:path';
import { plainPath } from '../base/paths';

/** Absolute paths, as the system spells them. */
export interface Surroundings {
  root: string;
  home: string;
  /** Where the command starts. Undefined after a `cd` to somewhere unknown. */
  folder?: string;
}

const HOME = /^(?:~|\$HOME|\$\{HOME\}|\$env:(?:USERPROFILE|HOME)|%USERPROFILE%)(?=\/|$)/i;
const HERE = /^(?:\$PWD|\$\{PWD\}|\$\(pwd\))(?=\/|$)/;
const PROJECT = /^(?:\$\{?CLAUDE_PROJECT_DIR\}?|\$\(git rev-parse --show-toplevel\))(?=\/|$)/;

/** The absolute path that a word of a command names. Undefined where that depends on a variable. */
export function placeNamed(word: string, { root, home, folder }: Surroundings): string | undefined {
  const spelt = plainPath(word)
    .replace(HOME, () => plainPath(home))
    .replace(PROJECT, () => plainPath(root))
    .replace(HERE, '.');
  if (word === '' || /[$`]|\{\}/.test(spelt) || (folder === undefined && !spelt.startsWith('/')))
    return undefined;
  return posix
    .normalize(spelt.startsWith('/') ? spelt : `${plainPath(folder ?? '')}/${spelt}`)
    .replace(/(?<=.)\/$/, '');
}

/** Whether `place` is that folder or lies within it. */
export const holds = (folder: string, place: string): boolean =>
  `${place}/`.startsWith(`${plainPath(folder).replace(/\/$/, '')}/`);

/** Undefined for a place outside the project. */
export function inProject(word: string, around: Surroundings): string | undefined {
  const place = placeNamed(word, around);
  return place !== undefined && holds(around.root, place)
    ? posix.relative(plainPath(around.root), place)
    : undefined;
}
