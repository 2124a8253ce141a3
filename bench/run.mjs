// npm run bench -- [--rounds N] [--ctxlint ITS_SCRIPT] [--folders-only] [FOLDER…]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installAndBuild } from '../scripts/setup/build.mjs';
import { BUNDLE_OPTIONS } from '../scripts/setup/bundling.mjs';
import { CHECKOUT } from '../scripts/setup/locations.mjs';
import { main } from '../scripts/setup/programs.mjs';
import { generateProject } from './project.mjs';
import { BARE_NODE, GIT, median, runOnce, timeTogether } from './timing.mjs';

const CLI = path.join(CHECKOUT, 'dist', 'cli.js');
const USUAL = { bankBytes: 40_000, files: 500, commits: 300 };
const LARGE = { bankBytes: 200_000, files: 5000, commits: 3000 };

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '7' },
    ctxlint: { type: 'string' },
    'folders-only': { type: 'boolean' },
  },
});
const rounds = Number(options.rounds);

const CORE_PAGE = /(?:brief|context|patterns|progress|product|tech|architecture)\.md$/i;

const times = (ratio) => `${ratio.toFixed(1)}×`;
const show = (label, figure) => console.log(`${label.padEnd(58)}${figure}`);

function firstCheckOf(cwd) {
  const common = execFileSync(GIT, ['rev-parse', '--git-common-dir'], { cwd }).toString().trim();
  const state = path.resolve(cwd, common, 'memory-bank-keeper');
  const forget = () => {
    for (const name of fs.existsSync(state) ? fs.readdirSync(state) : [])
      if (name.endsWith('.cache')) fs.rmSync(path.join(state, name));
  };
  return { args: [CLI, 'check'], cwd, before: forget };
}

/** By itself ctxlint reads no bank, so it is pointed at the core pages. We read the bank's other pages as well. */
function ctxlintOn(cwd, scratch) {
  const { banks } = JSON.parse(runOnce({ args: [CLI, 'check', '--format', 'json'], cwd }).stdout);
  const contextFiles = banks.flatMap(({ dir }) =>
    fs
      .readdirSync(path.join(cwd, dir))
      .filter((name) => CORE_PAGE.test(name))
      .map((name) => path.posix.join(dir, name)),
  );
  const config = path.join(scratch, 'ctxlint.json');
  fs.writeFileSync(config, JSON.stringify({ contextFiles }));
  return { args: [path.resolve(options.ctxlint), '--config', config], cwd };
}

function measureChecks(cwd, scratch) {
  const first = firstCheckOf(cwd);
  // One untimed run warms the disk's cache.
  runOnce(first);
  const { node, log, ctxlint, ...ms } = timeTogether(
    {
      node: BARE_NODE,
      log: { program: GIT, args: ['log', '--name-status', '--no-renames'], cwd },
      first,
      repeat: { ...first, before: undefined },
      ...(options.ctxlint && { ctxlint: ctxlintOn(cwd, scratch) }),
    },
    rounds,
  );
  const ratios = { first: ms.first / node, repeat: ms.repeat / node, ctxlint: ctxlint / node };
  show(
    path.basename(cwd),
    `first ${times(ratios.first)} (${times(ms.first / log)} git log), repeat ${times(ratios.repeat)}` +
      (ctxlint ? `, ctxlint ${times(ratios.ctxlint)}` : ''),
  );
  return ratios;
}

function measureHooks(cwd) {
  const hook = (event, payload) => ({
    args: [CLI, 'hook', 'claude', event],
    cwd,
    input: JSON.stringify({ session_id: 'bench', cwd, ...payload }),
  });
  const listing = { tool_name: 'Bash', tool_input: { command: 'ls src' } };
  runOnce(hook('SessionStart', { source: 'startup' }));
  const hooks = {
    'a prompt': hook('UserPromptSubmit', { prompt: 'Go on.' }),
    'a tool call': hook('PostToolUse', listing),
    'the guard': hook('guard-PreToolUse', listing),
    stopping: hook('Stop', {}),
  };
  const { node, ...ms } = timeTogether({ node: BARE_NODE, ...hooks }, rounds * 3);
  for (const name of Object.keys(hooks)) show(`A hook with nothing to say: ${name}`, times(ms[name] / node));
}

/** Runs one of the scripts here that call the core itself, on the generated project's large page. */
async function inProcess(script, cwd, scratch) {
  const { build } = await import('esbuild');
  const outfile = path.join(scratch, `${script}.cjs`);
  await build({ ...BUNDLE_OPTIONS, entryPoints: [path.join(CHECKOUT, 'bench', `${script}.ts`)], outfile });
  return JSON.parse(runOnce({ args: [outfile, cwd, 'memory-bank/systemPatterns.md'] }).stdout);
}

async function measurePages(cwd, scratch) {
  const { check, parse, gitCalls } = await inProcess('keystroke', cwd, scratch);
  show('A keystroke in a 40 KB page, against markdown-it', `${times(check / parse)}, ${gitCalls} git calls`);
  const { input, ms, prose, count } = await inProcess('hostile', cwd, scratch);
  show(`The slowest of ${count} awkward files, against prose`, `${times(ms / prose)}: ${input}`);
}

function measureGrowth(scratch) {
  const check = (name, sizes) => firstCheckOf(generateProject(path.join(scratch, name), sizes));
  const grown = Object.keys(LARGE).map((key) => [key, check(key, { ...LARGE, [key]: LARGE[key] * 10 })]);
  const { base, ...ms } = timeTogether({ base: check('large', LARGE), ...Object.fromEntries(grown) }, 3);
  for (const key of Object.keys(LARGE))
    show(`Ten times the ${key}, against ${LARGE[key]}`, times(ms[key] / base));
  const huge = check('huge', { ...LARGE, bankBytes: 2_000_000, files: 50_000 });
  const { stderr } = runOnce({
    ...huge,
    args: ['-r', path.join(CHECKOUT, 'bench', 'peak.cjs'), ...huge.args],
  });
  show('Memory, with a 2 MB bank and 50,000 files', `${Math.round(stderr.split('\n').at(-1) / 1024)} MB`);
}

function measureFolders(scratch) {
  const all = folders.map((folder) => measureChecks(path.resolve(folder), scratch));
  const middle = (key) => times(median(all.map((ratios) => ratios[key])));
  show(`Median of ${all.length}`, `first ${middle('first')}, repeat ${middle('repeat')}`);
  if (options.ctxlint)
    show(
      'Faster than ctxlint',
      `${all.filter(({ first, ctxlint }) => first < ctxlint).length} of ${all.length}; its median is ${middle('ctxlint')}`,
    );
}

await main(async () => {
  installAndBuild();
  const bare = timeTogether({ node: BARE_NODE }, rounds).node;
  console.log(
    `Node ${process.version} starts in ${bare.toFixed(0)} ms, which is 1×. ${os.cpus()[0]?.model}\n`,
  );
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'mb-bench-')));
  try {
    if (folders.length > 0) measureFolders(scratch);
    if (options['folders-only']) return;
    const usual = generateProject(path.join(scratch, 'generated'), USUAL);
    measureChecks(usual, scratch);
    measureHooks(usual);
    await measurePages(usual, scratch);
    measureGrowth(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
});
