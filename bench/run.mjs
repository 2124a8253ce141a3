// npm run bench -- [--rounds N] [--ctxlint ITS_SCRIPT] [--folders-only] [--recheck FOLDER] [FOLDER…]
// npm run bench -- [--rounds N] --verdicts [FOLDER…]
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
import { recordVerdicts } from './verdicts.mjs';

const CLI = path.join(CHECKOUT, 'dist', 'cli.js');
const USUAL = { bankBytes: 40_000, files: 500, commits: 300 };
const LARGE = { bankBytes: 200_000, files: 5000, commits: 3000 };
const VERIFIED = { bankBytes: 200_000, files: 1000, commits: 300 };
const VERDICTS = 2000;

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '7' },
    ctxlint: { type: 'string' },
    recheck: { type: 'string' },
    verdicts: { type: 'boolean' },
    'folders-only': { type: 'boolean' },
  },
});
const rounds = Number(options.rounds);

const SOURCES = ['*.ts', '*.js', '*.go', '*.py', '*.rs', '*.java', '*.cs', '*.rb', '*.php'];
const CORE_PAGE = /(?:brief|context|patterns|progress|product|tech|architecture)\.md$/i;

const times = (ratio) => `${ratio.toFixed(1)}×`;
const show = (label, figure) => console.log(`${label.padEnd(58)}${figure}`);

function firstCheckOf(cwd) {
  const common = execFileSync(GIT, ['rev-parse', '--git-common-dir'], { cwd }).toString().trim();
  const state = path.resolve(cwd, common, 'memory-bank-keeper');
  const forget = () => {
    for (const name of fs.existsSync(state) ? fs.readdirSync(state) : [])
      if (/\.(?:cache|facts)$/.test(name)) fs.rmSync(path.join(state, name), { recursive: true });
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

const hookIn = (cwd) => (event, payload) => ({
  args: [CLI, 'hook', 'claude', event],
  cwd,
  input: JSON.stringify({ session_id: 'bench', cwd, ...payload }),
});

function measureHooks(cwd) {
  const hook = hookIn(cwd);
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

/** Builds one of the scripts here that call the core itself, and gives a function that runs it. */
async function inProcess(script, scratch) {
  const { build } = await import('esbuild');
  const outfile = path.join(scratch, `${script}.cjs`);
  await build({ ...BUNDLE_OPTIONS, entryPoints: [path.join(CHECKOUT, 'bench', `${script}.ts`)], outfile });
  return (...args) => JSON.parse(runOnce({ args: [outfile, ...args] }).stdout);
}

/** So that the folder stays as it is. */
function cloneOf(folder, scratch) {
  const cwd = fs.mkdtempSync(path.join(scratch, 'clone-'));
  const identity = ['--config=user.name=Bench', '--config=user.email=bench@example.com'];
  execFileSync(GIT, ['clone', '--quiet', ...identity, folder, cwd]);
  const git = (...args) => runOnce({ program: GIT, args, cwd }).stdout;
  const sources = git('ls-files', '-z', '--', ...SOURCES)
    .split('\0')
    .slice(0, -1);
  if (sources.length === 0) throw new Error(`${folder} has no source file.`);
  return { cwd, git, sources };
}

/** A first check of two clones, of which one has a committed ledger. */
function measureVerdicts(folder, scratch) {
  const [plain, { cwd, git, sources }] = [cloneOf(folder, scratch), cloneOf(folder, scratch)];
  const count = recordVerdicts(CLI, cwd, sources, VERDICTS);
  git('add', '--all');
  git('commit', '--quiet', '--message=Record verdicts');
  const checks = { without: firstCheckOf(plain.cwd), verified: firstCheckOf(cwd) };
  Object.values(checks).forEach(runOnce);
  const { without, verified } = timeTogether(checks, rounds * 3);
  show(
    `${path.basename(folder)}: a first check with ${count} verdicts`,
    `${(verified / without).toFixed(2)}× the ${without.toFixed(0)} ms of one without`,
  );
}

/** The check after one source edit and after its commit. */
async function measureRechecks(folder, scratch) {
  const { cwd, git, sources } = cloneOf(folder, scratch);
  const source = sources[Math.floor(sources.length / 2)];
  const edit = () => fs.appendFileSync(path.join(cwd, source), '\n');
  const commit = () => git('commit', '--quiet', '--all', '--message=Edit');
  const { before: forget, ...check } = firstCheckOf(cwd);
  const timesOf = (command) => () =>
    timeTogether(
      {
        first: { ...command, before: forget },
        edit: { ...command, before: edit },
        commit: { ...command, before: commit },
      },
      1,
    );
  const inEditor = await inProcess('recheck', scratch);
  const ways = {
    'in the editor': () => inEditor(cwd, source),
    'from the CLI': timesOf(check),
    'from a hook': timesOf(hookIn(cwd)('SessionStart', { source: 'startup' })),
  };
  for (const [way, measure] of Object.entries(ways)) {
    const runs = Array.from({ length: rounds }, measure);
    const ms = (step) => median(runs.map((run) => run[step]));
    const share = (step) => (ms(step) / ms('first')).toFixed(2);
    show(
      `${path.basename(folder)}, ${way}`,
      `first ${ms('first').toFixed(0)} ms, of which ${share('edit')} after an edit, ${share('commit')} after a commit`,
    );
  }
}

async function measurePages(cwd, scratch) {
  const page = 'memory-bank/systemPatterns.md';
  const { check, parse, deferred } = (await inProcess('keystroke', scratch))(cwd, page);
  show('A keystroke in a 40 KB page, against markdown-it', `${times(check / parse)}, ${deferred} put off`);
  const { input, ms, prose, count } = (await inProcess('hostile', scratch))(cwd, page);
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
    const generated = () => generateProject(path.join(scratch, 'verified'), VERIFIED);
    if (options.verdicts) {
      for (const folder of folders.length > 0 ? folders : [generated()])
        measureVerdicts(path.resolve(folder), scratch);
      return;
    }
    if (folders.length > 0) measureFolders(scratch);
    if (options.recheck) await measureRechecks(path.resolve(options.recheck), scratch);
    if (options['folders-only']) return;
    const usual = generateProject(path.join(scratch, 'generated'), USUAL);
    measureChecks(usual, scratch);
    measureHooks(usual);
    await measurePages(usual, scratch);
    measureGrowth(scratch);
    measureVerdicts(generated(), scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
});
