import fs from 'node:fs';
import path from 'node:path';
import { inEnglish } from '../../../src/core/base/message';
import { Project } from '../../../src/core/project/project';
import { planClean } from '../../../src/core/upkeep/clean/clean';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { Repository, type Folder } from '../../support/repository';

export const TODAY = '2026-03-15';
export const ARCHIVE = 'memory-bank/archive/progress-2025-01.md';

/** What all of a page's archive files hold. */
export const archivedIn = (folder: Folder, page = 'progress.md') =>
  (folder.has('memory-bank/archive') ? fs.readdirSync(folder.path('memory-bank/archive')) : [])
    .filter((name) => name.startsWith(`${path.basename(page, '.md')}-`))
    .map((name) => folder.read(`memory-bank/archive/${name}`))
    .join('\n\n');

/** Long enough to cost more than the link that takes its place. */
export const story = (name: string) =>
  `shipped ${name} with its parser, its printer, its fixtures, its benchmark, a page of the manual and a long line of thanks to all who tried it on their own parcels, crates and pallets`;

export function projectOn(folder: Folder, today = TODAY) {
  return new Project({ ...openProject(folder.root, { git: folder instanceof Repository }).workspace, today });
}

/** By default, archives all that may go. */
export async function clean(folder: Folder, budget = 1, today = TODAY) {
  const cleaning = await planClean(projectOn(folder, today), { budget });
  await applyPlan(folder.root, cleaning.plan, { git: folder instanceof Repository });
  return { ...cleaning, notes: cleaning.plan.notes.map(inEnglish).join('\n') };
}

export const bytesOf = (folder: Folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder.root, { recursive: true, encoding: 'utf8' })
      .map((name) => [
        name,
        fs.statSync(folder.path(name)).isFile() && fs.readFileSync(folder.path(name), 'hex'),
      ]),
  );
