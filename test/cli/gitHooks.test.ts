import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { ANSWER_FILE } from '../../src/core/verdicts/places';
import { holds, record } from '../core/verdicts/verified';
import { agentProject, SECRET } from '../support/agentProject';
import { builtCli, mb } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import { contentsOf, Folder, type FileSet, type Repository } from '../support/repository';

const LAUNCHER = '.memory-bank-keeper/bin/memory-bank-keeper';
const CONFLICT = `${'<'.repeat(7)} HEAD\na\n${'='.repeat(7)}\nb\n${'>'.repeat(7)} topic\n`;

let home: Folder;

/** Real git, for a user who has the tool. */
function git(project: Folder, args: string, user = home) {
  const identity = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.invalid'];
  const { status, stderr } = spawnSync('git', [...identity, ...args.split(' ')], {
    cwd: project.root,
    encoding: 'utf8',
    env: { ...process.env, HOME: user.root },
  });
  return { status, stderr };
}

function script(project: Folder, file: string, text: string) {
  project.write({ [file]: text });
  fs.chmodSync(project.path(file), 0o755);
}

async function withHooks(files: FileSet = {}, prepare: (project: Repository) => void = () => {}) {
  const [project, remote] = [agentProject(files), new Folder()];
  git(remote, 'init --bare');
  project.git('remote', 'add', 'origin', remote.root);
  prepare(project);
  assert.equal((await mb(project.root, 'add', 'git-hooks')).status, 0);
  return project;
}

