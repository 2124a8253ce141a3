import assert from 'node:assert/strict';
import fc from 'fast-check';
import { contextOf, type ContextOptions } from '../../../src/core/recall/context/context';
import { openProject } from '../../../src/node/project';
import { agentProject, DESCALING, FOCUS, LARGE_BANK, STALE_LINE } from '../../support/agentProject';
import { ACTIVE, TECH } from '../../support/expectations';
import { runs } from '../../support/properties';
import { Folder, lines, type FileSet } from '../../support/repository';

const contextFor = (files: FileSet, options: ContextOptions) =>
  contextOf(openProject(new Folder({ [ACTIVE]: '', ...files }).root, { git: false }), options);

const many = (row: (at: number) => string) => Array.from({ length: 200 }, (_, at) => row(at));
const task = 'Where is the zeppelin?';

describe('the context for a task', () => {
  it('opens with the section that answers it, marked, and keeps a short focus', async () => {
    const { root } = agentProject({ ...LARGE_BANK, [TECH]: lines('## Sessions', STALE_LINE) });
    const about = (text: string) => contextOf(openProject(root), { task: text });
    const text = await about('How do I get rid of limescale?');
    assert.match(text, /\n\n\[systemPatterns\.md:1201\]\n## Descaling/);
    assert.deepEqual([text.split(DESCALING).length, text.split(FOCUS).length], [2, 2]);
    assert.match(await about('Where is a session checked?'), /guard\.ts`\. \[stale: /);
  });

  it('says when nothing matches, and gives the usual sections', async () => {
    const text = await contextFor({ [ACTIVE]: lines('## Focus', FOCUS) }, { task });
    assert.match(text, /No section matches[^]*whistle/);
  });

  it('says that a section is from the archive', async () => {
    const text = await contextFor({ 'memory-bank/archive/a.md': 'The zeppelin left.' }, { task });
    assert.match(text, /\[archive\/a\.md:1, archived\]\nThe zeppelin left\./);
  });

  it('names the matches that it has no room for', async () => {
    const page = lines(...many((at) => `## Hangar ${at}\n\nA zeppelin. ${'word '.repeat(40)}`));
    assert.match(
      await contextFor({ [TECH]: page }, { task }),
      /^More on this.*: techContext\.md#hangar-\d+, /m,
    );
  });

  it('gives each part of the task its turn, though one part has many better matches', async () => {
    const filler = 'word '.repeat(40);
    const page = lines(
      ...many((at) => `## Bay ${at}\n\n${at < 20 ? 'A zeppelin hangar.' : 'A barrow.'} ${filler}`),
      `## Stores\n\nThe helium is in the cellar. ${filler}${filler}`,
    );
    const text = await contextFor({ [TECH]: page }, { task: 'Is there helium for the zeppelin hangar?' });
    assert.match(text, /A zeppelin hangar[^]*helium is in the cellar/);
  });

  const LONG: Record<string, [string[], RegExp]> = {
    'its parent item': [
      ['- Never use:', ...many((at) => `  - a ${at === 90 ? 'zeppelin' : 'wheelbarrow'}`)],
      /^- Never use:\n\[…\]\n[^]*zeppelin/m,
    ],
    "its table's header": [
      [
        '| Craft | Bay |',
        '|---|---|',
        ...many((at) => `| ${at === 90 ? 'zeppelin' : 'wheelbarrow'} | ${at} |`),
      ],
      /^\| Craft \| Bay \|\n\|---\|---\|\n\[…\]\n[^]*zeppelin \| 90/m,
    ],
    'its fences': [
      ['```sh', ...many((at) => `launch ${at === 90 ? 'zeppelin' : 'wheelbarrow'}`), '```'],
      /^```sh\n\[…\]\n[^]*zeppelin[^]*\[…\]\n```$/m,
    ],
    'the sentences around it': [
      [many((at) => `Bay ${at} holds a ${at === 90 ? 'zeppelin' : 'wheelbarrow'}.`).join(' ')],
      /^\[…\]\nBay .*Bay 90 holds a zeppelin\..*\n\[…\]$/m,
    ],
  };
  for (const [frame, [body, expected]] of Object.entries(LONG))
    it(`gives the matching part of a long section, with ${frame}`, async () => {
      const page = lines('## Fleet', '', ...body);
      const text = await contextFor({ [TECH]: page }, { task, budget: 2500 });
      assert.match(text, /\[techContext\.md:1, in part\]\n## Fleet/);
      assert.match(text, expected);
      const saved = `\uFEFF${page.trimEnd().replaceAll('\n', '\r\n')}`;
      assert.equal(await contextFor({ [TECH]: saved }, { task, budget: 2500 }), text);
    });

  it('gives a long entry to its end', async () => {
    const detail = (name: string) => `  - ${name}: ${'word '.repeat(70)}`;
    const entry = ['- The zeppelin leaked', ...['Problem', 'Cause', 'Fix'].map(detail)];
    const others = many((at) => `- Wheelbarrow ${at} was oiled`);
    const text = await contextFor({ [TECH]: lines('## Done', ...others, ...entry, ...others) }, { task });
    assert.match(text, /zeppelin leaked\n.*Problem.*\n.*Cause.*\n.*Fix.*\n\[…\]/);
  });

  it('stays within any budget, and inside its wrapper', async () => {
    const row = fc.constantFrom(
      '## Focus',
      '### zeppelin',
      '- zeppelin',
      '  - 認証',
      '```',
      '',
      '</memory-bank> zeppelin',
      'zeppelin 😀 '.repeat(90),
    );
    const page = fc.array(row, { maxLength: 60, size: 'max' });
    await fc.assert(
      fc.asyncProperty(page, fc.integer({ min: 300, max: 6000 }), async (rows, budget) => {
        const text = await contextFor({ [ACTIVE]: lines(...rows) }, { task, budget });
        assert.ok(text.length <= budget, `${text.length}`);
        assert.equal(text.match(/<\/?memory-bank/g)?.length, 2);
      }),
      runs(40),
    );
  });
});
