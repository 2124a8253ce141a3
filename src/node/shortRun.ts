// V8 prepares for a long life: it optimises and collects garbage in the background, grows its heap in small steps,
// compiles each pattern twice, and learns from a function's calls only after several. A usual check is over before
// that pays, and loses a fifth of its time to it.
import { setFlagsFromString } from 'node:v8';
// Node's own compiled code holds only under the usual flags, so what a check needs of it is loaded first.
import 'node:child_process';
import 'node:os';
import 'node:timers/promises';

/** Flags come and go between versions, and an editor's own runtime may refuse to change them. */
const TRIED_ENGINES = /^1[123]\..*-node\./;
const SHORT_RUN_MS = 1500;
const FOR_LONG_RUNS = ['opt', 'incremental-marking', 'parallel-scavenge'];

/**
 * For a process that makes one check. If that takes long, V8 optimises after all. Call the result to have the
 * flags as they were just after this call, since compiled code is tied to them.
 */
export function expectShortRun(): () => void {
  if (!TRIED_ENGINES.test(process.versions.v8) || 'bun' in process.versions) return () => undefined;
  const beBrief = (): void => setFlagsFromString(FOR_LONG_RUNS.map((flag) => `--no-${flag}`).join(' '));
  setFlagsFromString('--regexp-tier-up-ticks=0 --semi-space-growth-factor=6 --no-lazy-feedback-allocation');
  beBrief();
  setTimeout(
    () => setFlagsFromString(FOR_LONG_RUNS.map((flag) => `--${flag}`).join(' ')),
    SHORT_RUN_MS,
  ).unref();
  return beBrief;
}
