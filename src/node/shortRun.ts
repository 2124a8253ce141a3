// V8 prepares for a long life: it optimises and collects garbage in the background, grows its heap in small steps,
// compiles each pattern twice, and learns from a function's calls only after several. A usual check is over before
// that pays.
import { setFlagsFromString } from 'node:v8';

/** Flags come and go between versions, and an editor's own runtime may refuse to change them. */
const TRIED_ENGINES = /^1[123]\..*-node\./;
const SHORT_RUN_SECONDS = 1.5;
const FOR_LONG_RUNS = ['opt', 'incremental-marking', 'parallel-scavenge'];

/** For a process that makes one check. Once it has run for a while, V8 optimises after all. */
export function expectShortRun(): void {
  const left = SHORT_RUN_SECONDS - process.uptime();
  if (left <= 0 || !TRIED_ENGINES.test(process.versions.v8) || 'bun' in process.versions) return;
  const setAll = (prefix: string): void =>
    setFlagsFromString(FOR_LONG_RUNS.map((flag) => prefix + flag).join(' '));
  setFlagsFromString('--regexp-tier-up-ticks=0 --semi-space-growth-factor=6 --no-lazy-feedback-allocation');
  setAll('--no-');
  setTimeout(setAll, left * 1000, '--').unref();
}
