import assert from 'node:assert/strict';
import { format } from 'prettier';
import { mb } from '../support/cli';
import { ACTIVE, PROGRESS, TECH } from '../support/expectations';
import { contentsOf, source, type Repository } from '../support/repository';
import { recordingOf } from './recording';

const [LID, SPOUT] = ['memory-bank/topics/lid.md', 'memory-bank/topics/spout.md'];

const filesIn = (project: Repository, names: string[]) =>
  Object.fromEntries(names.map((file) => [file, project.has(file) ? project.read(file) : null]));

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

for (const version of ['0.1.0', '0.2.0']) {
  describe(`a project that release ${version} has written to`, () => {
    const { steps, findings, stepOf, filesBefore, releasedProject } = recordingOf(version);
    const packs = steps.flatMap(({ command }) => /^add (\S+)/.exec(command ?? '')?.[1] ?? []);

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
        if (!steps[step].command || Object.keys(steps[step].files).length === 0) continue;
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
      for (const pack of packs) await said(project, `remove ${pack} --yes`);
      await said(project, 'rules --remove --yes');
      const written = [stepOf('init'), stepOf('rules'), ...packs.map((pack) => stepOf(`add ${pack}`))]
        .flatMap((step) => Object.keys(steps[step].files))
        .filter((file) => !/^(memory-bank\/|\.memory-bank-keeper\/verdicts\/|\.gitignore$)/.test(file));
      const own = filesBefore(stepOf('init'));
      assert.deepEqual(
        filesIn(project, written),
        Object.fromEntries(written.map((file) => [file, own[file]])),
      );
      assert.deepEqual(
        skills.filter((file) => project.has(file)),
        [],
      );
    });
  });
}

describe('what only release 0.1.0 wrote', () => {
  const { releasedProject } = recordingOf('0.1.0');

  for (const proseWrap of ['preserve', 'always', 'never'] as const) {
    it(`has its rules upgraded after Prettier with proseWrap ${proseWrap}, but for one with a changed word`, async () => {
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

describe('what release 0.2.0 was the first to write', () => {
  const { verification, releasedProject } = recordingOf('0.2.0');

  it('keeps its verdicts, also on a statement that has moved to a topic', async () => {
    const project = releasedProject();
    assert.deepEqual(JSON.parse(await said(project, 'verify --format json')).counts, verification);
    assert.match(await said(project, 'check'), /topics\/timer\.md.*It takes three/);
  });

  it('has its index of topics continued', async () => {
    const project = releasedProject();
    await said(project, 'restore memory-bank');
    const index = project.read(TECH);
    const timer = project.read('memory-bank/topics/timer.md').split('\n## Timer\n')[1];
    project.write({ [TECH]: `${index}\n## Timer alarm\n${timer.replaceAll('timer', 'timer alarm')}` });
    await said(project, 'clean --split --budget 1 --yes');
    assert.doesNotMatch(project.read(TECH), /## Timer alarm/);
    assert.equal(project.read(TECH).match(/memory-bank:topics/g)!.length, 1);
    assert.match(project.read(TECH), /\(topics\/timer\.md\)/);
  });
});
