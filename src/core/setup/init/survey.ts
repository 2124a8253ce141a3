import type { Bank } from '../../bank/bank';
import { coreRoleOf } from '../../bank/layouts';
import type { Phrases } from '../../bank/templates/templates';
import { baseName, isInside, relativePath } from '../../base/paths';
import type { Files, Workspace } from '../../base/ports';
import type { Manifest } from '../../project/manifests/manifest';
import type { Project } from '../../project/project';

/** The part of the project that a bank describes. Paths are relative to `home`. */
export interface Survey {
  home: string;
  files: Files;
  /** Without the bank and code that is not the project's own. */
  paths: string[];
  /** Those that describe the product, nearest to the root first. */
  manifests: Manifest[];
  /** Those of the test projects. */
  testManifests: Manifest[];
  phrases: Phrases;
  pause: Workspace['pause'];
  /** Those of these project paths that are no more private than the new pages. */
  quotable: (paths: string[]) => Promise<string[]>;
}

const FOREIGN = /(?:^|\/)(?:node_modules|vendor|third[_-]party|\.?venv|__pycache__|dist|target|coverage)\//;
const SAMPLES =
  /(?:^|\/)(?:\.[^/]+|(?:__)?(?:fixtures?|tests?|mocks?)(?:__)?|test-?data|examples?|samples?|templates?|demos?|bench(?:marks?)?)\//i;

export const isSample = (path: string): boolean => SAMPLES.test(path);

/** The product or its tests, but no fixture or example. */
export const isOfProject = (path: string): boolean =>
  !isSample(path.replace(/(^|\/)(?:__)?tests?(?:__)?\//gi, '$1'));

export async function surveyOf(project: Project, bank: Bank, phrases: Phrases): Promise<Survey> {
  const { home } = bank;
  const isBank = (path: string): boolean =>
    bank.dir === home ? coreRoleOf(baseName(path)) !== undefined : isInside(bank.dir, path);
  const paths = (await project.tree()).files
    .filter((path) => isInside(home, path) && !isBank(path))
    .map((path) => (home ? relativePath(home, path) : path))
    .filter((path) => !FOREIGN.test(path));
  const pages = bank.missing.map(({ path }) => path);
  const quotable = async (files: string[]): Promise<string[]> => {
    const withheld = new Set(await project.workspace.tooPrivateFor?.(pages, files));
    return files.filter((path) => !withheld.has(path));
  };
  const found = await project.manifests();
  const open = new Set(await quotable(found.map(({ path }) => path)));
  const own = found
    .filter(({ path, broken }) => !broken && isInside(home, path) && open.has(path))
    .map((manifest) => ({ ...manifest, path: relativePath(home, manifest.path) }))
    .filter(({ path }) => !FOREIGN.test(path))
    .sort((a, b) => depthOf(a.path) - depthOf(b.path) || b.dependencies.length - a.dependencies.length);
  const manifests = own.filter(({ path }) => !isSample(path));
  const testManifests = own.filter(({ path }) => isSample(path) && isOfProject(path));
  const { files, pause } = project.workspace;
  return { home, files, paths, manifests, testManifests, phrases, pause, quotable };
}

export function depthOf(path: string): number {
  return path.split('/').length - 1;
}

/** Each value once with its count, the commonest first. */
export function byFrequency(values: string[]): [value: string, count: number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));
}
