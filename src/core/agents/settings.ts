// An agent's settings and global rules, which can take a project's rule out of force.
import { message } from '../base/message';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { valueAt, type Json } from '../changes/jsonEdits';
import type { Idleness } from './agent';

const HOME = '~/';

export const isUsersOwn = (path: string): boolean => path.startsWith(HOME);

/** The project's files, and the user's below `~/`. Only for paths that an agent's model names, never for a project's. */
export function withUserFiles(files: Files, user?: Files): Files {
  return {
    read: async (path) =>
      isUsersOwn(path) ? (user?.read(path.slice(HOME.length)) ?? { kind: 'missing' }) : files.read(path),
    list: async (path) => (isUsersOwn(path) ? (user?.list(path.slice(HOME.length)) ?? []) : files.list(path)),
    kindOf: async (path) => (isUsersOwn(path) ? user?.kindOf(path.slice(HOME.length)) : files.kindOf(path)),
  };
}

/** From the first of these JSON files that sets it. */
export async function settingIn(files: Files, paths: string[], at: string[]): Promise<Json | undefined> {
  for (const path of paths) {
    const value = valueAt((await textIn(files, path)) ?? '', at);
    if (value !== undefined) return value;
  }
  return undefined;
}

export async function stringsIn(files: Files, path: string, at: string[]): Promise<string[]> {
  return [await settingIn(files, [path], at)].flat().filter((value) => typeof value === 'string');
}

export function switchedOffBy(setting: string, path: string): Idleness {
  return { reason: message('"{0}" in {1} switches it off.', setting, path), broken: false };
}

const EDITOR_SETTINGS = '.vscode/settings.json';

export async function switchedOffInEditor(
  files: Files,
  ...at: [string, ...string[]]
): Promise<Idleness | undefined> {
  const isOff = (await settingIn(files, [EDITOR_SETTINGS], at)) === false;
  return isOff ? switchedOffBy(at[0], EDITOR_SETTINGS) : undefined;
}

export function passedOverFor(rival: string): Idleness {
  return { reason: message('It reads {0} instead.', rival), broken: false };
}
