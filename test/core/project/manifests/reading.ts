import assert from 'node:assert/strict';
import type { Dependency, VersionRange } from '../../../../src/core/project/manifests/manifest';
import { readManifests } from '../../../../src/core/project/manifests/readers';
import { nodeFiles } from '../../../../src/node/files/files';
import { Folder, type FileSet } from '../../../support/repository';

/** `1.2..2`, or `1.2..` for a floor. */
export const span = (range?: VersionRange) =>
  range && `${range.lowest.join('.')}..${range.below?.join('.') ?? ''}`;

const summary = ({ ecosystem, name, version, scope }: Dependency) =>
  [ecosystem, name, span(version), scope !== 'main' && scope].filter(Boolean).join(' ');

/** Reads the first of the files from a real folder that holds them all. */
export async function tryManifest(files: FileSet) {
  const [manifest] = await readManifests(nodeFiles(new Folder(files).root), Object.keys(files).slice(0, 1));
  return manifest;
}

export async function readManifest(files: FileSet) {
  const manifest = await tryManifest(files);
  assert.ok(manifest && !manifest.broken, 'the manifest is read');
  return {
    ...manifest,
    declared: manifest.dependencies.map(summary),
    scriptNames: manifest.scripts.map(({ name }) => name),
  };
}

export async function assertDeclares(files: FileSet, expected: string[]) {
  const manifest = await readManifest(files);
  assert.deepEqual(manifest.declared.toSorted(), expected.toSorted());
  return manifest;
}
