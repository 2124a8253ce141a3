import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';

let built: string | undefined;

/** The real `cli.js`, built once from the source with the bundles that it loads. */
export function builtCli() {
  if (!built) {
    const folder = path.join(process.env.TEST_SCRATCH!, 'dist');
    execFileSync(process.execPath, ['esbuild.config.mjs', folder], { cwd: path.join(__dirname, '../..') });
    built = path.join(folder, 'cli.js');
  }
  return built;
}

/** Runs the real `mb`. */
export function mb(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [builtCli(), ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** Runs the real `mb hook`, which must end quietly with 0, and returns its answer. */
export function hook(project: { root: string }, args: string[], payload: object | string, env = {}) {
  const input = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const options = { cwd: project.root, input, encoding: 'utf8', env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [builtCli(), 'hook', ...args], options);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout ? JSON.parse(stdout) : {};
}
