import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { BUNDLE_OPTIONS } from '../../scripts/setup/bundling.mjs';

const CHECKOUT = path.join(__dirname, '../..');

let built: string | undefined;
let loaded: { run(args: string[]): Promise<void> } | undefined;

/** The real `cli.js`, built once from the source. */
export function builtCli() {
  if (!built) {
    const folder = path.join(process.env.TEST_SCRATCH!, 'dist');
    execFileSync(process.execPath, ['esbuild.config.mjs', folder], { cwd: CHECKOUT });
    built = path.join(folder, 'cli.js');
  }
  return built;
}

/** The same program as a module. It lies in the build, since packs copy the files beside it. */
function loadedCli() {
  if (!loaded) {
    const outfile = path.join(path.dirname(builtCli()), 'main.cjs');
    buildSync({ ...BUNDLE_OPTIONS, entryPoints: [path.join(CHECKOUT, 'src/cli/main.ts')], outfile });
    loaded = createRequire(__filename)(outfile);
  }
  return loaded!;
}

interface Call {
  cwd: string;
  input?: string;
  /** Added to the environment. */
  env?: Record<string, string>;
}

const NO_FILE = fs.openSync(os.devNull, 'r');

let isRunning = false;

/** Runs `mb` in this process, which lends it a folder, an environment and streams meanwhile. */
export async function runMb(args: string[], { cwd, input = '', env = {} }: Call) {
  const { run } = loadedCli();
  assert.ok(!isRunning, 'One process runs one command at a time.');
  const [stdout, stderr] = [Object.assign(new PassThrough(), { fd: NO_FILE }), new PassThrough()];
  const printed = Promise.all([text(stdout), text(stderr)]);
  const lent = { stdin: Readable.from([Buffer.from(input)]), stdout, stderr };
  const own = Object.keys(lent).map(
    (name) => [name, Object.getOwnPropertyDescriptor(process, name)!] as const,
  );
  const [folder, variables] = [process.cwd(), { ...process.env }];
  let status: number;
  try {
    isRunning = true;
    process.chdir(cwd);
    Object.assign(process.env, env);
    for (const [name, value] of Object.entries(lent))
      Object.defineProperty(process, name, { value, configurable: true });
    await run(args);
    status = Number(process.exitCode ?? 0);
  } finally {
    for (const [name, descriptor] of own) Object.defineProperty(process, name, descriptor);
    process.chdir(folder);
    for (const name of Object.keys(env)) delete process.env[name];
    Object.assign(process.env, variables);
    process.exitCode = undefined;
    isRunning = false;
    stdout.end();
    stderr.end();
  }
  const [out, err] = await printed;
  return { status, stdout: out, stderr: err };
}

export const mb = (cwd: string, ...args: string[]) => runMb(args, { cwd });

/** In a process of its own, which has read no page before and so knows no secret. */
export function spawnMb(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [builtCli(), ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** Runs `mb hook`, which must end quietly with 0, and returns its answer. */
export async function hook(project: { root: string }, args: string[], payload: object | string, env = {}) {
  const input = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const { status, stdout, stderr } = await runMb(['hook', ...args], { cwd: project.root, input, env });
  assert.deepEqual([status, stderr], [0, '']);
  return JSON.parse(stdout);
}
