import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { cacheFolder, removeFolder, temporaryFolder } from '../setup/locations.mjs';
import { findProgram, run } from '../setup/programs.mjs';
import { addLanguage, createProfile, editorEnvironment } from './profile.mjs';

// Pinned, because the host suite reports through hooks that are internal to VS Code.
const PINNED = '4.114.0';
const VERSION = process.env.MB_CODE_SERVER_VERSION || PINNED;

/** Returns the folder that code-server is installed in. */
export function obtainCodeServer() {
  const prefix = cacheFolder(`code-server-${VERSION}`);
  const finished = path.join(prefix, '.installed');
  if (fs.existsSync(finished)) return prefix;

  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) throw new Error('none of micromamba, mamba and conda is on PATH.');
  console.log(`Installing code-server ${VERSION} from conda-forge in ${prefix}…`);
  removeFolder(prefix);
  fs.mkdirSync(cacheFolder(), { recursive: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `code-server=${VERSION}`]);
  fs.writeFileSync(finished, '');
  return prefix;
}

/** Serves on loopback with a new profile and a new password: whoever gets in has a terminal. */
export async function startCodeServer(prefix, { folder, vsix, trusted, ...contents }) {
  const profile = temporaryFolder();
  const password = randomBytes(12).toString('hex');
  const config = path.join(profile, 'config.yaml');
  const wording = path.join(profile, 'login.json');
  // Older versions reject this option.
  const i18n = VERSION === PINNED ? wording : undefined;
  fs.writeFileSync(config, JSON.stringify({ auth: 'password', password, i18n }), { mode: 0o600 });
  fs.writeFileSync(wording, JSON.stringify({ LOGIN_PASSWORD: 'The password is in your terminal.' }));

  // The launcher in bin/ splits paths at spaces, so its Node is called directly.
  const node = path.join(prefix, 'bin', 'node');
  const entry = path.join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  const base = [entry, `--config=${config}`, ...createProfile(profile, contents)];
  const env = { ...editorEnvironment(), EXTENSIONS_GALLERY: '{}' };
  if (vsix)
    run(node, [...base, '--install-extension', vsix], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  // Installing an extension rewrites the list of language packs.
  if (contents.locale) addLanguage(profile, contents.locale);

  const flags = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'];
  if (trusted) flags.push('--disable-workspace-trust');
  const server = spawn(node, [...base, '--bind-addr=127.0.0.1:0', ...flags, folder], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = once(server, 'exit');
  const stop = () => {
    process.off('exit', stop);
    endGroup(server.pid);
    removeFolder(profile);
  };
  // In a group of its own, the server would outlive an interrupted script.
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    if (!process.listeners(signal).includes(exitOnSignal)) process.on(signal, exitOnSignal);
  }
  return { address: await addressOf(server), password, ended, stop };
}

function exitOnSignal() {
  process.exit(130);
}

function endGroup(id) {
  try {
    process.kill(-id, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

function addressOf(server) {
  const lastLines = [];
  return new Promise((resolve, reject) => {
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (lastLines.push(line) > 20) lastLines.shift();
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    }
    server.on('exit', () => reject(new Error(`code-server stopped.\n${lastLines.join('\n')}`)));
  });
}
