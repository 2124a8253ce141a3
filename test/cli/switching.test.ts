// The commands that users of personal-memory-bank know.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { stamped } from '../../src/core/changes/generatedFile';
import { writeBlock } from '../../src/core/changes/managedBlock';
import { SECRET } from '../support/agentProject';
import { mb } from '../support/cli';
import { ACTIVE, PROGRESS, TECH } from '../support/expectations';
import { BRIEF, daysAgo, PMB_FILES, pmbProject } from '../support/otherTools';
import { contentsOf, Folder, Repository } from '../support/repository';

const append = (project: Folder, file: string, text = '\n- The spout pours.\n') =>
  project.write({ [file]: project.read(file) + text });

function withIdentity(project: Repository) {
  project.git('config', 'user.name', 'Dev');
  project.git('config', 'user.email', 'dev@example.invalid');
  return project;
}

describe('a five-file bank', () => {
  it('is complete, and its status is good from a subfolder', async () => {
    const project = pmbProject();
    const { status, stdout } = await mb(project.path('src'), 'status');
    assert.equal(status, 0);
    assert.deepEqual(
      stdout
        .split('\n')
        .slice(0, 5)
        .map((row) => row[0]),
      ['✓', '✓', '✓', '✓', '–'],
    );
    assert.match(
      stdout,
      /Nothing needs attention\.\n0 of \d+ statements verified, \d+ due\. "mb verify" .*\n$/,
    );
    await mb(project.root, 'init');
    assert.ok(!project.has('memory-bank/productContext.md'));
  });

  it('has its troubles counted', async () => {
    const project = pmbProject().write({
      'standards/WORKFLOW.md': null,
      'handoff.md': 'x',
      'src/timer.ts': null,
    });
    assert.match(
      (await mb(project.root, 'status')).stdout,
      /Needs attention: 3\n.*WORKFLOW.*\n.*stale-path.*\n.*handoff/,
    );
  });

  it('warns of an uncommitted change to an immutable file, even one that lifts the limit', async () => {
    const project = pmbProject();
    project.write({
      [BRIEF]: project.read(BRIEF).replace('immutable', 'volatile').replace('quickly', 'slowly'),
    });
    assert.match((await mb(project.root, 'check')).stdout, /warning {2}This file is immutable/);
    project.commit();
    assert.doesNotMatch((await mb(project.root, 'check')).stdout, /immutable/);
  });

  it('gets front matter from init, above text that stays', async () => {
    const project = new Repository({ [TECH]: '# Tech\r\n\r\nSteel.\r\n', [ACTIVE]: '# Active\n' });
    await mb(project.root, 'init', '--front-matter');
    assert.match(
      project.read(TECH),
      /^---\r\nauthority: stable\r\n[^]*lineage: \[\]\r\n---\r\n(?:\r\n)?# Tech\r\n\r\nSteel\.\r\n$/,
    );
    assert.match(project.read(BRIEF), /^---\nauthority: immutable\nreview-cycle: never\n/);
    assert.match((await mb(project.root, 'query', 'ENV/TOOLS')).stdout, /techContext/);
    assert.match((await mb(project.root, 'init', '--front-matter')).stdout, /Nothing to change/);
  });

  it('states the day only in a page whose age git cannot tell', async () => {
    const dayIn = async (project: Folder) => {
      await mb(project.root, 'init', '--front-matter');
      return /^last-reviewed: (.*)/m.exec(project.read(BRIEF))?.[1];
    };
    assert.equal(await dayIn(new Repository({ 'a.js': '' })), 'never');
    assert.equal(await dayIn(new Repository({ '.gitignore': 'memory-bank/\n' })), daysAgo(0));
    assert.equal(await dayIn(new Folder({ 'a.js': '' })), daysAgo(0));
  });
});

