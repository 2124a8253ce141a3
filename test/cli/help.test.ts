import assert from 'node:assert/strict';
import { Command } from 'commander';
import { COMMANDS } from '../../src/cli/commands';
import { LISTED, PLUMBING } from '../../src/cli/help';
import { agentProject } from '../support/agentProject';
import { mb } from '../support/cli';
import { PMB_FILES, pmbProject } from '../support/otherTools';
import { Folder } from '../support/repository';

const THEIRS = ['commit', 'verify-integrity', 'contract'];

async function theirsIn(root: string, ...call: string[]) {
  const { stdout, stderr } = await mb(root, ...call);
  return THEIRS.filter((name) => `${stdout}${stderr}`.includes(`\n  ${name} `));
}

describe('mb --help', () => {
  it('has a place for each command', () => {
    const program = new Command();
    for (const command of COMMANDS) command.register(program);
    const names = program
      .createHelp()
      .visibleCommands(program)
      .map((command) => command.name());
    assert.deepEqual(
      names.sort(),
      [...Object.values(LISTED).flatMap(Object.keys), ...PLUMBING, 'help'].sort(),
    );
  });

  it('groups them by job, a line each within 80 columns', async () => {
    const { root } = pmbProject();
    const { stdout } = await mb(root, '--help');
    assert.deepEqual(stdout.match(/^\S.*:$/gm)?.slice(1, -2), Object.keys(LISTED));
    assert.doesNotMatch(stdout, /^.{81}|^ {3}/m);
    assert.doesNotMatch((await mb(root, 'help', 'add')).stdout, /^.{81}/m);
  });

  it("lists personal-memory-bank's commands in its projects, and where one is in use", async () => {
    const plain = agentProject();
    for (const call of [[], ['--help'], ['help'], ['help', 'nonesuch']]) {
      assert.deepEqual(await theirsIn(plain.root, ...call), []);
      assert.deepEqual(await theirsIn(pmbProject().path('src'), ...call), THEIRS);
    }
    assert.doesNotMatch((await mb(plain.root)).stdout, /personal-memory-bank/);
    await mb(plain.root, 'verify-integrity');
    assert.deepEqual(await theirsIn(plain.root), ['verify-integrity']);
    await mb(plain.root, 'add', 'guard', '--agent', 'claude');
    assert.deepEqual(await theirsIn(plain.root), ['verify-integrity', 'contract']);
  });

  it('knows such a project by its pages alone, however they are saved', async () => {
    const pages = Object.entries(PMB_FILES).filter(([path]) => path.startsWith('memory-bank/'));
    const saved = pages.map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    assert.deepEqual(await theirsIn(new Folder(Object.fromEntries(saved)).root), THEIRS);
  });

  it('still explains what it leaves out', async () => {
    const { root } = agentProject();
    for (const name of [...THEIRS, ...PLUMBING])
      assert.ok((await mb(root, 'help', name)).stdout.startsWith(`Usage: mb ${name} `), name);
  });
});

describe('mb status', () => {
  it('speaks of standards and contracts only where they belong', async () => {
    const { root } = agentProject();
    assert.doesNotMatch((await mb(root, 'status')).stdout, /standards|contract/);
    assert.match((await mb(pmbProject().root, 'status')).stdout, /standards are there[^]*no task contract/);
    await mb(root, 'add', 'standards');
    await mb(root, 'contract', 'Add a lid', 'src/');
    assert.match((await mb(root, 'status')).stdout, /standards are there[^]*"Add a lid" is active/);
  });
});
