import assert from 'node:assert/strict';
import { ACTIVE, BRIEF, expectFindings, findingsIn, PROGRESS, TECH } from '../../../support/expectations';
import { lines, Repository } from '../../../support/repository';

const sentences = (topic: string) =>
  Array.from(
    { length: 6 },
    (_, at) => `The ${topic} service checks parcel number ${at} before the courier collects it.`,
  );
const paragraph = sentences('label').join(' ');
const list = (mark = '') =>
  sentences('refund')
    .map((sentence) => mark + sentence)
    .join('\n- ');

describe('duplicate-content', () => {
  it('reports the copy with less authority once, whatever its wrapping', async () => {
    const { findings } = await expectFindings('duplicate-content', {
      bank: {
        [ACTIVE]: lines('# Active', `‹${sentences('**label**').join('\r\n')}›`),
        [BRIEF]: lines('# Brief', '', paragraph),
        [PROGRESS]: lines('# Progress', paragraph),
      },
    });
    assert.match(
      findings[0].text,
      /^This repeats memory-bank\/projectbrief\.md, line 3, at a cost of about \d{3} tokens\.$/,
    );
    assert.deepEqual(
      findings[0].related.map(({ file }) => file),
      [BRIEF, PROGRESS],
    );
  });

  it('joins list items, rows and code into passages, within a file too', () => {
    const table = lines('| Rule |', '| --- |', ...sentences('table').map((row) => `| ${row} |`)).trim();
    const code = sentences('code').join('\n');
    return expectFindings('duplicate-content', {
      bank: {
        [TECH]: lines(
          '# Tech',
          `- ${list()}`,
          '## Again',
          '- New.',
          `- ‹${list()}›`,
          '',
          table,
          '',
          '```',
          code,
          '```',
        ),
        [ACTIVE]: lines('# Active', '```', `‹${code}›`, '```', 'Unlike the rest.', '', `‹${table}›`),
      },
    });
  });

  it('leaves short repeats, changed states and records alone', () =>
    expectFindings('duplicate-content', {
      bank: {
        [BRIEF]: lines('# Brief', paragraph, '', sentences('short')[0]),
        [ACTIVE]: lines('# Active', sentences('short')[0], `- ${list('[ ] ')}`),
        [PROGRESS]: lines('# Progress', `- ${list('[x] ')}`),
        'memory-bank/archive/old.md': lines(paragraph, '', paragraph),
      },
    }));

  it('makes one finding of a long page that was copied whole', async () => {
    const page = Array.from({ length: 10_000 }, (_, at) => `- Parcel ${at} is sorted.\n`).join('');
    const findings = await findingsIn(
      new Repository({ [ACTIVE]: page, [PROGRESS]: page }),
      'duplicate-content',
    );
    assert.deepEqual(
      findings.map(({ file, line, endLine }) => [file, line, endLine]),
      [[PROGRESS, 1, 10_000]],
    );
  });
});
