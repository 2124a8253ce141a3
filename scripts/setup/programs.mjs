import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from './locations.mjs';

/** The first of the names that is on PATH, as a full path. An absolute name is only looked up. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((end) => path.resolve(folder, name + end))))
    .find(isExecutable);
}

function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Runs a program to its end with its output shown; true when it succeeded. */
export function succeeds(program, args, options = {}) {
  const settings = { cwd: CHECKOUT, stdio: 'inherit', ...options };
  // Node starts a Windows batch file only through the shell.
  const result = /\.(cmd|bat)$/i.test(program)
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), { ...settings, shell: true })
    : spawnSync(program, args, settings);
  return result.status === 0;
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) {
    throw new Error(`This command failed: ${[path.basename(program), ...args].join(' ')}`);
  }
}

export function npm(args, options) {
  run(findProgram('npm') ?? 'npm', [...args, '--no-audit', '--no-fund'], options);
}

/** The result of the first route that works. Says why each earlier one did not. */
export async function firstThatWorks(routes, advice) {
  for (const [name, route] of Object.entries(routes)) {
    try {
      return await route();
    } catch (error) {
      console.log(`Cannot use ${name}: ${error.message.split('\n')[0]}`);
    }
  }
  throw new Error(advice);
}

/** Runs a script's body; a failure ends it with its message and no stack trace. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(`\n${error.message}`);
    process.exit(1);
  }
}
