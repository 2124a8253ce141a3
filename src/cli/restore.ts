import type { Command } from 'commander';
import { message, UserError } from '../core/base/message';
import { lossesOf } from '../core/losses/losses';
import { keepLosses } from '../node/losses/keptVersions';
import { restoreFolder } from '../node/losses/restoreTogether';
import { openProject } from '../node/project';
import { filesNamed, oneOf } from '../workflows/namedFiles';
import { restoreFile } from '../workflows/restore';
import { acting, show } from './frontEnd';
import { say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface RestoreFlags extends WriteFlags {
  keep?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('restore <file> [id]')
    .description('bring back an earlier version of a bank file, or all that a folder has lost')
    .option('--keep', 'accept the loss and leave the file as it is');
  addWriteFlags(command).action(run);
}

async function run(name: string, id: string | undefined, { keep, dryRun }: RestoreFlags): Promise<void> {
  if (keep && id !== undefined)
    throw new UserError(message('--keep leaves the file as it is, so it takes no version.'));
  const front = acting({ dryRun });
  const { root } = front;
  const { files, folder } = await filesNamed(root, process.cwd(), name);
  const isWhole = folder !== undefined && id === undefined;
  if (keep) return keepAll(root, name, isWhole ? files : [oneOf(name, files)], dryRun);
  if (isWhole) return restoreAll(root, name, folder, dryRun);
  const file = oneOf(name, files);
  const plan = await restoreFile(front, file, id);
  if (plan === 'declined') return;
  if (dryRun || plan.changes.length === 0) show(plan);
  else say(`Restored ${file}. "mb undo" takes that back.`);
}

async function keepAll(root: string, name: string, files: string[], dryRun?: boolean): Promise<void> {
  const kept = dryRun
    ? (await lossesOf(openProject(root))).map(({ path }) => path).filter((path) => files.includes(path))
    : await keepLosses(root, files);
  if (kept.length === 0) say(`${name} has no open loss.`);
  for (const file of kept) say(`${dryRun ? 'Would keep' : 'Kept'} ${file} as it is.`);
}

async function restoreAll(root: string, name: string, folder: string, dryRun?: boolean): Promise<void> {
  const plan = await restoreFolder(root, folder, { dryRun });
  const { changes, notes } = plan;
  if (changes.length + notes.length === 0) return say(`${name} has no open loss.`);
  if (dryRun) return show(plan);
  for (const { path } of changes) say(`Restored ${path}.`);
  if (changes.length > 0) say('"mb undo" takes that back.');
  for (const note of notes) say(note);
  if (notes.length > 0) process.exitCode = 1;
}
