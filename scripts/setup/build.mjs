// Runs before node_modules exists, so packages are only imported on demand.
import fs from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from './locations.mjs';
import { npm, run } from './programs.mjs';

const readJson = (file) => JSON.parse(fs.readFileSync(path.join(CHECKOUT, file), 'utf8'));

function isInstalled() {
  try {
    return Object.entries(readJson('package-lock.json').packages).every(
      ([folder, { version, optional }]) =>
        folder === '' || optional || readJson(path.join(folder, 'package.json')).version === version,
    );
  } catch {
    return false;
  }
}

export function installAndBuild() {
  if (!isInstalled()) {
    console.log('Installing the dependencies…');
    // Within `npm install --global`, npm would inherit that flag. Scripts would run `prepare` again.
    npm(['ci', '--include=dev', '--global=false', '--location=project', '--ignore-scripts']);
  }
  run(process.execPath, ['esbuild.config.mjs']);
}

/** Packs what was built last, and returns the path of the .vsix. */
export function packageExtension(folder, { quiet = false } = {}) {
  const { name, version } = readJson('package.json');
  const vsix = path.join(folder, `${name}-${version}.vsix`);
  const vsce = path.join('node_modules', '@vscode', 'vsce', 'vsce');
  const flags = ['--no-dependencies', '--no-rewrite-relative-links', '--allow-missing-repository'];
  run(process.execPath, [vsce, 'package', ...flags, '--out', vsix], {
    stdio: ['ignore', quiet ? 'ignore' : 'inherit', 'inherit'],
  });
  return vsix;
}
