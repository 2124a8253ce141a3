import assert from 'node:assert/strict';
import fs from 'node:fs';
import { format } from 'prettier';
import release from '../fixtures/release-0.1.0.json';
import { mb } from '../support/cli';
import { ACTIVE, PROGRESS } from '../support/expectations';
import { contentsOf, Repository, source } from '../support/repository';

type Ids = Record<string, string | null>;
const { steps, store, executable, findings, texts } = release as unknown as {
  steps: { command?: string; files: Ids; commit?: { subject: string; day: string; id: string } }[];
  store: Ids;
  executable: string[];
  findings: string[];
  texts: Record<string, string>;
};

const [LID, SPOUT] = ['memory-bank/topics/lid.md', 'memory-bank/topics/spout.md'];
const PACKS = ['hooks', 'mcp', 'guard', 'commands', 'standards', 'git-hooks', 'ci'];

const filesOf = (ids: Ids) =>
  Object.fromEntries(Object.entries(ids).map(([file, id]) => [file, id && texts[id]]));
const stepOf = (start: string) => steps.findIndex(({ command }) => command?.startsWith(start));

/** The files before that step. Null stands for one that is not there then. */
const filesBefore = (step: number) =>
  filesOf(
    Object.assign(
      Object.fromEntries(steps.flatMap(({ files }) => Object.keys(files)).map((file) => [file, null])),
      ...steps.slice(0, step).map(({ files }) => files),
    ),
  );

const filesIn = (project: Repository, names: string[]) =>
  Object.fromEntries(names.map((file) => [file, project.has(file) ? project.read(file) : null]));

/** The project, its commits and its store, as the release left them. */
function releasedProject() {
  const project = new Repository();
  for (const { files, commit } of steps) {
    project.write(filesOf(files));
    if (commit) assert.equal(project.commit({}, commit.subject, commit.day), commit.id);
  }
  for (const file of executable) fs.chmodSync(project.path(file), 0o755);
  return project.write(filesOf(store));
}

async function said(project: Repository, command: string) {
  const { status, stdout, stderr } = await mb(project.root, ...command.split(' '));
  assert.deepEqual([command, status, stderr], [command, 0, ''], stdout + stderr);
  return stdout;
}

async function findingsIn(project: Repository) {
  const { findings, notices } = JSON.parse((await mb(project.root, 'check', '--format', 'json')).stdout);
  assert.deepEqual(notices, []);
  return findings
    .filter(({ rule }) => rule !== 'review-overdue')
    .map(({ rule, file }) => `${rule} ${file}`) as string[];
}

describe('a project that release 0.1.0 has written to', () => {
  it('opens unchanged, with the same findings, and its contract, handoff and checksums', async () => {
    const project = releasedProject();
    const contents = contentsOf(project);
    assert.deepEqual(await findingsIn(project), findings);
    assert.match(await said(project, 'contract'), /Whistle/);
    assert.match(await said(project, 'context'), /left `handoff\.md`/);
    assert.match((await mb(project.root, 'verify-integrity')).stdout, /spout\.md/);
    assert.deepEqual(contentsOf(project), contents);
  });

  it('gets its lost text back, also what no commit holds', async () => {
    const project = releasedProject();
    await said(project, 'restore memory-bank');
    const { [LID]: lid, [SPOUT]: spout } = filesBefore(steps.length - 2);
    assert.deepEqual([project.read(LID), project.read(SPOUT)], [lid, spout]);
    assert.ok(!(await findingsIn(project)).some((finding) => finding.startsWith('content-lost')));
  });

  it('keeps the earlier version of a loss that is accepted', async () => {
    const project = releasedProject();
    await said(project, `restore ${SPOUT} --keep`);
    const ids = (await said(project, `history ${SPOUT}`)).match(/\b[0-9a-f]{7,}\b/g)!;
    await said(project, `restore ${SPOUT} ${ids.at(-1)}`);
    assert.equal(project.read(SPOUT), filesBefore(steps.length - 2)[SPOUT]);
  });

  it('has each change undone to the byte', async () => {
    const project = releasedProject();
    for (let step = stepOf('handoff'); step >= stepOf('rules'); step--) {
      if (!steps[step].command) continue;
      await said(project, 'undo');
      const wanted = Object.entries(filesBefore(step)).filter(([file]) => file !== LID && file !== SPOUT);
      const names = wanted.map(([file]) => file);
      assert.deepEqual(filesIn(project, names), Object.fromEntries(wanted), steps[step].command);
    }
  });

  it('has its rules and packs taken for unedited: they are upgraded, and removed without a trace', async () => {
    const project = releasedProject();
    assert.doesNotMatch(await said(project, 'upgrade --yes'), /edited|left alone/);
    const skills = Object.keys(contentsOf(project)).filter((file) => file.includes('memory-bank-verify'));
    assert.ok(skills.some((file) => file.endsWith('SKILL.md')));
    assert.ok(Object.values(contentsOf(project)).some((text) => text?.includes('- "verify memory bank"')));
    for (const pack of PACKS) await said(project, `remove ${pack} --yes`);
    await said(project, 'rules --remove --yes');
    const written = [stepOf('init'), stepOf('rules'), ...PACKS.map((pack) => stepOf(`add ${pack}`))]
      .flatMap((step) => Object.keys(steps[step].files))
      .filter((file) => !file.startsWith('memory-bank/') && file !== '.gitignore');
    const own = filesBefore(stepOf('init'));
    assert.deepEqual(filesIn(project, written), Object.fromEntries(written.map((file) => [file, own[file]])));
    assert.deepEqual(
      skills.filter((file) => project.has(file)),
      [],
    );
  });

  for (const proseWrap of ['preserve', 'always', 'never'] as const) {
    it(`has them upgraded after Prettier with proseWrap ${proseWrap}, but for one with a changed word`, async () => {
      const project = releasedProject();
      for (const [file, text] of Object.entries(contentsOf(project)))
        if (file.endsWith('.md') && text?.match(/memory-bank:(?:begin|generated)/))
          project.write({ [file]: await format(text, { parser: 'markdown', proseWrap }) });
      const rule = '.claude/rules/memory-bank.md';
      const edited = project.read(rule).replace('Confirm', 'Discuss');
      const output = await said(project.write({ [rule]: edited }), 'upgrade --yes');
      assert.deepEqual(output.match(/\S+(?= was edited)/g), [rule]);
      assert.equal(project.read(rule), edited);
      assert.match(project.read('AGENTS.md'), /begin v=2 [^]*"verify memory bank"/);
    });
  }

  it('keeps its lines of commit subjects as they are, and has its archive continued from its marker', async () => {
    const project = releasedProject();
    await said(project, 'restore memory-bank');
    project.write({ '.git/hooks/pre-commit': null }).commit({}, 'wip');
    project.commit({ 'src/filter.js': source('filter') }, 'Add the filter');
    await said(project, 'update --yes');
    assert.deepEqual(
      project
        .read(ACTIVE)
        .match(/Add the \w+/g)!
        .sort(),
      ['Add the handle', 'Add the spout', 'Add the whistle'],
    );

    const newer = '- 2025-01-01: Finished the last trial of the lid, which showed nothing that is new.\n';
    project.write({ [PROGRESS]: project.read(PROGRESS).replace('- 2024', `${newer}- 2024`) });
    await mb(project.root, 'clean', '--budget', '1', '--yes');
    assert.deepEqual(project.read(PROGRESS).match(/memory-bank:archive .*/g), ['memory-bank:archive v1 -->']);
  });
});
