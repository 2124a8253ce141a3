import { baseName, folderOf } from '../../base/paths';
import type { FileContent, Files, Workspace } from '../../base/ports';
import { remembering } from '../../base/remembering';
import { readingOnce } from '../readingOnce';
import { withoutRepeats } from './dependencies';
import { cargoToml } from './ecosystems/cargo';
import { composerJson } from './ecosystems/composer';
import { composeFile, dockerfile } from './ecosystems/containers';
import { denoJson } from './ecosystems/deno';
import { godotProject, unityPackages, unityVersion } from './ecosystems/games';
import { goMod } from './ecosystems/go';
import { gradleBuild, gradleWrapper, versionCatalogue } from './ecosystems/gradle';
import { justfile } from './ecosystems/just';
import { makefile } from './ecosystems/make';
import { pomXml } from './ecosystems/maven';
import { packageJson } from './ecosystems/npm';
import { globalJson, msbuildProject, packagesConfig } from './ecosystems/nuget';
import { pubspec } from './ecosystems/pub';
import { pipfile, pyproject } from './ecosystems/pyproject';
import { condaEnvironment, requirementsFile, requirementsFolder } from './ecosystems/requirements';
import { gemfile, gemspec, podfile } from './ecosystems/ruby';
import {
  flutterVersion,
  miseToml,
  runtimeTxt,
  rustToolchain,
  toolVersions,
  versionFile,
} from './ecosystems/runtimes';
import { setupCfg, setupPy } from './ecosystems/setuptools';
import { packageSwift, xcodeProject } from './ecosystems/swift';
import { taskfile } from './ecosystems/task';
import { githubWorkflow } from './ecosystems/workflows';
import type { Manifest } from './manifest';
import type { Reader } from './reader';

/** The first that fits a path reads it, so a workflow named compose.yml is a workflow. */
const READERS: Reader[] = [
  githubWorkflow,
  packageJson,
  denoJson,
  unityPackages,
  unityVersion,
  godotProject,
  pyproject,
  pipfile,
  requirementsFile,
  requirementsFolder,
  condaEnvironment,
  setupCfg,
  setupPy,
  cargoToml,
  goMod,
  pomXml,
  gradleBuild,
  versionCatalogue,
  gradleWrapper,
  msbuildProject,
  packagesConfig,
  globalJson,
  composerJson,
  gemfile,
  gemspec,
  pubspec,
  packageSwift,
  xcodeProject,
  podfile,
  versionFile,
  toolVersions,
  miseToml,
  rustToolchain,
  runtimeTxt,
  flutterVersion,
  dockerfile,
  composeFile,
  makefile,
  justfile,
  taskfile,
];

/** Turns most files away in one step. */
const ANY_NAME = new RegExp(READERS.map(({ file }) => file.source).join('|'), 'i');

/** Folders that hold other people's packages. A virtual environment keeps its own in site-packages, whatever its name. */
const INSTALLED =
  /(?:^|\/)(?:node_modules|bower_components|vendor|\.?venv|\.?virtualenv|(?:site|dist)-packages|__pypackages__|\.tox|\.nox|\.yarn|\.dart_tool|\.build|\.terraform|Pods|PackageCache)\//;
const LONGEST_TEXT = 2_000_000;
const FILES_AT_ONCE = 8;

/** Names recur from folder to folder, and all through a history. */
const mayBeManifest = remembering((name) => ANY_NAME.test(name));

function readerOf(path: string): Reader | undefined {
  const name = baseName(path);
  if (!mayBeManifest(name) || INSTALLED.test(path)) return undefined;
  return READERS.find(({ file, folder }) => file.test(name) && (folder?.test(folderOf(path)) ?? true));
}

export function isManifest(path: string): boolean {
  return readerOf(path) !== undefined;
}

interface Reading {
  text: string;
  manifest: Manifest;
}

/** Reads those of `paths` that are manifests and exist, in their order. Only `pause` can reject. */
export async function readManifests(
  files: Files,
  paths: string[],
  pause?: Workspace['pause'],
  kept?: Map<string, Reading>,
): Promise<Manifest[]> {
  // Every package of a workspace asks for the same few files at its root.
  const shared = readingOnce(files);
  const wanted = paths.filter(isManifest);
  const manifests: (Manifest | undefined)[] = [];
  for (let start = 0; start < wanted.length; start += FILES_AT_ONCE) {
    const batch = wanted.slice(start, start + FILES_AT_ONCE);
    manifests.push(...(await Promise.all(batch.map((path) => readManifest(path, shared, kept)))));
    await pause?.();
  }
  return manifests.filter((manifest) => manifest !== undefined);
}

export async function readManifest(
  path: string,
  files: Pick<Files, 'read'>,
  kept?: Map<string, Reading>,
): Promise<Manifest | undefined> {
  const content = await files.read(path);
  if (content.kind === 'missing' || !isManifest(path)) return undefined;
  const empty: Manifest = { path, dependencies: [], scripts: [] };
  const text = textOf(content);
  if (text === undefined) return { ...empty, broken: true };
  const known = kept?.get(path);
  if (known?.text === text) return known.manifest;
  let restsOnOthers = false;
  try {
    const declared = await readerOf(path)?.read({
      path,
      text,
      async read(other) {
        restsOnOthers = true;
        return textOf(await files.read(other));
      },
    });
    if (!declared) return undefined;
    const stated = Object.fromEntries(Object.entries(declared).filter(([, value]) => value));
    const manifest = { ...empty, ...stated, dependencies: withoutRepeats(declared.dependencies ?? []) };
    if (!restsOnOthers) kept?.set(path, { text, manifest });
    return manifest;
  } catch {
    return { ...empty, broken: true };
  }
}

function textOf(content: FileContent): string | undefined {
  if (content.kind !== 'text' || content.text.length > LONGEST_TEXT) return undefined;
  return content.text.replace(/\r\n?/g, '\n');
}
