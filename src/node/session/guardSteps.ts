// What the guard remembers of a session. Lines are only added, so the hooks of parallel calls lose nothing.
import fs from 'node:fs';
import type { Step } from '../../core/guard/gates';
import { readJsonLines } from '../files/json';
import { attempt } from '../files/systemErrors';
import { readySessionFile, sessionFileOf } from './state';

export function readSteps(root: string, session: string): Step[] {
  return readJsonLines(sessionFileOf(root, `guard-${session}`));
}

/** Never throws: a ruling stands even where it cannot be remembered. */
export function addSteps(root: string, session: string, steps: Step[]): void {
  const rows = steps.map((step) => `${JSON.stringify(step)}\n`).join('');
  if (rows)
    attempt(() => fs.appendFileSync(readySessionFile(root, `guard-${session}`), rows, { mode: 0o600 }));
}
