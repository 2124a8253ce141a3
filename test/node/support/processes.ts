import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { Folder } from '../../support/repository';

let bundle: string | undefined;

/** Bundled once, since some tests start it dozens of times. */
export function childProgram() {
  if (!bundle) {
    const outfile = new Folder().path('child.cjs');
    buildSync({
      entryPoints: [path.join(__dirname, 'child.ts')],
      outfile,
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
      loader: { '.md': 'text', '.txt': 'text' },
    });
    bundle = outfile;
  }
  return bundle;
}

export function runChild(args: string[], cwd?: string) {
  return spawnSync(process.execPath, [childProgram(), ...args], { cwd, encoding: 'utf8' });
}
