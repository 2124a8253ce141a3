import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/check/check';
import { decisions } from '../../../src/core/setup/doctor/decisions';
import type { Patient } from '../../../src/core/setup/doctor/examination';
import { steps } from '../../../src/core/setup/doctor/steps';
import { planEntry, type NewEntry } from '../../../src/core/upkeep/addEntry/addEntry';
import { planMoveToWhatWorks } from '../../../src/core/upkeep/finishedStep/move';
import { draftPrompt } from '../../../src/core/upkeep/update/modelEdits';
import { applyPlan } from '../../../src/node/writing/writer';
import { ACTIVE, PATTERNS, PROGRESS } from '../../support/expectations';
import { Folder, lines } from '../../support/repository';
import { depot, PORT, record } from '../verdicts/verified';
import { projectOn, story } from './cleaning';
import { rowsAbout, section, split } from './splitting';

const topic = (name: string) => `memory-bank/topics/${name}.md`;

const FILES = {
  [PATTERNS]: lines(
    '# Patterns',
    '',
    ...section('## Key Decisions', 'invoice'),
    '- **Redis** holds the carts.',
  ),
  [ACTIVE]: lines(
    ...['# Active', '', '## Current Focus', '', '- Replaced Redis with a table.', '', '## Next Steps', ''],
    ...['- [ ] Listen on a port', '- [ ] Print labels for foreign parcels'],
  ),
  [PROGRESS]: lines(
    ...['# Progress', '', ...section('## Known Issues', 'courier'), '## What Works', ''],
    ...[...rowsAbout('depot'), '- [x] Print labels for foreign parcels'],
  ),
};

async function splitFolder(folder: Folder): Promise<Folder> {
  await split(folder);
  return folder;
}

describe('a bank that is split', () => {
  const entries: [Partial<NewEntry>, string][] = [
    [{ kind: 'decision' }, 'key-decisions'],
    [{ kind: 'known-issue' }, 'known-issues'],
    [{ section: 'Known Issues' }, 'known-issues'],
    [{ file: 'progress.md', section: 'What Works' }, 'what-works'],
    [{ file: 'topics/key-decisions.md', kind: 'decision' }, 'key-decisions'],
  ];
  for (const [entry, name] of entries)
    it(`takes an entry where its section went: ${JSON.stringify(entry)}`, async () => {
      const folder = await splitFolder(new Folder(FILES));
      const before = folder.read(topic(name));
      await applyPlan(folder.root, await planEntry(projectOn(folder), { text: 'Kites', ...entry }), {
        git: false,
      });
      assert.match(folder.read(topic(name)).replace(before, ''), /^- (?:\[.\] )?Kites\n$/);
    });

  it('takes a finished step where What Works went', async () => {
    const folder = await splitFolder(depot(FILES));
    await record(folder, { on: 'Listen', verdict: 'done', why: 'It listens.', evidence: [PORT] });
    const project = projectOn(folder);
    const report = await checkProject(project);
    const finding = report.findings.find(({ rule }) => rule === 'wrong-statement');
    const plan = await planMoveToWhatWorks(project, report, finding!);
    assert.deepEqual(
      plan?.changes.map(({ path }) => path),
      [ACTIVE, topic('what-works')],
    );
  });

  it('is examined with its topics, and without its index', async () => {
    const report = await checkProject(projectOn(await splitFolder(new Folder(FILES))));
    const found = async ({ run }: typeof steps) => JSON.stringify(await run({ report } as Patient));
    assert.match(await found(steps), /topics\/what-works\.md/);
    assert.match(await found(decisions), /topics\/key-decisions\.md/);
  });

  it('is shown with its topics to a model that drafts an update', async () => {
    const { prompt } = await draftPrompt(projectOn(await splitFolder(new Folder(FILES))), 'Update.');
    assert.ok(prompt.includes(rowsAbout('courier')[0]!));
  });

  it("archives a topic's log before a day, and nothing else of it", async () => {
    const log = ['04-02', '03-10', '02-09', '01-01'].map(
      (day) => `- 2025-${day}: ${story('x')} [See](../a.md).`,
    );
    const opening = [
      ...['# Recent Changes and Routing (from [progress.md](../progress.md))', ''],
      ...['<!-- memory-bank:topic v1 progress -->', ''],
    ];
    const rest = ['', '## Routing', '', `- ${story('y')}`, `- ${story('z')}`, `- ${story('w')}`];
    const folder = new Folder({
      [PROGRESS]: '# Progress\n',
      [topic('log')]: lines(...opening, '## Recent Changes', '', ...log, ...rest),
    });
    const archived = (before: string) => split(folder, { budget: undefined, split: false, before });
    const [first] = (await archived('2025-03-01')).archived;
    const { archived: moves, before, after } = await archived('2099-01-01');
    const archive = moves[0]!.archive;
    const pointer = `Older entries: [archive](${archive.replace('memory-bank', '..')}) <!-- memory-bank:archive v1 -->`;
    assert.equal(
      folder.read(topic('log')),
      lines(...opening, pointer, '', '## Recent Changes', '', log[0]!, ...rest),
    );
    assert.ok(
      log.slice(1).every((row) => (folder.read(first!.archive) + folder.read(archive)).includes(row)),
    );
    assert.equal(after, before);
    assert.deepEqual((await archived('2099-01-01')).plan.changes, []);
  });

  it('gets an exception of its own in a rule that orders two banks', async () => {
    const inPackage = Object.entries(FILES).map(([path, text]) => [`packages/web/${path}`, text] as const);
    const folder = await splitFolder(
      new Folder({
        ...FILES,
        ...Object.fromEntries(inPackage),
        'AGENTS.md':
          'Read ALL files in memory-bank/ and packages/web/memory-bank/ at the start of every task.\n',
      }),
    );
    assert.deepEqual(
      folder
        .read('AGENTS.md')
        .match(/(?<=skip `)[^`]+/g)
        ?.sort(),
      ['memory-bank/topics/', 'packages/web/memory-bank/topics/'],
    );
    assert.deepEqual((await split(folder)).plan.changes, []);
  });
});
