import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
  runTests,
} from '@vscode/test-electron';
import { _electron } from 'playwright-core';
import { cacheFolder, removeFolder, temporaryFolder } from '../setup/locations.mjs';
import { findProgram, run } from '../setup/programs.mjs';
import { addLanguage, createProfile, editorEnvironment } from './profile.mjs';

const VERSION = '1.114.0';
const FLAGS = ['--no-sandbox', '--disable-gpu-sandbox', '--disable-updates', '--skip-release-notes'];
// With a scratch HOME there is no keychain, and macOS would stop to ask for one.
const NO_KEYCHAIN = '--use-inmemory-secretstorage';

async function ensureDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  const xvfb = findProgram('Xvfb');
  if (!xvfb) throw new Error('there is no display, and Xvfb is not on PATH.');
  const server = spawn(xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1440x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => server.kill());
  const [display] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  server.stdout.unref();
  server.unref();
  process.env.DISPLAY = `:${String(display).trim()}`;
}

/** Returns the path of a VS Code that Playwright was seen to drive. */
export async function obtainDesktop() {
  await ensureDisplay();
  const executable = await downloadAndUnzipVSCode({ version: VERSION, cachePath: cacheFolder('vscode') });
  const window = await openDesktopWindow(executable, { trusted: true });
  try {
    await window.page.locator('.monaco-workbench').waitFor({ timeout: 90_000 });
  } finally {
    await window.close();
  }
  return executable;
}

export async function openDesktopWindow(executable, { folder, vsix, trusted, size, ...contents }) {
  const profile = temporaryFolder();
  const base = createProfile(profile, contents);
  const env = editorEnvironment();
  if (vsix) {
    const cli = resolveCliPathFromVSCodeExecutablePath(executable);
    run(cli, [...base, '--no-sandbox', '--install-extension', vsix], {
      env: { ...env, DONT_PROMPT_WSL_INSTALL: '1' },
    });
  }
  if (contents.locale) addLanguage(profile, contents.locale);
  const args = [...base, ...FLAGS, NO_KEYCHAIN, trusted && '--disable-workspace-trust', folder];
  const app = await _electron.launch({ executablePath: executable, args: args.filter(Boolean), env });
  const page = await app.firstWindow();
  if (size) await page.setViewportSize(size);
  return {
    page,
    readClipboard: () => app.evaluate(({ clipboard }) => clipboard.readText()),
    async close() {
      await app.close();
      removeFolder(profile);
    },
  };
}

export async function runDesktopSuite(executable, { folder, extension, suite, ...contents }) {
  const profile = temporaryFolder();
  // test-electron adds to this process's environment, so unwanted names are unset one by one.
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  try {
    await runTests({
      vscodeExecutablePath: executable,
      extensionDevelopmentPath: extension,
      extensionTestsPath: suite,
      extensionTestsEnv: { ...unset, ...editorEnvironment() },
      launchArgs: [folder, ...createProfile(profile, contents), NO_KEYCHAIN],
    });
  } finally {
    removeFolder(profile);
  }
}
