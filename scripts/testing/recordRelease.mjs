// node scripts/testing/recordRelease.mjs ITS_DIST OUTPUT.json
// Uses a released build on a small project, and records all that it stored, for test/upgrade.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { removeFolder, temporaryFolder } from '../setup/locations.mjs';

const [dist, output] = process.argv.slice(2);
const scratch = temporaryFolder();
const [root, build] = ['project', 'build'].map((name) => path.join(scratch, name));
const env = { PATH: process.env.PATH, HOME: scratch, USERPROFILE: scratch, GIT_CONFIG_NOSYSTEM: '1' };
const DAY = new Date().toISOString().slice(0, 10);

const texts = {};
const steps = [];
let last = {};

const run = (program, args, more) =>
  execFileSync(program, args, { cwd: root, env: { ...env, ...more }, encoding: 'utf8' });

function filesWhere(isWanted) {
  const names = fs
    .readdirSync(root, { recursive: true })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => isWanted(name) && fs.statSync(path.join(root, name)).isFile());
  return Object.fromEntries(
    names.sort().map((name) => {
      const text = fs.readFileSync(path.join(root, name), 'utf8');
      const id = createHash('sha256').update(text).digest('hex').slice(0, 12);
      texts[id] = text;
      return [name, id];
    }),
  );
}

function record(step) {
  const now = filesWhere((name) => !/^\.git\/(?!hooks\/[\w-]+$)/.test(name));
  const changed = Object.keys({ ...last, ...now }).filter((name) => last[name] !== now[name]);
  steps.push({ ...step, files: Object.fromEntries(changed.map((name) => [name, now[name] ?? null])) });
  last = now;
}

const printedBy = (command) => run(process.execPath, [path.join(build, 'cli.js'), ...command.split(' ')]);

function mb(command) {
  printedBy(command);
  record({ command });
}

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text === null) fs.rmSync(file);
    else fs.writeFileSync(file, text);
  }
  record({});
}

/** As the tests' `Repository` commits, so that replaying gives the same ids. */
function commit(subject, files = {}) {
  write(files);
  const when = `${DAY}T12:00:00Z`;
  run('git', ['add', '-A']);
  const identity = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.invalid'];
  run('git', [...identity, 'commit', '-qm', subject], { GIT_AUTHOR_DATE: when, GIT_COMMITTER_DATE: when });
  steps.at(-1).commit = { subject, day: DAY, id: run('git', ['rev-parse', 'HEAD']).trim() };
}

const entries = (count, entry) => Array.from({ length: count }, (_, at) => `${entry(at + 1)}\n`).join('');
const finished = (month) =>
  `- 2024-0${10 - month}-01: Finished trial ${month} of the lid, which showed how it behaves in hard water.`;

const POURS = [
  'tea is poured',
  'the kettle is full',
  'the lid is open',
  'the water is hard',
  'the handle is hot',
  'a child pours',
  'the filter is out',
  'it is tipped slowly',
];

const TECH = 'memory-bank/techContext.md';
const TIMER = `- The timer counts in minutes.\n- A boil takes five minutes.\n${POURS.map((what) => `- The timer goes on counting, and rings as usual, while ${what}.\n`).join('')}`;

function verify() {
  const { due } = JSON.parse(printedBy('verify --format json'));
  const idOf = (words) => due.find(({ text }) => text.includes(words)).id;
  const evidence = [{ path: 'src/timer.js', quote: 'export const minutes = 3;' }];
  const verdicts = [
    { id: idOf('counts in minutes'), verdict: 'holds', evidence },
    { id: idOf('five minutes'), verdict: 'wrong', why: 'It takes three.', evidence },
  ];
  fs.writeFileSync(path.join(scratch, 'answer.json'), JSON.stringify({ verdicts }));
  mb('verify --record ../answer.json');
}

fs.cpSync(dist, build, { recursive: true });
// The `ci` pack copies this file into the project. Its megabyte would show nothing more.
fs.writeFileSync(path.join(build, 'standalone.js'), '// The checker.\n');
fs.mkdirSync(root);
run('git', ['init', '-qb', 'main']);

commit('Start the kettle', {
  'README.md': '# Kettle\n\nKettle boils water on a schedule.\n',
  'package.json': '{ "name": "kettle", "scripts": { "test": "node --test" } }\n',
  'src/timer.js': 'export const minutes = 3;\n',
  'CLAUDE.md': '# Our rules\r\n\r\nNever boil an empty kettle.\r\n',
  '.claude/settings.json': '{\n  "model": "ours"\n}\n',
  '.memorybank.json':
    '// Ours\n{ "version": 1, "behindAfterCommits": 2, "rules": { "placeholder": "off" } }\n',
});
mb('init --front-matter --agent claude,cline,cursor,codex');
commit('Write the notes', {
  [TECH]: `${fs.readFileSync(path.join(root, TECH), 'utf8')}\n## Timer\n\n${TIMER}`,
  'memory-bank/progress.md': `# Progress\n\n## Recent Changes\n\n${entries(9, finished)}`,
  'memory-bank/topics/lid.md': `# Lid\n\n${entries(8, (at) => `- Hinge ${at} of the lid is made of brass.`)}`,
  'memory-bank/topics/old.md': '# Old\n\n<!-- memory-bank-ignore stale-path -->\nSee [the plan](plan.md).\n',
});
for (const part of ['spout', 'handle', 'whistle'])
  commit(`Add the ${part}`, { [`src/${part}.js`]: `export const ${part} = true;\n` });
mb('rules --agent claude,codex,copilot');
mb('update --yes');
mb('reviewed memory-bank/activeContext.md memory-bank/progress.md');
verify();
mb('clean --split --budget 1 --yes');
for (const pack of ['hooks', 'mcp', 'guard', 'commands', 'standards', 'git-hooks', 'ci', 'merge'])
  mb(`add ${pack} --yes${['hooks', 'mcp', 'guard'].includes(pack) ? ' --agent claude,cursor' : ''}`);
write({
  'memory-bank/topics/spout.md': `# Spout\n\n${POURS.map((what) => `- When ${what}, the spout drips at its rim and stains the table.\n`).join('')}`,
});
// Each command that writes takes a snapshot of the bank first.
mb('contract Whistle src/whistle.js');
mb('verify-integrity --accept --yes');
write({ 'memory-bank/topics/spout.md': '# Spout\n', 'memory-bank/topics/lid.md': null });
mb('handoff Halfway');

// The caches beside the store are read by no other release.
const store = filesWhere((name) => /^\.git\/memory-bank-keeper\/\w+\//.test(name));
const check = spawnSync(process.execPath, [path.join(build, 'cli.js'), 'check', '--format', 'json'], {
  cwd: root,
  env,
});
const { findings: found, verification } = JSON.parse(check.stdout);
const findings = found.map(({ rule, file }) => `${rule} ${file}`);
const executable = Object.keys(last).filter((name) => fs.statSync(path.join(root, name)).mode & 0o100);
const recording = { steps, store, executable, findings, verification, texts };
fs.writeFileSync(output, `${JSON.stringify(recording, undefined, 1)}\n`);
removeFolder(scratch);
