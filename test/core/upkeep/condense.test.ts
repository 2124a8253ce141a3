import assert from 'node:assert/strict';
import { withSharedProvenance } from '../../../src/core/bank/provenance';
import { checkProject } from '../../../src/core/check/check';
import { condenseBrief, planProvenance } from '../../../src/core/upkeep/condense';
import { applyPlan } from '../../../src/node/writing/writer';
import { ACTIVE, PROGRESS, TECH } from '../../support/expectations';
import { lines, Repository } from '../../support/repository';
import { clean, projectOn, story } from './cleaning';

const LONG = lines(
  '# Progress',
  '## History',
  ...[1, 2, 3, 4].map((day) => `- 2025-01-0${day}: ${story(`n${day}`)}`),
);
const SHORT = lines('# Progress', 'Four releases went out.');
const page = (header: string, body: string) => `---\n${header}\n---\n${body}`;

/** The page after an agent's `work`, with the first commit's id as ID. */
async function recorded(text: string, work: (repository: Repository) => unknown) {
  const repository = new Repository({ [PROGRESS]: text });
  const id = repository.git('rev-parse', 'HEAD').slice(0, 7);
  const before = await checkProject(projectOn(repository));
  await work(repository);
  await applyPlan(repository.root, await planProvenance(projectOn(repository), before));
  assert.deepEqual((await planProvenance(projectOn(repository), before)).changes, []);
  return repository.read(PROGRESS).replace(id, 'ID');
}

describe('condenseBrief', () => {
  it('gives the goal, the largest parts, the repeats and the exact provenance, and no secret', async () => {
    const token = `ghp_${'aZ3kQ9xW7mB2'.repeat(3)}`;
    const repeated = `${story('x')} ${story('y')}\n`;
    const repository = new Repository({
      [PROGRESS]: page('compaction_generation: 1\nlineage: []', LONG),
      [ACTIVE]: `# Active\n## Token ${token}\n${repeated}`,
      [TECH]: `# Tech\n${repeated}`,
    });
    const brief = await condenseBrief(projectOn(repository), { budget: 100 });
    const total = Number(/loads about (\d+)/.exec(brief)?.[1]);
    assert.ok(brief.includes(`Cut at least ${total - 100}.`));
    assert.match(brief, /\d+ memory-bank\/progress\.md:6 History/);
    assert.match(brief, /activeContext\.md:3 This repeats memory-bank\/techContext\.md/);
    assert.deepEqual(brief.match(/.*compaction_generation.*/g), [
      `- ${PROGRESS}: compaction_generation: 2; add to lineage: progress.md@${repository.git('rev-parse', 'HEAD').slice(0, 7)}`,
    ]);
    assert.ok(!brief.includes(token));
  });
});

describe('planProvenance', () => {
  for (const [header, wanted] of [
    [
      'compaction_generation: 0 # human\nlineage: [] # none\ntags:  [a]',
      'compaction_generation: 1 # human\nlineage: # none\n  - progress.md@ID\ntags:  [a]',
    ],
    [
      'lineage:\n- a.md@1 # first\ncompaction_generation: 2',
      'lineage:\n- a.md@1 # first\n- progress.md@ID\ncompaction_generation: 3',
    ],
    ['lineage: [a.md@1]', 'lineage: [a.md@1, progress.md@ID]\ncompaction_generation: 1'],
    [
      'lineage: a.md@1\ncompaction_generation:',
      'lineage:\n  - a.md@1\n  - progress.md@ID\ncompaction_generation: 1',
    ],
    ['lineage:\ncompaction_generation: 1', 'lineage:\n  - progress.md@ID\ncompaction_generation: 2'],
    ['compaction_generation: 4', 'compaction_generation: 5\nlineage:\n  - progress.md@ID'],
    [
      'compaction_generation: 1\nlineage:\n  [\n    a.md@1,\n  ]',
      'compaction_generation: 2\nlineage:\n  [\n    a.md@1, progress.md@ID,\n  ]',
    ],
    ['compaction_generation: 1\nlineage:\n  from: a.md', 'compaction_generation: 2\nlineage:\n  from: a.md'],
    ['authority: volatile', 'authority: volatile'],
  ]) {
    it(`splices only the values into ${JSON.stringify(header)}`, async () => {
      for (const ending of ['\n', '\r\n']) {
        const [before, condensed, after] = [page(header, LONG), page(header, SHORT), page(wanted, SHORT)].map(
          (text) => text.replaceAll('\n', ending),
        );
        assert.equal(
          await recorded(before, (repository) => repository.commit({ [PROGRESS]: condensed })),
          after,
        );
      }
    });
  }

  const header = 'compaction_generation: 1\nlineage:\n  - a.md@1';

  it('leaves a file whose agent did it, or that was only edited or archived', async () => {
    for (const text of [
      page('compaction_generation: 2\nlineage:\n  - a.md@1\n  - b.md@2', SHORT),
      page(header, `${LONG}More.\n`),
    ])
      assert.equal(
        await recorded(page(header, LONG), (repository) => repository.write({ [PROGRESS]: text })),
        text,
      );
    const archived = await recorded(page(header, LONG), clean);
    assert.ok(archived.startsWith(page(header, '# Progress\n\nOlder entries')));
  });

  it('puts back an ancestor that the agent dropped', async () => {
    const text = page('compaction_generation: 2\nlineage:\n  - b.md@2', SHORT);
    const after = await recorded(page(header, LONG), (repository) => repository.write({ [PROGRESS]: text }));
    assert.equal(after, text.replace('@2', '@2\n  - a.md@1'));
  });
});

describe('withSharedProvenance', () => {
  const condensed = (generation: number, lineage: string, more = '') =>
    page(`compaction_generation: ${generation}\nlineage: [${lineage}]${more}`, SHORT);
  const base = condensed(1, 'a.md@1');

  it('gives both sides the higher generation and all ancestors', () => {
    const [ours, theirs] = [condensed(2, 'a.md@1, a.md@2'), condensed(3, 'a.md@1, a.md@3')];
    const both = condensed(3, 'a.md@1, a.md@2, a.md@3');
    assert.deepEqual(withSharedProvenance({ base, ours, theirs }), { base, ours: both, theirs: both });
  });

  it('drops no other change to the header, and brings back no ancestor', () => {
    for (const [ours, theirs] of [
      [condensed(2, 'a.md@1, a.md@2'), condensed(2, 'a.md@1, a.md@3', ' # mine')],
      [condensed(2, 'a.md@2'), condensed(2, 'a.md@1, a.md@3')],
      [SHORT, condensed(2, 'a.md@1, a.md@3')],
    ])
      assert.deepEqual(withSharedProvenance({ base, ours, theirs }), { base, ours, theirs });
  });
});
