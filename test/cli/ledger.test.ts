// What the other commands and the guard make of the ledger.
import assert from 'node:assert/strict';
import { ANSWER_FILE, LEDGER } from '../../src/core/verdicts/places';
import {
  assessmentOf,
  depot,
  holds,
  ledgerFiles,
  PORT,
  record,
  reportOn,
  statusOf,
} from '../core/verdicts/verified';
import { hook, mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { lines, type Folder } from '../support/repository';

const QUEUE = { path: 'src/queue.ts', quote: 'export class ParcelQueue {}' };

async function said({ root }: Folder, command: string) {
  const { status, stdout, stderr } = await mb(root, ...command.split(' '));
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** Its ledger has two files. */
async function verified() {
  const project = depot();
  await record(project, holds('port', PORT));
  await record(project, holds('Parcels', QUEUE));
  return project;
}

describe('the ledger', () => {
  it('is neither a change of the code nor a review', async () => {
    const project = depot();
    const code = project.commit({ 'src/label.ts': 'export {};' }, 'Add labels');
    const state = async () =>
      Object.values((await reportOn(project)).reviews).map(({ commit, codeCommits }) => [
        commit?.id,
        codeCommits.map(({ id }) => id),
      ]);
    const before = await state();
    assert.deepEqual(before[0][1], [code]);
    await record(project, holds('port', PORT));
    assert.deepEqual(await state(), before);
    assert.doesNotMatch(await said(project, 'update --prompt'), /\.jsonl/);
    project.commit({}, 'Record verdicts');
    assert.deepEqual(await state(), before);
    assert.doesNotMatch(await said(project, 'update --prompt'), /Record verdicts/);
  });

  it('is no work in flight', async () => {
    const project = (await verified()).write({ [ANSWER_FILE]: '{}', 'src/label.ts': '' });
    await said(project, 'handoff --yes');
    assert.match(project.read('handoff.md'), /```text\n- src\/label\.ts\n```/);
  });

  it('is committed with the bank, its deleted files too, and an answer is not', async () => {
    const project = (await verified()).write({ [ANSWER_FILE]: '{}' });
    project.git('config', 'user.name', 'Dev');
    project.git('config', 'user.email', 'dev@example.invalid');
    await said(project, 'commit --yes');
    await record(project, { on: 'Parcels', verdict: 'skip' });
    project.write({ [ACTIVE]: `${project.read(ACTIVE)}- [ ] Add labels\n` });
    assert.deepEqual((await said(project, 'commit --yes')).match(/^[a-z]+/gm)?.sort(), [
      'added',
      'deleted',
      'modified',
    ]);
    assert.equal(project.git('status', '--porcelain'), `?? ${ANSWER_FILE}`);
  });

  it('stays when the packs and rules are removed', async () => {
    const project = await verified();
    const files = ledgerFiles(project);
    for (const command of [
      'add hooks --agent claude',
      'add ci',
      'remove hooks',
      'remove ci',
      'rules --remove',
    ])
      await said(project, `${command} --yes`);
    assert.deepEqual(ledgerFiles(project), files);
    assert.ok(!project.has('.memory-bank-keeper/run'));
  });
});

describe('the verdicts that stay on this machine', () => {
  async function withLocal() {
    const project = depot({ '.gitignore': 'local.ini\n' }).write({
      'local.ini': lines('listen_port = 8080'),
    });
    await record(project, holds('Parcels', QUEUE));
    assert.equal(
      (await record(project, holds('port', { path: 'local.ini', quote: 'listen_port = 8080' }))).local,
      1,
    );
    return project;
  }

  it('are no versions to list or restore, and undo takes them back', async () => {
    const project = await withLocal();
    const listed = await said(project, 'history');
    assert.ok(listed.includes(TECH) && !listed.includes('verdicts/'), listed);
    assert.match(await said(project, 'restore .'), /no open loss/);
    assert.match((await mb(project.root, 'restore', '<local store>/verdicts')).stderr, /is no bank file/);
    await said(project, 'undo --yes');
    assert.equal(await statusOf(project, 'port'), 'new');
  });

  it("go with a purge, which leaves the team's and the user's own word", async () => {
    const project = await withLocal();
    project.write({
      '.gitignore': 'local.ini\nprivate.md\n',
      'memory-bank/private.md': '- The depot is full.\n',
    });
    await said(project, 'verify --confirm private.md:1');
    assert.match(await said(project, 'history --purge --dry-run'), /Would erase the verdicts .*\(1\)/);
    assert.equal(await statusOf(project, 'port'), 'verified');
    assert.match(await said(project, 'history --purge --yes'), /Erased the verdicts .*\(1\)/);
    const left = await Promise.all(['port', 'Parcels', 'full'].map((on) => assessmentOf(project, on)));
    assert.deepEqual(
      left.map(({ entry }) => entry?.verdict),
      [undefined, 'holds', 'confirmed'],
    );
  });
});

describe('the guard, on the ledger', () => {
  // Each command is only text here: nothing runs.
  async function decision(project: Folder, tool_name: string, tool_input: object, env = {}) {
    const payload = { session_id: 'a', cwd: project.root, tool_name, tool_input };
    const { hookSpecificOutput: output } = await hook(project, ['claude', 'guard-PreToolUse'], payload, env);
    return output?.permissionDecision ?? output?.additionalContext ?? 'pass';
  }

  it('asks before it is deleted, refuses a verdict by hand, and lets one file go', async () => {
    const project = await verified();
    const wanted = {
      [`rm -r ${LEDGER}`]: 'ask',
      [`rm ${LEDGER}/*.jsonl`]: 'ask',
      'git rm -r .memory-bank-keeper': 'ask',
      [`echo {} >> ${LEDGER}/mine.jsonl`]: 'deny',
      [`echo {} > ${LEDGER}/mine.jsonl`]: 'deny',
      [`rm ${ledgerFiles(project)[0]}`]: 'pass',
      [`git add ${LEDGER}`]: 'pass',
      'rm -rf build': 'pass',
    };
    for (const [command, tier] of Object.entries(wanted))
      assert.equal(await decision(project, 'Bash', { command }), tier, command);
    const file_path = project.path(`${LEDGER}/mine.jsonl`);
    assert.equal(await decision(project, 'Write', { file_path, content: '{}' }), 'deny');
  });

  it('takes verifying for no work outside a task contract, and for no update of the bank', async () => {
    const project = depot();
    await said(project, 'contract Queue src/queue.ts --yes');
    const env = { PMB_CONTRACT_HARD_BLOCK: '1', MEMORY_BANK_DOC_FIRST_MODE: 'block' };
    const write = (file: string) =>
      decision(project, 'Write', { file_path: project.path(file), content: '{}' }, env);
    assert.deepEqual([await write(ANSWER_FILE), await write('other.json')], ['pass', 'deny']);
    assert.equal(await decision(project, 'mcp__memory-bank__verify_record', { verdicts: [] }, env), 'pass');
    assert.equal(await write('src/queue.ts'), 'deny');
  });
});
