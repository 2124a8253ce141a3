import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import type { Command } from 'commander';
import { withSharedProvenance } from '../core/bank/provenance';
import { message, UserError } from '../core/base/message';
import { extensionOf } from '../core/base/paths';
import { mergePage } from '../core/merge/merge';
import { bySide, type Versions } from '../core/merge/pieces';
import { undoesCleaning } from '../core/merge/signposts';
import { DRIVER_EXIT } from '../core/setup/packs/merge';
import { mergeSettings } from '../core/setup/packs/sharedSettings';
import { cleanMergeOf } from '../node/git/mergeDriver';

export function register(program: Command): void {
  program
    .command('git-merge <base> <ours> <theirs> <marker-size> <path> [labels...]')
    .description("merge a bank page or an agent's hooks, as git's merge driver")
    .action((base: string, ours: string, theirs: string, size: string, path: string, labels: string[]) =>
      run({ base, ours, theirs }, Number(size), path, labels),
    );
}

function textIn(file: string): string {
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UserError(message('{0} is not UTF-8 text.', file));
  return bytes.toString();
}

/** Git takes the result from our side's file. After a failure it merges that file itself, so it is replaced whole. */
function answer(file: string, content: Buffer | string, exitCode: number): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(draft, content);
    fs.renameSync(draft, file);
    process.exitCode = exitCode;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function run(files: Versions<string>, markerSize: number, path: string, names: string[]): void {
  if (!Number.isInteger(markerSize) || markerSize < 1)
    throw new UserError(message('The size of a conflict marker is a whole number above 0.'));
  const texts = { base: textIn(files.base), ...bySide((side) => textIn(files[side])) };
  // What git can merge comes out the same for teammates without the tool.
  const clean = cleanMergeOf(files);
  if (clean && !undoesCleaning(texts, clean.toString())) return answer(files.ours, clean, DRIVER_EXIT.merged);
  if (extensionOf(path) === 'json') {
    const merged = mergeSettings(texts);
    // With any other exit code, git marks the conflict itself.
    return merged === undefined ? undefined : answer(files.ours, merged, DRIVER_EXIT.merged);
  }
  const [ours = 'ours', theirs = 'theirs'] = names;
  const { text, conflicts } = mergePage(withSharedProvenance(texts), {
    path,
    markerSize,
    labels: { ours, theirs },
  });
  answer(files.ours, text, conflicts > 0 ? DRIVER_EXIT.conflict : DRIVER_EXIT.merged);
}
