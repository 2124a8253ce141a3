import assert from 'node:assert/strict';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { lines, Repository } from '../support/repository';

const section = (heading: string, fact: string) => [
  `## ${heading}`,
  '',
  fact,
  '',
  ...Array.from(
    { length: 60 },
    (_, at) => `- Detail ${at} of ${heading.length} is described at some length here.`,
  ),
  '',
];

describe('recall in a split bank', () => {
  let repo: Repository;
  const printed = async (...args: string[]) => (await mb(repo.root, ...args)).stdout;

  before(async () => {
    repo = new Repository({
      [ACTIVE]: lines(
        '# Active',
        '',
        '## Current Focus',
        '',
        'Checkout.',
        '',
        ...section('Couriers', 'They cycle.'),
      ),
      [TECH]: lines(
        '# Tech',
        '',
        ...section('Archive Format', 'It is tar.'),
        ...section('Scales', 'Parcels are weighed.'),
      ),
    });
    await mb(repo.root, 'clean', '--split', '--budget', '600', '--yes');
    assert.doesNotMatch(repo.read(ACTIVE) + repo.read(TECH), /They cycle|It is tar|are weighed/);
  });

  it('finds the section in its topic, and not the index line that names it', async () => {
    assert.deepEqual((await printed('query', 'scales')).match(/mb show .*/g)?.length, 1);
    assert.match(await printed('context', '--task', 'What do the scales do?'), /\n\n\[topics\/.*\n## Scales/);
  });

  it('shows a moved section under the name of its old page', async () => {
    assert.match(await printed('show', 'techContext#Scales'), /^\[memory-bank\/topics\/[^]*are weighed/m);
  });

  it('takes no topic for the archive or for the focus', async () => {
    assert.match(await printed('show', 'tech#archive-format'), /^\[memory-bank\/topics\/archive.*:\d+\]$/m);
    repo.write({ [ACTIVE]: repo.read(ACTIVE).replace('## Current Focus', '## Odak') });
    const text = await printed('context', '--budget', '1500');
    assert.match(text, /Checkout\./);
    assert.doesNotMatch(text, /holds the current focus/);
  });
});
