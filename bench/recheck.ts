// Checks as the editor does: once, after an edit of a source file, and after its commit. Prints the times as JSON.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { checkProject } from '../src/core/check/check';
import { KeptFacts } from '../src/core/project/keptFacts';
import { openProject } from '../src/node/project';

/** The editor waits so long for further changes. */
const AFTER_DISK_CHANGE_MS = 600;

async function measure(root: string, source: string): Promise<void> {
  let kept = new KeptFacts();
  async function timedCheck(): Promise<number> {
    await setTimeout(AFTER_DISK_CHANGE_MS);
    const started = performance.now();
    kept = kept.next();
    await checkProject(openProject(root, { kept }));
    return performance.now() - started;
  }
  const first = await timedCheck();
  fs.appendFileSync(path.join(root, source), '\n');
  const edit = await timedCheck();
  execFileSync('git', ['commit', '--quiet', '--all', '--message=Edit'], { cwd: root });
  console.log(JSON.stringify({ first, edit, commit: await timedCheck() }));
}

void measure(process.argv[2] ?? '.', process.argv[3] ?? '');