describe('mb commit', () => {
  it('commits the bank alone, from a subfolder, and leaves what is staged', async () => {
    const project = withIdentity(pmbProject());
    append(project, ACTIVE).write({ 'feat.js': '1', 'memory-bank/[新] page.md': '# New\n', [TECH]: null });
    project.git('add', 'feat.js');
    const before = project.git('status', '--porcelain');
    for (const args of [[], ['--dry-run', '--yes']]) {
      assert.match(
        (await mb(project.root, 'commit', ...args)).stdout,
        /^added +memory-bank\/\[新\] page\.md\nmodified .*\ndeleted /,
      );
      assert.equal(project.git('status', '--porcelain'), before);
    }
    assert.equal((await mb(project.path('src'), 'commit', '--yes')).status, 0);
    assert.equal(project.git('log', '-1', '--format=%s'), 'chore: Update Memory Bank context');
    assert.equal(project.git('status', '--porcelain'), 'A  feat.js');
    assert.match((await mb(project.root, 'commit', '--yes')).stdout, /nothing to commit/);
  });

  it('spares text that is only staged, calls a staged new page added, and takes a decomposed name', async () => {
    const project = withIdentity(pmbProject());
    const committed = project.read(PROGRESS);
    append(project, PROGRESS).write({ 'memory-bank/new.md': '# New\n' }).git('add', '-A');
    project.write({ [PROGRESS]: committed, ['memory-bank/café.md'.normalize('NFD')]: '# Café\n' });
    const { status, stdout } = await mb(project.root, 'commit', '--yes');
    assert.equal(status, 0);
    assert.match(stdout, /^added +memory-bank\/café\.md\nadded +memory-bank\/new\.md\n(?!modified)/);
    assert.equal(project.git('status', '--porcelain'), `MM ${PROGRESS}`);
  });

  it('keeps a staged version that it replaces', async () => {
    const project = withIdentity(pmbProject());
    project.write({ [PROGRESS]: 'Only staged.\n' }).git('add', '-A');
    assert.equal((await mb(project.write({ [PROGRESS]: 'Later.\n' }).root, 'commit', '--yes')).status, 0);
    const [, id] =
      /^(\w+) .*Staged in git$/m.exec((await mb(project.root, 'history', PROGRESS)).stdout) ?? [];
    await mb(project.root, 'restore', PROGRESS, id);
    assert.equal(project.read(PROGRESS), 'Only staged.\n');
  });

  it('makes a first commit', async () => {
    const project = withIdentity(new Repository()).write(PMB_FILES);
    project.git('add', ACTIVE);
    assert.equal((await mb(project.root, 'commit', '--yes')).status, 0);
    assert.equal(project.git('ls-tree', '-r', '--name-only', 'HEAD').split('\n').length, 5);
  });

  it('refuses in a linked worktree unless forced', async () => {
    const linked = new Folder();
    withIdentity(pmbProject()).git('worktree', 'add', linked.root);
    append(linked, ACTIVE);
    assert.deepEqual(
      [
        (await mb(linked.root, 'commit', '--yes')).status,
        (await mb(linked.root, 'commit', '--yes', '--force')).status,
      ],
      [1, 0],
    );
  });

  it("refuses a secret, passes on a hook's refusal, and leaves the index as it was", async () => {
    const project = withIdentity(pmbProject()).write({ 'memory-bank/keys.md': `${SECRET}\n` });
    assert.match((await mb(project.root, 'commit', '--yes')).stderr, /keys\.md:1: .*access token/);
    project.write({ 'memory-bank/keys.md': 'None.\n' });
    fs.writeFileSync(project.path('.git/hooks/pre-commit'), '#!/bin/sh\necho Not today\nexit 1\n', {
      mode: 0o755,
    });
    const { status, stderr } = await mb(project.root, 'commit', '--yes');
    assert.deepEqual([status, stderr], [1, 'mb: Git did not commit: Not today\n']);
    assert.equal(project.git('status', '--porcelain'), '?? memory-bank/keys.md');
    assert.equal((await mb(new Folder(PMB_FILES).root, 'commit')).status, 2);
  });
});