describe('the git-hooks pack', () => {
  before(() => {
    home = new Folder();
    spawnSync(process.execPath, [builtCli(), 'add', 'launcher'], {
      env: { ...process.env, HOME: home.root, USERPROFILE: home.root },
    });
  });

  it('lets verdicts pass, but no secret in an answer that was left behind', async () => {
    const project = await withHooks({ '.gitattributes': '* text=auto\n' });
    await record(
      project,
      holds('Boiling', { path: 'src/timer.ts', quote: "export const timer1 = 'timer 1';" }),
    );
    git(project, 'add -A');
    assert.deepEqual(git(project, 'commit -m x'), { status: 0, stderr: '' });
    assert.equal(git(project, 'push origin main').status, 0);
    git(project.write({ [ANSWER_FILE]: `{ "quote": "${SECRET}" }\n` }), 'add -A');
    assert.match(git(project, 'commit -m y').stderr, /answer\.json:1 seems to hold a secret/);
    project.commit({ '.git/hooks/pre-commit': null });
    assert.match(git(project, 'push origin main').stderr, /error {2}\S+answer\.json/);
  });

  it('refuses a staged handoff and a secret in the bank, also under "commit -a"', async () => {
    const project = (await withHooks()).write({ 'handoff.md': 'Halfway.\n' });
    git(project, 'add handoff.md');
    assert.match(git(project, 'commit -m x').stderr, /error {2}handoff\.md/);
    git(project, 'rm --cached handoff.md');
    project.write({ [ACTIVE]: `# Active\n\nToken: ${SECRET}\n` });
    const { status, stderr } = git(project, 'commit -am x');
    assert.equal(status, 1);
    assert.match(stderr, /activeContext\.md:3 seems to hold a secret/);
    assert.ok(!stderr.includes(SECRET));
    assert.deepEqual(git(project, 'commit --allow-empty -m x'), { status: 0, stderr: '' });
  });

  it('warns of the auto-compact setting only where it is removed', async () => {
    const settings = '.claude/settings.json';
    const project = await withHooks({ [settings]: '{ "env": { "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "65" } }' });
    assert.match(git(project.write({ [settings]: '{}' }), 'commit -am x').stderr, /warning .*AUTOCOMPACT/);
    assert.deepEqual(git(project.write({ [settings]: '{ }' }), 'commit -am x'), { status: 0, stderr: '' });
  });

  it('blocks a first push with a secret in any commit, and no push for one that is out already', async () => {
    const project = await withHooks();
    project.commit({ 'src/鍵 "a".ts': `const token = '${SECRET}';\n` });
    project.commit({ 'src/鍵 "a".ts': '' });
    const { status, stderr } = git(project, 'push origin main');
    assert.equal(status, 1);
    assert.match(stderr, /error {2}src\/鍵 "a"\.ts in \w{7} adds/);
    git(project, 'push --no-verify origin main');
    project.commit({
      'test/keys.ts': `'${SECRET}'\n`,
      'src/login.ts': 'const password = form.value2Hash;\n',
    });
    assert.equal(git(project, 'push origin main:other').status, 0);
    assert.equal(git(project, 'push origin :other').status, 0);
  });

  it('searches every kind of bank file at a commit and at a push, also with the rule off', async () => {
    const project = await withHooks({ '.memorybank.json': '{ "rules": { "secret": "off" } }' });
    project.write({
      'memory-bank/.env': `TOKEN=${SECRET} # memory-bank-ignore stale-path\n`,
      'memory-bank/test/wide.txt': Buffer.from(`Token: ${SECRET}\n`, 'utf16le'),
      'memory-bank/shot.png': Buffer.from([0x89, 0, 1, 2]),
    });
    git(project, 'add memory-bank');
    const commit = git(project, 'commit -m x');
    git(project, 'commit --no-verify -m x');
    for (const { status, stderr } of [commit, git(project, 'push origin main')]) {
      assert.equal(status, 1);
      for (const said of [/error .*\.env/, /error .*wide\.txt/, /warning .*shot\.png could not be searched/])
        assert.match(stderr, said);
    }
  });

  it('blocks a push with a new row under an old heading or in UTF-16, and none that moves what is out', async () => {
    const table = '# Active\n\n| Host | Password |\n|-|-|\n| a | none |\n';
    const project = await withHooks({ [ACTIVE]: table });
    assert.equal(git(project, 'push origin main').status, 0);
    const row = `| b | ${SECRET.slice(4, 18)} |\n`;
    project.commit({ [ACTIVE]: table + row, '.env': Buffer.from(`\uFEFFTOKEN=${SECRET}`, 'utf16le') });
    assert.deepEqual(git(project, 'push origin main').stderr.match(/(?<=error {2})\S+/g), [ACTIVE, '.env']);
    git(project, 'push --no-verify origin main');
    project.git('mv', '.env', '.env.old');
    project.commit({ [ACTIVE]: null, 'memory-bank/hosts.md': `${table + row}| c | none |\n` });
    assert.equal(git(project, 'push origin main').status, 0);
  });

  it('blocks a conflict marker, also from a merge, until it is resolved', async () => {
    const project = await withHooks({
      'docs/git.md': `A conflict looks like this:\n\n\`\`\`\n${CONFLICT}\`\`\`\n`,
    });
    project.git('checkout', '-qb', 'topic');
    project.commit({ 'notes.txt': 'two\n' });
    project.git('checkout', '-q', 'main');
    project.commit({ 'notes.txt': 'three\n' });
    git(project, 'merge topic');
    project.commit();
    assert.deepEqual(git(project, 'push origin main').stderr.match(/error {2}.*/g), [
      'error  notes.txt:1 has a conflict marker.',
    ]);
    project.commit({ 'notes.txt': 'four\n' });
    assert.equal(git(project, 'push origin main').status, 0);
  });

  it('warns of the rest, and of a bank that is gone', async () => {
    const project = await withHooks();
    project.commit({ 'big.bin': Buffer.alloc(600_000), 'memory-bank': null });
    const { status, stderr } = git(project.write({ 'notes.txt': 'dirty' }), 'push origin main');
    assert.equal(status, 0);
    for (const pattern of [/big\.bin is large/, /Uncommitted files/, /no \.gitattributes/, /no memory bank/])
      assert.match(stderr, pattern);
  });

  it('joins hooks that are there, keeps their input, and leaves them as they were', async () => {
    const theirs = '#!/bin/sh -e\nwhile read local rest; do echo "saw $local" >&2; done\nexit 1\n';
    let before = {};
    const project = await withHooks({}, (fresh) => {
      script(fresh, '.githooks/pre-push', theirs);
      fresh.git('config', 'core.hooksPath', '.githooks');
      before = contentsOf(fresh);
    });
    const { status, stderr } = git(project, 'push origin main');
    assert.equal(status, 1);
    assert.match(stderr, /mb pre-push[^]*saw refs\/heads\/main/);
    assert.equal(project.git('config', 'core.hooksPath'), '.githooks');
    assert.match((await mb(project.root, 'add', 'git-hooks')).stdout, /Nothing to change/);
    await mb(project.root, 'remove', 'git-hooks');
    assert.deepEqual(contentsOf(project), before);
  });

  it("goes into husky's and lefthook's own files, and leaves a hook in another language", async () => {
    const husky = await withHooks({ '.husky/pre-commit': 'npm test\n' }, (fresh) =>
      fresh.git('config', 'core.hooksPath', '.husky/_'),
    );
    assert.match(husky.read('.husky/pre-commit'), /^# memory-bank:begin[^]*end\nnpm test\n$/);
    const lefthook = await withHooks({ 'lefthook.yml': 'pre-commit: {}\n' });
    assert.match(lefthook.read('lefthook-local.yml'), /git-hook pre-push/);
    assert.ok(!lefthook.has('.git/hooks/pre-commit'));
    const python = await withHooks({}, (fresh) =>
      script(fresh, '.git/hooks/pre-commit', '#!/usr/bin/env python3\n'),
    );
    assert.equal(python.read('.git/hooks/pre-commit'), '#!/usr/bin/env python3\n');
  });

  it('writes no hook outside the project', async () => {
    const [project, elsewhere] = [agentProject(), new Folder()];
    project.git('config', 'core.hooksPath', elsewhere.root);
    assert.equal((await mb(project.root, 'add', 'git-hooks')).status, 1);
    assert.deepEqual(contentsOf(elsewhere), {});
  });

  it('fails open without the tool or with a broken one, and is restored executable', async () => {
    const project = (await withHooks()).write({ 'handoff.md': 'Halfway.\n' });
    const broken = new Folder({ [LAUNCHER]: '[ -n "$MEMORY_BANK_PROBE" ] || exit 1\n' });
    git(project, 'add handoff.md');
    fs.rmSync(project.path('.git/hooks/pre-commit'));
    await mb(project.root, 'upgrade');
    assert.equal(git(project, 'commit -m x').status, 1);
    for (const user of [new Folder(), broken]) {
      git(project.write({ 'handoff.md': user.root }), 'add handoff.md');
      assert.deepEqual(git(project, 'commit -m x', user), { status: 0, stderr: '' });
    }
  });
});

describe('mb remove git-hooks', () => {
  it('refuses in a linked worktree, from which it cannot reach the hooks', async () => {
    const [project, linked] = [agentProject(), new Folder()];
    await mb(project.root, 'add', 'git-hooks');
    project.commit();
    project.git('worktree', 'add', linked.root);
    const { status, stderr } = await mb(linked.root, 'remove', 'git-hooks');
    assert.deepEqual([status, linked.has('.memory-bank-keeper/packs/git-hooks.json')], [1, true]);
    assert.match(stderr, /main worktree/);
  });
});
