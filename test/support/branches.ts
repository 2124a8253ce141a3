import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mock } from 'node:test';
import { mb } from './cli';
import { Folder, type Repository } from './repository';

export type Work = (repository: Repository) => Promise<unknown>;

export const run =
  (...args: string[]): Work =>
  async ({ root }) => {
    const { status, stdout, stderr } = await mb(root, ...args);
    assert.equal(status, 0, `mb ${args.join(' ')}: ${stdout}${stderr}`);
  };

/** Does the work with the clock at that day, and commits it. */
export async function workOn(repository: Repository, work: Work, day: string) {
  mock.timers.enable({ apis: ['Date'], now: new Date(`${day}T12:00:00`) });
  await work(repository).finally(() => mock.timers.reset());
  assert.notEqual(repository.git('status', '--porcelain'), '', 'Nothing was written.');
  return repository.commit({}, 'Upkeep', day);
}

/** The files that conflict when git merges two commits as a server does, with no work tree. */
export function conflictsBetween({ root }: Repository, ours: string, theirs: string) {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', ours, theirs];
  const { status, stdout, stderr } = spawnSync('git', args, { cwd: root, encoding: 'utf8' });
  assert.ok(stdout !== '' && (status === 0 || status === 1), stderr);
  return stdout.trim().split('\n').slice(1);
}

const CHECKSUMS = /\b(?:hash|by)=[\w.]+|"hash": "\w+"/g;

/** Whether a file that conflicts would merge if it held no checksum or release of ours. */
export function mergesWithoutChecksums({ root }: Repository, file: string, commits: Record<string, string>) {
  const sides = new Folder();
  for (const [side, commit] of Object.entries(commits)) {
    const { stdout } = spawnSync('git', ['show', `${commit}:${file}`], { cwd: root, encoding: 'utf8' });
    sides.write({ [side]: stdout.replace(CHECKSUMS, '') });
  }
  const { status, stderr } = spawnSync('git', ['merge-file', 'ours', 'base', 'theirs'], { cwd: sides.root });
  assert.equal(String(stderr), '');
  return status === 0;
}
