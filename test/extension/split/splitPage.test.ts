import assert from 'node:assert/strict';
import { estimateTokens } from '../../../src/core/base/tokens';
import { drawSplit } from '../../../src/extension/split/splitPage';
import { compactOrSplit, type SplitChoice } from '../../../src/workflows/compact';
import { section } from '../../core/upkeep/splitting';
import { overgrownProject, RULE } from '../../editor/overgrown';
import { PROGRESS, TECH } from '../../editor/projects';
import { lines, type Repository } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';

/** What was shown of a split that was then accepted. */
async function accepted(project: Repository) {
  const shown: SplitChoice[] = [];
  await compactOrSplit(scriptedUser(project), async (choice) => (shown.push(choice), choice.split));
  const { body, actions } = drawSplit('kettle', shown[0]);
  return { ...shown[0], source: body.source, actions };
}

describe('the preview of a split', () => {
  it('accounts for every file that changes, and shows what is then written', async () => {
    const project = overgrownProject({
      'docs/setup.md': 'See [the database](../memory-bank/techContext.md#database).\n',
      '.memorybank.json': '{ "budget": 100 }',
    });
    const { split, outline, actions, source } = await accepted(project);
    for (const change of split.plan.changes)
      assert.deepEqual(actions.get(`file:${change.path}`), { compare: [change] });
    for (const { path, after, topics } of outline.pages) {
      assert.equal(after, estimateTokens(project.read(path)));
      const index = project.read(path).match(/^- \[.*\]\(topics\/.*/gm) ?? [];
      assert.deepEqual(topics.map(({ entry }) => entry).sort(), [...index].sort());
    }
    const { staying } = outline.pages.find(({ path }) => path === TECH)!;
    assert.deepEqual(
      staying.map(({ heading }) => heading),
      ['Goals and Constraints'],
    );
    assert.deepEqual(outline.relinked, ['docs/setup.md']);
    assert.deepEqual(outline.rules[0].added, [project.read(RULE).trim().split('\n').at(-1)]);
    assert.match(source, /Nothing more can be moved/);
  });

  it('offers archiving alone only where there is something to archive', async () => {
    const { actions, source } = await accepted(overgrownProject({ [PROGRESS]: '# Progress\n' }));
    assert.deepEqual([actions.has('split'), actions.has('archive')], [true, false]);
    assert.doesNotMatch(source, /After archiving alone|Nothing more can be moved/);
  });

  it('tells a topic that gains sections from a new one', async () => {
    const project = overgrownProject({ '.memorybank.json': '{ "budget": 100 }' });
    await accepted(project);
    project.write({ [TECH]: project.read(TECH) + lines('', ...section('## More Staging', 'staging', 5)) });
    const { outline, source } = await accepted(project);
    const [topic] = outline.pages.flatMap(({ topics }) => topics);
    assert.deepEqual([topic.isNew, project.read(TECH).includes(`${topic.entry}\n`)], [false, true]);
    assert.match(source, /gains \d+ tokens/);
  });

  it("shows the bank's words as text", async () => {
    const page = lines('# Tech', '', ...section('## Tea & `<button data-key="split">`', 'cups', 40));
    const { source } = await accepted(overgrownProject({ [TECH]: page }));
    assert.match(source, /Tea &#38; &#60;button/);
    assert.equal(source.match(/data-key="split"/g)?.length, 1);
  });
});
