import assert from 'node:assert/strict';
import { findBanks } from '../../../../src/core/bank/discovery';
import { inEnglish } from '../../../../src/core/base/message';
import { textAfter, type ChangePlan } from '../../../../src/core/changes/plan';
import { planSafeFixes } from '../../../../src/core/check/fix';
import { planRenames } from '../../../../src/core/upkeep/renames';
import { openProject } from '../../../../src/node/project';
import { ACTIVE, findingsIn, PATTERNS, TECH } from '../../../support/expectations';
import { lines, Repository, source, type FileSet } from '../../../support/repository';

const CODE = { 'src/main.js': source('main'), 'src/queue.js': source('queue') };

const side = (marked: string, which: '$1' | '$2') => marked.replace(/⟦(.*?)→(.*?)⟧/g, which);

const pageAfter = ({ changes }: ChangePlan, file: string, before: string) =>
  changes.filter(({ path }) => path === file).map(textAfter)[0] ?? before;

/** Moves `src/queue.js`. Both the editor's rename and the safe fixes must change what ⟦old→new⟧ marks, and no more. */
async function expectFollowed(to: string, marked: string, others: FileSet = {}, file = TECH) {
  const [before, after] = [side(marked, '$1'), side(marked, '$2')];
  const repository = new Repository({ ...CODE, ...others, [file]: before });
  const project = openProject(repository.root);
  const renaming = await planRenames(project, await findBanks(project), [{ from: 'src/queue.js', to }]);
  assert.equal(pageAfter(renaming, file, before), after, 'following the rename');
  repository.commit({ 'src/queue.js': null, [to]: source('queue') });
  assert.equal(pageAfter(await planSafeFixes(openProject(repository.root)), file, before), after, 'fixing');
  return repository;
}

async function expectFixed(marked: string) {
  const before = side(marked, '$1');
  const plan = await planSafeFixes(openProject(new Repository({ ...CODE, [TECH]: before }).root));
  assert.equal(pageAfter(plan, TECH, before), side(marked, '$2'));
}

