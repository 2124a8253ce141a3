// Where agents keep the settings for all of a user's projects.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import type { UserFolders } from '../../core/agents/agent';
import { NoAgentHere } from '../../core/agents/agents';
import { inEnglish, type Message } from '../../core/base/message';
import type { Files } from '../../core/base/ports';
import type { ChangePlan } from '../../core/changes/plan';
import { isWithin, pathFrom } from '../files/boundary';
import { nodeFiles } from '../files/files';
import { launcherIn, userLauncherHome } from './launcher';

/** How Cline asks each system for the Documents folder, which can be redirected or translated. */
const DOCUMENTS_QUERIES: Partial<Record<NodeJS.Platform, [string, string[]]>> = {
  win32: [
    'powershell',
    [
      '-NoProfile',
      '-Command',
      "[Console]::OutputEncoding = [Text.Encoding]::UTF8; [Environment]::GetFolderPath('MyDocuments')",
    ],
  ],
  linux: ['xdg-user-dir', ['DOCUMENTS']],
};

/** A folder that plans are made for and applied to, with `git: false`. */
export interface UserSite {
  root: string;
  files: Files;
  user: UserFolders;
}

/** The home folder, then each folder of settings that has been moved out of it. */
export async function userSites(clineExtension?: string): Promise<UserSite[]> {
  const home = os.homedir();
  const chosen = (variable: string, usual: string): string =>
    path.resolve(home, process.env[variable] || usual);
  const documents = await documentsFolder();
  const isDocumentsMoved = path.relative(documents, path.join(home, 'Documents')) !== '';
  const folders = Object.entries({
    config: chosen('XDG_CONFIG_HOME', '.config'),
    documents,
    cline: chosen('CLINE_DIR', '.cline'),
    ...(clineExtension ? { clineExtension } : {}),
  });
  const siteAt = (root: string): UserSite => {
    const inside = folders.filter(([, folder]) => isWithin(root, folder));
    const relative = inside.map(([name, folder]): [string, string] => [name, pathFrom(root, folder)]);
    return {
      root,
      files: nodeFiles(root),
      user: { ...Object.fromEntries(relative), isDocumentsMoved, launcher: launcherIn(userLauncherHome()) },
    };
  };
  // A folder that the user has named is made when it is first needed, as the agents do it.
  const moved = folders.filter(
    ([name, folder]) =>
      !isWithin(home, folder) && (['config', 'cline'].includes(name) || fs.existsSync(folder)),
  );
  return [siteAt(home), ...moved.map(([, folder]) => siteAt(folder))];
}

async function documentsFolder(): Promise<string> {
  const usual = path.join(os.homedir(), 'Documents');
  const query = DOCUMENTS_QUERIES[process.platform];
  if (!query) return usual;
  // Windows looks for a program in the current folder first, and that must not be the project.
  const answer = await promisify(execFile)(...query, {
    cwd: os.homedir(),
    timeout: 10_000,
    windowsHide: true,
  }).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  );
  return path.isAbsolute(answer) ? answer : usual;
}

/** The plans that change something or have a note of their own, or else the first. A site where the agents have nothing is passed over. */
export async function plansForUser(
  planFor: (site: UserSite) => Promise<ChangePlan>,
  clineExtension?: string,
): Promise<{ root: string; plan: ChangePlan }[]> {
  const sites = await userSites(clineExtension);
  const plans: { root: string; plan: ChangePlan }[] = [];
  const passedOver: NoAgentHere[] = [];
  const said = new Set<string>();
  const isNew = (note: Message): boolean => !said.has(inEnglish(note));
  for (const site of sites) {
    try {
      const plan = await planFor(site);
      plans.push({ root: site.root, plan: { ...plan, notes: plan.notes.filter(isNew) } });
      for (const note of plan.notes) said.add(inEnglish(note));
    } catch (error) {
      if (!(error instanceof NoAgentHere)) throw error;
      passedOver.push(error);
    }
  }
  if (plans.length === 0 && passedOver[0]) throw passedOver[0];
  const telling = plans.filter(({ plan }) => plan.changes.length + plan.notes.length > 0);
  return telling.length > 0 ? telling : plans.slice(0, 1);
}
