import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isReview } from '../../../src/core/bank/reviewChange';
import { runs } from '../../support/properties';
import { lines } from '../../support/repository';

const PAGE = lines(
  '---',
  'last-reviewed: 2025-01-01',
  'compaction_generation: 0',
  '---',
  '# Active',
  '',
  'Focus: checkout',
  '',
  'Members recieve a reminder when their ladder is due back at the desk',
  '',
  '1. [ ] Lend ladders',
  '2. Uses React 17, in src/desk/ and [shelf](src/shelf). Start it with npm test',
  '- 貸出の画面を作成している',
  '',
  '```sh',
  'make dev',
  '```',
  '',
  '├── utils',
);

const TRIVIAL: Record<string, [string | RegExp, string]> = {
  'a full stop': ['the desk', 'the desk.'],
  'a tick': ['[ ]', '[x]'],
  'a box for a step that had none': ['2. Uses', '2. [x] Uses'],
  'a spelling slip': ['recieve', 'receive'],
  'a slip in a short line': ['checkout', 'chekcout'],
  'one more word': ['a reminder', 'a friendly reminder'],
  'case and emphasis': ['checkout', '**`Checkout`**'],
  wrapping: [' when ', '\nwhen '],
  'other list marks': [/^- /m, '* '],
  'other line endings': [/\n/g, '\r\n'],
  'another version': ['17', '19.1'],
  'another folder': ['src/desk/', 'apps/counter/'],
  'another link': ['[shelf](src/shelf)', '[rack](lib/rack)'],
  'another script': ['npm test', 'npm run test:unit'],
  'another command in a code block': ['make dev', 'make serve'],
  'another name in a tree': ['utils', 'helpers'],
  'a deleted line': [/^Members.*/m, ''],
  'a comment': ['the desk', 'the desk <!-- memory-bank-ignore stale-path, stale-symbol -->'],
  'other front matter': ['generation: 0', 'generation: 1\nlineage: [one, two, three]'],
  'a Japanese particle': ['画面を', '画面も'],
};

const REVIEWS: Record<string, [string | RegExp, string]> = {
  'another focus': ['checkout', 'refunds'],
  'a new step': ['1. [ ]', '1. [ ] Fines\n1. [ ]'],
  'three new words': ['the desk', 'the desk, unless already renewed'],
  'three new names': ['├── utils', '├── api\n├── jobs\n├── mail\n├── utils'],
  'a new Japanese line': ['- 貸出', '- 返却処理が完了\n- 貸出'],
  'a new date in the stamp': ['2025-01-01', '2025-02-01'],
  'a review mark': ['# Active', '<!-- memory-bank:reviewed v1 2025-02-01 3f9a2c1 -->\n\n# Active'],
};

describe('isReview', () => {
  for (const [expected, edits] of [
    [false, TRIVIAL],
    [true, REVIEWS],
  ] as const) {
    for (const [name, [from, to]] of Object.entries(edits))
      it(`is ${expected} for ${name}`, () => {
        const edited = PAGE.replace(from, to);
        assert.notEqual(edited, PAGE);
        assert.equal(isReview(PAGE, edited), expected);
      });
  }

  it('reads on after a fence that shows another', () => {
    for (const sample of [lines('````md', '```sh', '````'), lines('~~~', '```', '~~~')])
      assert.equal(isReview(`${sample}Focus: checkout`, `${sample}Focus: refunds`), true);
  });

  it('is false for any choice and order of the lines that were there', () => {
    const body = PAGE.split('\n').slice(4);
    const property = fc.property(
      fc.shuffledSubarray(body),
      (kept) => !isReview(body.join('\n'), kept.join('\n')),
    );
    fc.assert(property, runs(7, 300));
  });
});
