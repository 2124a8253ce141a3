import assert from 'node:assert/strict';
import fs from 'node:fs';
import { agentProject, STALE_LINE } from '../support/agentProject';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { Folder, lines, source } from '../support/repository';

const STEERING = '\u001b[2J\u001b]0;title\u0007\u009b1m\u202e';
const FORGERY = '::error::forged ##[error]forged';

describe('markup and control characters in bank text, file names and commit messages', () => {
  const canName = process.platform !== 'win32';
  let project: Folder;

  before(() => {
    const repository = agentProject({
      [ACTIVE]: lines('# Active', '', `## Current Focus ${STEERING}`, '', `kettle ${STEERING}`, FORGERY),
      [TECH]: lines('# Tech', '', `${STALE_LINE} ${STEERING}`, '- `src/timer.ts`'),
      ...(canName && {
        [`memory-bank/architecture ${STEERING}\n${FORGERY}.md`]: lines('# Kettle', '', STALE_LINE),
      }),
    });
    const moved = canName ? `src/${STEERING}\n${FORGERY}.ts` : 'src/clock.ts';
    repository.commit(
      { 'src/timer.ts': null, [moved]: source('timer') },
      `Add ${STEERING} <script>x</script> [a](command:b)`,
    );
    project = repository;
  });

  const CALLS = [
    'check',
    'check --format json',
    'check --format sarif',
    'check --format github',
    'check --fix --dry-run',
    'status',
    'doctor',
    'doctor --format github',
    'update',
    'update --prompt',
    'context',
    'context --task kettle',
    'query kettle',
    'show active',
    'history',
    'verify-integrity --dry-run',
    'handoff --dry-run',
    'migrate --to indexed --dry-run',
  ];
  for (const call of CALLS) {
    it(`cannot steer the terminal through mb ${call}`, async () => {
      const { status, stdout, stderr } = await mb(project.root, ...call.split(' '));
      assert.ok(status === 0 || status === 1, stderr);
      assert.notEqual(stdout, '');
      assert.doesNotMatch(stdout + stderr, /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u);
      if (/^(?:check|doctor)(?! --fix)/.test(call)) assert.doesNotMatch(stdout, /^\s*::error::forged/m);
      if (call.endsWith('github')) assert.doesNotMatch(stdout, /##\[/);
    });
  }

  it('are not carried into the bank by a fix', async () => {
    const count = () => [TECH, ACTIVE].map((file) => project.read(file).split('\u001b').length);
    const before = count();
    assert.equal((await mb(project.root, 'update', '--yes')).status, 0);
    assert.ok(count().every((each, at) => each <= before[at]));
    assert.doesNotMatch(project.read(ACTIVE), /(?<!\\)(?:<script>|\]\(command:)/);
  });
});

describe('links in a bank', () => {
  it('that loop or leave the project are not followed, and the rest is checked', async function () {
    if (process.platform === 'win32') this.skip();
    const outside = new Folder({ 'design.md': lines('# Private', '', STALE_LINE) });
    const project = agentProject({ [TECH]: lines('# Tech', '', STALE_LINE) });
    const links = {
      'loop.md': 'loop.md',
      again: '.',
      up: '..',
      out: outside.root,
      'systemPatterns.md': outside.path('design.md'),
    };
    for (const [name, target] of Object.entries(links))
      fs.symlinkSync(target, project.path(`memory-bank/${name}`));
    const { findings } = JSON.parse((await mb(project.root, 'check', '--format', 'json')).stdout);
    const filesOf = (rule: string) =>
      findings.flatMap((each: Record<string, string>) => (each.rule === rule ? each.file : []));
    assert.deepEqual(filesOf('stale-path'), [TECH]);
    assert.doesNotMatch((await mb(project.root, 'context')).stdout, /Private/);
    await mb(project.root, 'init');
    assert.equal(outside.read('design.md'), lines('# Private', '', STALE_LINE));
  });
});