describe('mb verify-integrity', () => {
  it("keeps the user's comments in the file", async () => {
    const project = pmbProject({}).write({ '.pmb-checksums': '# Ask Ann before accepting.\r\n' });
    await mb(project.root, 'verify-integrity');
    await mb(append(project, ACTIVE).root, 'verify-integrity', '--accept');
    assert.match(
      project.read('.pmb-checksums'),
      /^# mb .*\n# Ask Ann before accepting\.\n(?:\S+=\w{64}\n)+$/,
    );
  });

  it('reads their file, and reports a change or deletion until it is accepted', async () => {
    const project = pmbProject({ 'memory-bank/productContext.md': '# Product\n' });
    const sum = createHash('sha256').update(project.read(ACTIVE)).digest('hex');
    project.write({ '.pmb-checksums': `# mb doctor 2026-01-01 10:00\r\nactiveContext.md=${sum}\r\n` });
    assert.equal((await mb(project.root, 'verify-integrity')).status, 0);
    assert.match(project.read('.pmb-checksums'), /^#.*\n(?:\w+\.md=[\da-f]{64}\n){6}$/);
    append(project, ACTIVE).write({ [PROGRESS]: null });
    for (const run of [1, 2]) {
      const { status, stdout } = await mb(project.root, 'verify-integrity');
      assert.equal(status, 1, String(run));
      assert.match(stdout, /✗ activeContext\.md has changed[^]*✗ progress\.md was deleted/);
    }
    assert.deepEqual(
      [
        (await mb(project.root, 'verify-integrity', '--accept')).status,
        (await mb(project.root, 'verify-integrity')).status,
      ],
      [0, 0],
    );
  });
});

describe('mb upgrade', () => {
  const skill = (name: string) => `.claude/skills/${name}/SKILL.md`;
  const old = (path: string) => stamped({ path, text: 'An earlier text.\n' });

  it('refreshes old text, restores missing files, shows edits, and leaves newer files', async () => {
    const project = new Repository({ 'CLAUDE.md': 'Mine.\n' });
    for (const call of [['init'], ['rules'], ['add', 'commands']]) await mb(project.root, ...call);
    const [fresh, rule] = [contentsOf(project), '.claude/rules/memory-bank.md'];
    const kept = {
      [skill('feature-dev')]: project.read(skill('feature-dev')).replace('Do not push.', 'Push.'),
      [skill('pmb-status')]: old('a.md').replace(/by=\S+/, 'by=99.0.0'),
    };
    project.write({
      ...kept,
      [skill('test-audit')]: null,
      [skill('memory-bank-update')]: old('a.md'),
      [rule]: writeBlock('', 'Read memory-bank/.').edits[0].text,
    });
    assert.equal((await mb(project.root, 'upgrade', '-n')).status, 2);
    await mb(project.root, 'upgrade', '--dry-run');
    assert.ok(!project.has(skill('test-audit')));

    const { stdout } = await mb(project.root, 'upgrade');
    assert.match(stdout, /^-.* Push\.\n\+.* Do not push\.$/m);
    assert.match(stdout, /pmb-status.* comes from a newer/);
    assert.deepEqual(contentsOf(project), { ...contentsOf(project), ...fresh, ...kept });
    assert.match((await mb(project.root, 'upgrade')).stdout, /Nothing to change/);

    project.write({ [skill('test-audit')]: null });
    await mb(project.root, 'update', '--yes');
    assert.ok(project.has(skill('test-audit')));
  });

  it("leaves personal-memory-bank's files alone, and retires its old hook only with consent", async () => {
    const project = pmbProject({
      '.claude/settings.json': '{ "permissions": { "deny": ["x"] } }',
      '.claude/commands/code-review.md': 'Mine.',
    });
    const [before, shim] = [contentsOf(project), '#!/bin/sh\nscripts/pre-push-check.sh\n'];
    project.write({ '.git/hooks/pre-push': shim });
    assert.match(
      (await mb(project.root, 'upgrade')).stdout,
      /personal-memory-bank 1\.2\.1[^]*Retire[^]*--yes/,
    );
    assert.ok(project.has('.git/hooks/pre-push'));
    await mb(project.root, 'upgrade', '--yes');
    assert.deepEqual(
      [project.has('.git/hooks/pre-push'), project.read('.git/hooks/pre-push.retired')],
      [false, shim],
    );
    assert.deepEqual(contentsOf(project), before);
    await mb(project.root, 'undo');
    assert.equal(project.read('.git/hooks/pre-push'), shim);
  });
});

describe('the command line', () => {
  it('explains the names that it lacks, and never lets one pass', async () => {
    const project = pmbProject({ 'docs/plans/a.md': '# A\n' });
    for (const [call, answer] of [
      ['validate', /mb doctor/],
      ['plan promote docs/plans/a.md --force', /left alone/],
      ['backlog add 提案', /left alone/],
      ['slim', /mb clean/],
    ] as const) {
      const { status, stderr } = await mb(project.root, ...call.split(' '));
      assert.equal(status, 2);
      assert.match(stderr, answer);
    }
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('has help with examples, suggests a name, and has no colour in a pipe', async () => {
    const { root } = pmbProject();
    const bare = await mb(root);
    assert.equal(bare.status, 0);
    assert.match(bare.stdout, /Examples:/);
    assert.match((await mb(root, 'help', 'check')).stdout, /Examples:\n {2}mb check --fix/);
    assert.match((await mb(root, 'docter')).stderr, /Did you mean doctor/);
    assert.match((await mb(root, 'check', '--strcit')).stderr, /Did you mean --strict/);
    assert.ok(!(await mb(root, 'status')).stdout.includes('\x1b'));
  });
});

describe('mb init --lang on a bank in another language', () => {
  it('writes rules that the next upgrade leaves as they are', async () => {
    const { root } = new Folder();
    await mb(root, 'init');
    await mb(root, 'init', '--lang', 'ja');
    assert.match((await mb(root, 'upgrade')).stdout, /^Nothing to change/);
  });
});
