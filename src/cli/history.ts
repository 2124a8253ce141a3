import type { Command } from 'commander';
import { inEnglish, message, UserError } from '../core/base/message';
import { lossesOf } from '../core/losses/losses';
import { onlyCopiesOf } from '../core/losses/onlyCopies';
import { versionsOf, type Version } from '../node/losses/keptVersions';
import { purgeHistory, purgeLocalVerdicts } from '../node/losses/purge';
import { findProjectRoot, openProject } from '../node/project';
import { filesNamed, oneOf } from '../workflows/namedFiles';
import { oneLine, say } from './output';
import { consents } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

const ID_LENGTH = 8;

export function register(program: Command): void {
  const command = program
    .command('history [file]')
    .description('list the saved versions of bank files')
    .option('--purge', 'erase every snapshot and the verdicts on private files, as after removing a secret');
  addWriteFlags(command).action(async (name: string | undefined, flags: WriteFlags & { purge?: boolean }) => {
    const root = findProjectRoot(process.cwd());
    if (!flags.purge) return list(root, name);
    if (name !== undefined)
      throw new UserError(message('--purge erases the snapshots of every file. Name no file.'));
    if (!flags.yes && !(await mayPurge(root, flags))) return;
    const count = await purgeHistory(root, { dryRun: flags.dryRun });
    if (count === 0) say('There are no snapshots.');
    else if (flags.dryRun) say(`Would erase every snapshot (${count}).`);
    else say(`Erased every snapshot (${count}). Commits are not touched.`);
    const verdicts = await purgeLocalVerdicts(root, { dryRun: flags.dryRun });
    if (verdicts > 0)
      say(`${flags.dryRun ? 'Would erase' : 'Erased'} the verdicts that quote private files (${verdicts}).`);
  });
}

/** Asks first where a snapshot holds text that is missing from the bank. */
async function mayPurge(root: string, { dryRun }: WriteFlags): Promise<boolean> {
  const paths = await onlyCopiesOf(openProject(root));
  if (paths.length === 0) return true;
  for (const path of paths) say(`A snapshot is the only copy of text that ${oneLine(path)} has lost.`);
  if (dryRun || (await consents('Erase it all the same?'))) return true;
  process.exitCode = 1;
  return false;
}

function localTime(time: string): string {
  const date = new Date(Date.parse(time) || 0);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 19)
    .replace('T', ' ');
}

function rowOf({ id, time, size, path, title }: Version): string {
  return [id.slice(0, ID_LENGTH), localTime(time), `${size} B`.padStart(9), path, inEnglish(title)].join(
    '  ',
  );
}

async function list(root: string, name: string | undefined): Promise<void> {
  const file =
    name === undefined ? undefined : oneOf(name, (await filesNamed(root, process.cwd(), name)).files);
  const versions = await versionsOf(root, file);
  if (versions.length === 0) say(file ? `There is no version of ${file} yet.` : 'There are no snapshots.');
  for (const version of versions) say(rowOf(version));
  for (const { path, reason, id } of await lossesOf(openProject(root)))
    if ((file ?? path) === path) say(`${inEnglish(reason)} The copy is ${id.slice(0, ID_LENGTH)}.`);
}