describe('a safe fix', () => {
  describe('leaves the line true', () => {
    const retired = [
      'archive/unused/queue.js.bak',
      'archive/queue.js',
      'archive/src/queue.js',
      'src/queue.js.disabled',
      'src/queue.old.js',
      'src/legacyQueue.js',
      'src/.queue.js',
      'examples/queue.js',
      'test/fixtures/queue.js',
      'src/queue.txt',
    ];
    for (const to of retired) {
      it(`when the file is retired to ${to}`, async () => {
        const page = lines('- `src/queue.js` runs the jobs.', '- [The queue](../src/queue.js) is live.');
        const findings = await findingsIn(await expectFollowed(to, page), 'stale-path');
        assert.deepEqual(
          findings.map(({ severity, fixes }) => [severity, fixes.at(-1)?.isGuess]),
          [
            ['warning', true],
            ['warning', true],
          ],
        );
      });
    }

    it('where a wrong spelling is the point', () =>
      expectFixed(
        lines(
          '- Wrong: `src/Main.js`',
          '- **Typo:** `src/Main.js`',
          '- 🚫 `src/Main.js`',
          '- Importing `src/Main.js` fails in CI.',
          '- Mind the case. `src/Main.js` only works on a Mac.',
          '- `src/Main.js` is what people type for `src/main.js`.',
          '- 誤り: `src/Main.js`',
          '- `⟦src/Main.js→src/main.js⟧` starts the app.',
          '',
          '## Common mistakes',
          '- `src/Main.js`',
        ),
      ));

    it('where it quotes an error, has a date, or names the folder that the file has left', () =>
      expectFollowed(
        'lib/jobs.js',
        lines(
          '- The log says: cannot find `src/queue.js`.',
          '- As of 2025-03-04, `src/queue.js` has 12 exports.',
          '- `src/` holds `queue.js`.',
          '- Each plugin has a `queue.js`.',
          '- The mobile repo keeps it in `src/queue.js`.',
          '- `⟦src/queue.js→lib/jobs.js⟧` runs the jobs.',
          '',
          '## Audit of March 2025',
          '- `src/queue.js` is slow.',
        ),
      ));

    it('in a journal that does not say which time it speaks of', () =>
      expectFollowed(
        'src/jobs.js',
        lines(
          '# Active',
          '## Tuesday',
          '- `src/queue.js`',
          '## Current focus',
          '- `⟦src/queue.js→src/jobs.js⟧`',
        ),
        {},
        ACTIVE,
      ));

    it('in a command that has the new name too', () =>
      expectFollowed(
        'lib/queue.js',
        lines('```sh', 'cp src/queue.js lib/queue.js', 'node ⟦src/queue.js→lib/queue.js⟧', '```'),
      ));

    it('where a command or the wording is for the old kind of file', () =>
      expectFollowed(
        'src/queue.ts',
        lines(
          '- `node src/queue.js`',
          '- `src/queue.js` is plain JavaScript.',
          '- `⟦src/queue.js→src/queue.ts⟧` runs jobs.',
        ),
      ));
  });

  describe('leaves the block well-formed', () => {
    it('when the new name has brackets', async () => {
      const change = '⟦src/queue.js→src/(jobs)/queue.js⟧';
      const repository = await expectFollowed(
        'src/(jobs)/queue.js',
        lines(
          '```mermaid',
          'graph TD',
          '  A[src/queue.js] --> B[src/main.js]',
          `  C["${change}"] --> B`,
          '```',
          '```sh',
          'node src/queue.js',
          '```',
          '```yaml',
          `# ${change}`,
          'retries: 3',
          '```',
          '- `node src/queue.js`',
          `- \`${change}\``,
          '- [The queue](⟦../src/queue.js→../src/%28jobs%29/queue.js⟧)',
        ),
      );
      const offered = (await findingsIn(repository, 'stale-path')).filter(({ fixes }) =>
        fixes.some(({ title }) => inEnglish(title).startsWith('Change')),
      );
      assert.deepEqual(
        offered.map(({ line }) => line),
        [4, 10, 14, 15],
      );
    });

    it('when the new name would be read as Markdown', () =>
      expectFollowed(
        'src/__jobs__.js',
        lines(
          '- See ⟦src/queue.js→`src/__jobs__.js`⟧.',
          '- See [⟦queue.js→`__jobs__.js`⟧](⟦../src/queue.js→../src/__jobs__.js⟧).',
          '- A lone ` stands before src/queue.js here.',
        ),
      ));

    it('in a drawn box, which keeps its width', () =>
      expectFollowed(
        'src/workers.js',
        lines(
          '```',
          '┌──────────────────┐',
          '│ ⟦src/queue.js  →src/workers.js⟧   │',
          '└──────────────────┘',
          '┌──────────────┐',
          '│ src/queue.js │',
          '└──────────────┘',
          '```',
        ),
      ));

    it('in a tree that has the new name already', () =>
      expectFollowed(
        'src/jobs.js',
        lines('```', 'src/', '├── jobs.js', '├── main.js', '└── queue.js', '```'),
      ));
  });

  describe('keeps the links to a heading', () => {
    const heading = '# Tech\n\n## The queue (`src/queue.js`)\n';
    const links: [string, string, FileSet][] = [
      ['the page itself', '\n[Up](#the-queue-srcqueuejs)\n', {}],
      ['another page', '', { [PATTERNS]: '[Queue](techContext.md#the-queue-srcqueuejs)\n' }],
      ['outside the bank', '', { 'docs/a.md': '[q]: ../memory-bank/techContext.md#the-queue-srcqueuejs\n' }],
      ['a wiki link', '', { [PATTERNS]: '[[techContext#The queue (src queue js)]]\n' }],
    ];
    for (const [where, own, others] of links)
      it(`from ${where}`, () => expectFollowed('src/jobs.js', heading + own, others));

    it('and mends a heading that nothing links to', () =>
      expectFollowed('src/jobs.js', heading.replace('src/queue.js', '⟦src/queue.js→src/jobs.js⟧'), {
        [PATTERNS]: '[Tech](techContext.md#tech), [other](other.md#the-queue-srcqueuejs)\n',
      }));
  });

  describe('respects the limits of a page', () => {
    it('that is immutable', () =>
      expectFollowed('src/jobs.js', '---\nauthority: immutable\n---\n\n`src/queue.js`\n'));

    it('when a later invisible character is in a user block', () =>
      expectFixed(
        lines(
          'A par\u00adcel.',
          '',
          '<!-- USER_BLOCK_START -->',
          '',
          'My par\u00adcel.',
          '',
          '<!-- USER_BLOCK_END -->',
        ),
      ));

    it("when an invisible character is part of a link's target", () =>
      expectFixed('[Rates](https://example.invalid/ra\u00adtes)\n'));

    it('and still takes one out of a word', () => expectFixed('A par⟦\u00ad→⟧cel.\n'));
  });
});
