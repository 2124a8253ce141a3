import type { Command } from 'commander';
import { lossesOf } from '../core/features/losses';
import { message, UserError } from '../core/message';
import { filesNamed, oneOf } from '../node/namedFiles';
import { keepLoss, restoreVersion } from '../node/keptVersions';
import { findProjectRoot, openProject } from '../node/project';
import { say } from './output';
import { addWriteFlags, showPlan, type WriteFlags } from './plans';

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
  const root = findProjectRoot(process.cwd());
  const { files: named, isFolder } = await filesNamed(root, process.cwd(), name);
  const project = openProject(root);
  const lost = (await lossesOf(project)).map(({ path }) => path).filter((path) => named.includes(path));
  // A deleted page with next to no text is no loss, but the folder is not whole without it.
  const tree = await project.tree();
  const deleted = keep ? [] : named.filter((path) => tree.listing.blobs.has(path) && !tree.hasFile(path));
  const files = isFolder && id === undefined ? [...new Set([...lost, ...deleted])] : [oneOf(name, named)];
  if (files.length === 0 || (keep && lost.length === 0)) return say(`${name} has no open loss.`);
  for (const file of files) {
    if (keep) {
      if (!dryRun) await keepLoss(root, file);
      say(`${dryRun ? 'Would keep' : 'Kept'} ${file} as it is.`);
      continue;
    }
    const plan = await restoreVersion(root, file, id, { dryRun });
    if (dryRun || plan.changes.length === 0) showPlan(plan);
    else say(`Restored ${file}. "mb undo" takes that back.`);
  }
}
