import assert from 'node:assert/strict';
import { applyEdits } from '../../../../src/core/base/edits';
import { ACTIVE, expectFindings, findingsIn, PATTERNS, TECH } from '../../../support/expectations';
import { lines, Repository } from '../../../support/repository';

const [OPEN, BASE, DIVIDE, CLOSE] = [...'<|=>'].map((sign) => sign.repeat(7));
const conflict = (opening: string, closing = 'topic') => [
  opening,
  'ours',
  DIVIDE,
  'theirs',
  `${CLOSE} ${closing}`,
];

describe('conflict-marker', () => {
  it('reports a conflict once, and can keep both sides', async () => {
    const { repository, findings } = await expectFindings('conflict-marker', {
      bank: { [ACTIVE]: ['# Active', ...conflict(`«${OPEN} HEAD»`), 'end'].join('\r\n') },
    });
    const [{ related, fixes, severity }] = findings;
    assert.deepEqual([severity, related.map(({ line }) => line), fixes[0].safe], ['error', [4, 6], false]);
    assert.equal(applyEdits(repository.read(ACTIVE), fixes[0].edits), '# Active\r\nours\r\ntheirs\r\nend');
  });

  it('reports what git leaves inside a fenced tree', async () => {
    const tree = (name: string) => ({ [PATTERNS]: lines('# Layout', '```', 'src/', `└── ${name}`, '```') });
    const repository = new Repository(tree('a.ts'));
    repository.git('branch', 'topic');
    repository.commit(tree('b.ts'));
    repository.git('switch', '-q', 'topic');
    repository.commit(tree('c.ts'));
    assert.throws(() => repository.git('merge', 'main'));
    assert.deepEqual(
      (await findingsIn(repository, 'conflict-marker')).map(({ line }) => line),
      [4],
    );
  });

  it('reports leftovers, three-way conflicts and rule files', () =>
    expectFindings('conflict-marker', {
      bank: {
        [ACTIVE]: lines(
          '# Active',
          `«${CLOSE} 3f9a2c1 (Add labels)»`,
          '',
          `«${OPEN} Updated upstream»`,
          '',
          'Title',
          DIVIDE,
        ),
        [TECH]: lines(`«${OPEN} HEAD»`, 'a', `${BASE} base`, 'b', DIVIDE, 'c', `${CLOSE} topic`),
        'AGENTS.md': lines(...conflict(`«${OPEN} HEAD»`)),
      },
    }));

  it('leaves underlines, quotes and examples alone', () =>
    expectFindings('conflict-marker', {
      bank: {
        [ACTIVE]: lines(
          'Current',
          DIVIDE,
          '',
          `${CLOSE} A deep quote of some length`,
          '',
          '> a',
          `${CLOSE} b`,
          '',
          `${OPEN} NOTE ${CLOSE}`,
        ),
        [TECH]: lines(
          '# Tech',
          'A conflict looks like this:',
          '```',
          'shared',
          ...conflict(`${OPEN} HEAD`),
          '```',
        ),
        [PATTERNS]: lines('# Patterns', '```', ...conflict(`${OPEN} HEAD`), '```'),
        'AGENTS.md': lines('Edit like this:', '', ...conflict(`${OPEN} SEARCH`, 'REPLACE')),
      },
    }));
});
