import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { load } from 'js-yaml';
import { agentProject, SECRET, STALE_LINE } from '../support/agentProject';
import { mb } from '../support/cli';
import { TECH } from '../support/expectations';
import { pmbProject } from '../support/otherTools';
import { contentsOf, type Folder } from '../support/repository';

const ALL = ['hooks', 'guard', 'commands', 'standards', 'git-hooks', 'ci'];
const namesIn = (project: Folder, folder: string) => fs.readdirSync(project.path(folder));

describe('all the packs together', () => {
  for (const order of [ALL, ALL.toReversed()]) {
    it(`put back what was there, when ${order[0]} goes first`, async () => {
      const project = agentProject({
        '.claude/settings.json': '// Mine\n{ "model": "x" }\n',
        '.cursorrules': 'Be brief.\n',
        'opencode.json': '{}',
        '.clinerules/a.md': 'Be kind.\n',
      });
      await mb(project.root, 'init');
      const before = contentsOf(project);
      for (const pack of ALL) assert.doesNotMatch((await mb(project.root, 'add', pack)).stdout, /left alone/);
      assert.equal(project.read('.claude/settings.json').match(/UserPromptSubmit \|\|/g)?.length, 2);
      assert.equal((await mb(project.root, 'upgrade')).stdout, 'Nothing to change.\n');
      for (const pack of order)
        assert.doesNotMatch((await mb(project.root, 'remove', pack)).stdout, /left alone/);
      assert.deepEqual(contentsOf(project), before);
      assert.ok(!project.has('.git/hooks/pre-commit'));
    });
  }
});

describe('the commands pack', () => {
  it('is written once for agents that share a folder, and stays while one needs it', async () => {
    const project = agentProject();
    await mb(project.root, 'add', 'commands', '--agent', 'cline,claude');
    assert.equal(namesIn(project, '.claude/skills').length, 6);
    assert.ok(!project.has('.agents'));
    await mb(project.root, 'remove', 'commands', '--agent', 'claude');
    assert.equal(namesIn(project, '.claude/skills').length, 6);
  });

  it("does not hide the user's command of the same name", async () => {
    const project = pmbProject({ '.claude/commands/code-review.md': 'Mine.\n' });
    assert.match((await mb(project.root, 'add', 'commands')).stdout, /\/code-review is already/);
    assert.ok(!project.has('.claude/skills/code-review'));
  });

  it('names only standards and commands that exist', async () => {
    const project = agentProject();
    for (const call of [
      ['init', '--agent', 'claude'],
      ['add', 'commands'],
      ['add', 'standards'],
    ])
      await mb(project.root, ...call);
    const [text, help] = [
      Object.values(contentsOf(project)).join('\n'),
      (await mb(project.root, '--help')).stdout,
    ];
    for (const [path] of text.matchAll(/standards\/[\w-]+\.md/g)) assert.ok(project.has(path), path);
    for (const [, command] of text.matchAll(/`memory-bank-keeper ([a-z-]+)/g))
      assert.ok(help.includes(`\n  ${command} `), command);
    for (const name of namesIn(project, '.claude/skills'))
      assert.equal(load(project.read(`.claude/skills/${name}/SKILL.md`).split('---')[1]).name, name);
    assert.doesNotMatch(text, /\{\{/);
  });
});

describe('the standards pack', () => {
  it('has twelve pages, costs each task a few lines, and keeps pages that are there', async () => {
    const project = pmbProject({ 'CLAUDE.md': 'Be brief.\n' });
    await mb(project.root, 'rules');
    const tokens = async () =>
      JSON.parse((await mb(project.root, 'doctor', '--format', 'json')).stdout).startup[0].tokens;
    const before = await tokens();
    await mb(project.root, 'add', 'standards');
    assert.equal(namesIn(project, 'standards').length, 12);
    assert.equal(project.read('standards/WORKFLOW.md'), '# WORKFLOW\n');
    assert.ok((await tokens()) > before && (await tokens()) < before + 130);
    assert.equal((await mb(project.root, 'doctor', '--strict')).status, 0);
    assert.equal((await mb(project.root, 'add', 'standards', '--agent', 'claude')).status, 2);
  });
});

describe('the ci pack', () => {
  it('has steps that run in a clone without the tool, and fail for a fault of their kind', async function () {
    if (process.platform === 'win32') this.skip();
    const project = pmbProject();
    await mb(project.root, 'add', 'ci');
    const base = project.commit();
    const { jobs } = load(project.read('.github/workflows/memory-bank.yml'));
    const scripts = {
      check: jobs.check.steps[1].run,
      patterns: jobs['forbidden-patterns'].steps[1].run,
      ...Object.fromEntries(
        jobs.doctor.strategy.matrix.include.map(({ name, options }) => [
          name,
          jobs.doctor.steps[1].run.replace('${{ matrix.options }}', options),
        ]),
      ),
    };
    const run = (script: string) =>
      spawnSync('bash', ['-ec', script], {
        cwd: project.root,
        encoding: 'utf8',
        env: { ...process.env, BASE: base },
      });
    const failing = () => Object.keys(scripts).filter((name) => run(scripts[name]).status !== 0);
    assert.deepEqual(failing(), []);

    project.commit({
      [TECH]: `# Tech\n\n${STALE_LINE}\n- Token: ${SECRET}\n`,
      'CLAUDE.md': `Read memory-bank/ \u202Efirst.\n${'word '.repeat(6000)}`,
      '.claude/settings.json':
        '{ "hooks": { "Stop": [{ "hooks": [{ "command": "sh scripts/gone.sh" }] }] } }',
    });
    assert.deepEqual(failing(), ['check', 'patterns', 'sizes', 'hook-integrity', 'rule-file-integrity']);
    assert.match(run(scripts.check).stdout, /^::error file=memory-bank\/techContext\.md,line=4,/m);
  });
});
