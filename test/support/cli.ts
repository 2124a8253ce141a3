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
