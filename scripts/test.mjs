import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { obtainClients } from './clients/install.mjs';
import { isolation } from './clients/isolation.mjs';
import { installAndBuild, packageExtension } from './setup/build.mjs';
import { cacheFolder, CHECKOUT, removeFolder, temporaryFolder } from './setup/locations.mjs';
import { main, succeeds } from './setup/programs.mjs';
import { installEachWay } from './testing/installs.mjs';

const REPORTER = path.join(CHECKOUT, 'scripts', 'testing', 'reporter.cjs');
const MOCHA = [path.join('node_modules', 'mocha', 'bin', 'mocha.js'), '--reporter', REPORTER];
const SCRATCH_HOME = ['--require', './test/support/setup.cjs'];
const WALK = ['--no-config', '--require', 'tsx/cjs', ...SCRATCH_HOME, '--timeout', '240000', '--exit'];

const SUITES = {
  unit: { title: 'Unit tests', args: MOCHA },
  host: {
    title: 'In the extension host',
    needsEditor: true,
    args: [...SCRATCH_HOME, 'scripts/testing/host.mjs'],
  },
  walk: {
    title: 'Through the installed .vsix',
    needsEditor: true,
    needsVsix: true,
    args: [...MOCHA, ...WALK, '--fail-zero', '--forbid-only', 'test/editor/walk/**/*.test.ts'],
  },
  install: {
    title: 'Installed outside the checkout',
    needsVsix: true,
    needsInstalls: true,
    args: [...MOCHA, ...WALK, '--fail-zero', '--forbid-only', 'test/install/*.test.ts'],
  },
  clients: {
    title: 'With real agent clients',
    needsClients: true,
    args: [...MOCHA, ...WALK, '--fail-zero', '--forbid-only', 'test/clients/*.test.ts'],
  },
  'further-clients': {
    title: 'With the clients of Codex, Gemini, Copilot and Kilo',
    needsClients: true,
    further: true,
    args: [...MOCHA, ...WALK, '--fail-zero', '--forbid-only', 'test/clients/further/*.test.ts'],
  },
};

const BY_DEFAULT = ['unit', 'host', 'walk', 'install'];

let editor;

async function environmentFor(suite, scratch) {
  const env = { ...process.env, TEST_REPORTER: REPORTER, TEST_RESULT: path.join(scratch, 'result.json') };
  if (suite.needsEditor) {
    editor ??= import('./editors/editor.mjs').then(({ obtainEditor }) => obtainEditor());
    const obtained = await editor;
    console.log(`Editor: ${obtained.name}`);
    Object.assign(env, { TEST_EDITOR: JSON.stringify(obtained), DISPLAY: process.env.DISPLAY });
    // Under the scratch HOME, a desktop window would not find its key to the display.
    env.XAUTHORITY ??= path.join(os.homedir(), '.Xauthority');
  }
  if (suite.needsClients) env.TEST_CLIENTS = JSON.stringify(obtainClients(suite));
  if (suite.needsInstalls) env.TEST_INSTALLS = JSON.stringify(installEachWay(scratch));
  if (suite.needsVsix) env.TEST_VSIX = packageExtension(scratch, { quiet: true });
  if (suite.needsVsix && suite.needsEditor) {
    env.TEST_SCREENSHOTS = cacheFolder('screenshots');
    removeFolder(env.TEST_SCREENSHOTS);
    console.log(`Screenshots: ${env.TEST_SCREENSHOTS}`);
  }
  return env;
}

/** A suite that cannot start or does not finish counts as a failure. */
async function runSuite(suite, grep) {
  console.log(`\n== ${suite.title} ==`);
  const scratch = temporaryFolder();
  try {
    const env = await environmentFor(suite, scratch);
    const args = grep ? [...suite.args, '--grep', grep] : suite.args;
    const [program, ...start] = [...(suite.needsClients ? isolation() : []), process.execPath];
    const ok = succeeds(program, [...start, ...args], { env: { ...env, TEST_GREP: grep } });
    if (!fs.existsSync(env.TEST_RESULT)) throw new Error('The suite did not finish.');
    const { passes, failures, pending } = JSON.parse(fs.readFileSync(env.TEST_RESULT, 'utf8'));
    return { passes, pending, failures: Math.max(failures, ok ? 0 : 1) };
  } catch (error) {
    console.error(error.message);
    return { passes: 0, pending: 0, failures: 1 };
  } finally {
    removeFolder(scratch);
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { grep: { type: 'string' } },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown)
    throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`);

  installAndBuild();
  const results = [];
  for (const name of positionals.length > 0 ? positionals : BY_DEFAULT) {
    results.push(await runSuite(SUITES[name], values.grep));
  }
  const total = (count) => results.reduce((sum, result) => sum + result[count], 0);
  if (total('pending') > 0) console.log(`\n${total('pending')} skipped`);
  console.log(`\n${total('passes')} passed, ${total('failures')} failed`);
  process.exitCode = total('failures') > 0 ? 1 : 0;
});
