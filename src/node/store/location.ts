import os from 'node:os';
import path from 'node:path';
import { message, UserError } from '../../core/base/message';
import { entryAt, withSlashes } from '../files/boundary';
import { isWritable } from '../files/permissions';
import { attempt } from '../files/systemErrors';
import { findGitFolders } from '../git/gitFolders';

const PRODUCT = 'memory-bank-keeper';

interface StoreLocation {
  folder: string;
  inGit: boolean;
}

/** Creates nothing. A store that exists wins over a new one, so `git init` does not cut off undo. */
export function locateStore(realRoot: string, useGit: boolean): StoreLocation {
  const places = [useGit ? placeInGit(realRoot) : undefined, placeInStateFolder(realRoot)];
  const place = places.find((each) => each && entryAt(each.folder)) ?? places.find(Boolean);
  if (place) return place;
  throw new UserError(message('There is no home folder to keep snapshots in. Set HOME or XDG_STATE_HOME.'));
}

/** Only a repository that is ours to write in gets these. */
function besideStore(realRoot: string, ending: string): string | undefined {
  const place = placeInGit(realRoot);
  return place && `${place.folder}.${ending}`;
}

export const cacheFileOf = (realRoot: string): string | undefined => besideStore(realRoot, 'cache');
export const factsFolderOf = (realRoot: string): string | undefined => besideStore(realRoot, 'facts');
export const checkMarkFileOf = (realRoot: string): string | undefined => besideStore(realRoot, 'checked');

function placeInGit(realRoot: string): StoreLocation | undefined {
  const git = findGitFolders(realRoot);
  if (!git) return undefined;
  // Both halves are relative, so the key survives moving the repository.
  const key = keyOf(path.relative(git.common, git.own), path.relative(git.workTree, realRoot));
  const folder = path.join(git.common, PRODUCT, key);
  const usable = [git.common, path.dirname(folder), folder].every(isOursOrAbsent);
  return usable ? { folder, inGit: true } : undefined;
}

/** An owner-only store in someone else's repository would lock them out, and a link could lead anywhere. */
function isOursOrAbsent(folder: string): boolean {
  const stats = entryAt(folder);
  return (
    !stats || (stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid) && isWritable(folder))
  );
}

function placeInStateFolder(realRoot: string): StoreLocation | undefined {
  const state = stateFolder(process.env, process.platform);
  return state ? { folder: path.join(state, PRODUCT, keyOf(realRoot)), inGit: false } : undefined;
}

export function stateFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string | undefined {
  const windows = platform === 'win32';
  const chosen = absolute(env.XDG_STATE_HOME) ?? absolute(windows ? env.LOCALAPPDATA : undefined);
  if (chosen) return chosen;
  const home =
    absolute(windows ? env.USERPROFILE : env.HOME) ?? absolute(attempt(() => os.userInfo().homedir));
  if (!home) return undefined;
  if (windows) return path.join(home, 'AppData', 'Local');
  return path.join(
    home,
    ...(platform === 'darwin' ? ['Library', 'Application Support'] : ['.local', 'state']),
  );
}

function absolute(folder: string | undefined): string | undefined {
  return folder && path.isAbsolute(folder) ? folder : undefined;
}

/** 64-bit FNV-1a. It names the stores that users have, so it must not change. */
function keyOf(...paths: string[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(withSlashes(paths.join('\0'))))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}
