// A copy of the CLI with scripts that start it. It outlives the extension's folder, which an update deletes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { version } from '../../../package.json';
import windowsScript from '../../../templates/packs/launcher.cmd.txt';
import script from '../../../templates/packs/launcher.sh.txt';
import { OWN_FOLDER } from '../../core/agents/stub';
import { sha256Of } from '../../core/base/sha256';
import { fillTemplate } from '../../core/base/template';
import { isLaterVersion } from '../../core/changes/stamp';
import { withSlashes } from '../files/boundary';
import { readJson } from '../files/json';
import { attempt } from '../files/systemErrors';

const FORMAT = 1;
const BUNDLE = /^(?:cli|standalone|chunk-\w+)\.js$/;
const NAMES = ['memory-bank-keeper', 'mb'];
const RECORD = 'launcher.json';

interface Installed {
  format: number;
  version: string;
  /** The folder in `builds` that holds the bundles. */
  build: string;
  /** The Node programs and editors that have installed it. */
  runtimes: string[];
}

/** What a launcher is made from. */
interface Source {
  /** The folder of the bundles. */
  folder: string;
  version: string;
  runtime: string;
}

const RUNNING: Source = { folder: __dirname, version, runtime: process.execPath };

/** Fixed, because agents start MCP servers with few environment variables. */
export const userLauncherHome = (): string => path.join(os.homedir(), OWN_FOLDER);

export const binOf = (home: string): string => path.join(home, 'bin');

export function launcherIn(home: string): string {
  return path.join(binOf(home), `memory-bank-keeper${process.platform === 'win32' ? '.cmd' : ''}`);
}

export function installedLauncher(home: string): Installed | undefined {
  const record = readJson<Installed>(path.join(home, RECORD));
  const isWhole =
    typeof record?.version === 'string' && /^[\w.-]+$/.test(record.build) && Array.isArray(record.runtimes);
  return isWhole ? record : undefined;
}

/** Whether a project's stub would find the tool. */
export function isReachable(): boolean {
  const name = path.basename(launcherIn(''));
  // The editor's terminal has a launcher of its own on PATH, which agents started elsewhere do not see.
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => folder && !installedLauncher(path.dirname(folder)));
  return [binOf(userLauncherHome()), ...folders].some((folder) => fs.existsSync(path.join(folder, name)));
}

/** Whole or absent, since a hook may start it at any moment. */
function place(file: string, content: Buffer | string, mode = 0o644): boolean {
  if (attempt(() => fs.readFileSync(file))?.equals(Buffer.from(content))) return false;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.${process.pid}`, content, { mode });
  fs.renameSync(`${file}.${process.pid}`, file);
  return true;
}

/** A batch file is read in the console's code page, so a user's name is left to these variables. */
function forBatch(file: string): string {
  const variable = ['LOCALAPPDATA', 'APPDATA', 'USERPROFILE'].find((name) =>
    file.startsWith(`${process.env[name] ?? '\0'}\\`),
  );
  const rest = file.slice(variable ? process.env[variable]?.length : 0).replaceAll('%', '%%');
  return variable ? `%${variable}%${rest}` : rest;
}

function scriptsFor(home: string, { build, runtimes }: Installed): [ending: string, text: string][] {
  const quoted = (file: string): string => `'${withSlashes(file).replaceAll("'", `'\\''`)}'`;
  const cli = ['builds', build, 'cli.js'];
  // Git Bash, in which Claude Code runs hooks on Windows, takes the shell script.
  const forShell = fillTemplate(script, {
    cli: quoted(path.join(home, ...cli)),
    runtimes: runtimes.map(quoted).join(' '),
  });
  const lines = runtimes
    .map(forBatch)
    .map((file) => `if not defined runtime if exist "${file}" set "runtime=${file}"`);
  const forCmd = fillTemplate(windowsScript, { cli: cli.join('\\'), runtimes: lines.join('\n') }).replaceAll(
    '\n',
    '\r\n',
  );
  return process.platform === 'win32'
    ? [
        ['', forShell],
        ['.cmd', forCmd],
      ]
    : [['', forShell]];
}

function copyBundles(home: string, source: Source): { build: string; changed: boolean } {
  const names = fs
    .readdirSync(source.folder)
    .filter((name) => BUNDLE.test(name))
    .sort();
  const bundles = names.map((name) => ({ name, bytes: fs.readFileSync(path.join(source.folder, name)) }));
  const hash = sha256Of(...bundles.map(({ bytes }) => bytes));
  const build = `${source.version}-${hash.slice(0, 8)}`;
  // A package.json further up must not make these ES modules.
  const files = [...bundles, { name: 'package.json', bytes: '{ "type": "commonjs" }\n' }];
  return {
    build,
    changed: files
      .map(({ name, bytes }) => place(path.join(home, 'builds', build, name), bytes))
      .includes(true),
  };
}

/** Installs or refreshes it, but never replaces a newer one. True when anything was written. */
export function installLauncher(home: string, source = RUNNING): boolean {
  const present = installedLauncher(home);
  if (present && present.format > FORMAT) return false;
  const isKept =
    present &&
    isLaterVersion(present.version, source.version) &&
    fs.existsSync(path.join(home, 'builds', present.build));
  const { build, changed } = isKept ? { build: present.build, changed: false } : copyBundles(home, source);
  const isNode = (file: string): number => Number(/^node(?:\.exe)?$/i.test(path.basename(file)));
  const runtimes = [...new Set([...(present?.runtimes ?? []), source.runtime])]
    .filter((file) => fs.existsSync(file))
    .sort((a, b) => isNode(b) - isNode(a));
  const installed: Installed = {
    format: FORMAT,
    version: isKept ? present.version : source.version,
    build,
    runtimes,
  };
  const written = [
    ...scriptsFor(home, installed).flatMap(([ending, text]) =>
      NAMES.map((name) => place(path.join(binOf(home), name + ending), text, 0o755)),
    ),
    place(path.join(home, RECORD), `${JSON.stringify(installed, null, 2)}\n`),
  ];
  // A server that is running may still load a bundle of the build before.
  for (const old of build === present?.build ? [] : fs.readdirSync(path.join(home, 'builds')))
    if (old !== build && old !== present?.build)
      attempt(() => fs.rmSync(path.join(home, 'builds', old), { recursive: true }));
  return changed || written.includes(true);
}

export function removeLauncher(home: string): void {
  for (const name of NAMES.flatMap((each) => [each, `${each}.cmd`]))
    fs.rmSync(path.join(binOf(home), name), { force: true });
  for (const name of ['builds', RECORD]) fs.rmSync(path.join(home, name), { recursive: true, force: true });
  for (const folder of [binOf(home), home]) attempt(() => fs.rmdirSync(folder));
}
