import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyEdits } from '../../../../src/core/base/edits';
import { textAfter } from '../../../../src/core/changes/plan';
import { checkProject } from '../../../../src/core/check/check';
import { planReview } from '../../../../src/core/upkeep/review/plan';
import { dismissing, FindingsReview, fixing } from '../../../../src/core/upkeep/review/review';
import { openProject } from '../../../../src/node/project';
import { bankIn, CODE, RENAME, TECH } from '../../../editor/projects';
import { runs } from '../../../support/properties';
import { Repository, source } from '../../../support/repository';

const ROWS = [
  '# Tech',
  '',
  '- The lid is plain.',
  '- Sessions pass `src/guard.ts` and then `src/timer.ts`.',
  '- `src/horn.ts` plays the horn.',
  '- `src/gong.ts` plays the gong.',
  '- The cord is long.',
  '',
  '```sh',
  'node src/guard.ts',
  '```',
  '',
  '- Boiling is timed in `src/timer.ts`.',
];
const UNTOUCHED = ['# Tech', '- The lid is plain.', '- The cord is long.'];

type Typing = (text: string, word: string) => string;

const TYPINGS: Typing[] = [
  (text, word) => `${word} ${text}`,
  (text, word) => `${text} ${word}`,
  (text, word) => `${text}\n${word}`,
  (text, word) => text.replace(' ', ` ${word} `),
];

/** Does what the page would offer, and gives the word that it typed, if any. */
function act(review: FindingsReview, [at, choice]: [number, number], word: string): string | undefined {
  const item = review.items[at % review.items.length];
  if (review.isMoot(item)) return undefined;
  const decision = [dismissing(item), item.fixes[0] && fixing(item, item.fixes[0])][choice];
  if (decision && review.textWith(decision) !== undefined) review.decide(decision);
  if (choice === 2) review.takeBack(item);
  if (choice < 3) return undefined;
  review.startTyping(item);
  review.typing!.text = TYPINGS[choice - 3](review.typing!.text, word);
  review.stopTyping(true);
  return word;
}

describe('the decisions of a review, in any order', () => {
  for (const ending of ['\n', '\r\n']) {
    it(`keep what was typed and what was not touched, with ${JSON.stringify(ending)}`, async () => {
      const { root } = new Repository(
        {
          ...CODE,
          ...bankIn('memory-bank'),
          'src/horn.ts': source('horn'),
          'src/gong.ts': source('gong'),
          [TECH]: ROWS.join(ending),
        },
        {
          ...RENAME,
          'src/timer.ts': null,
          'src/clock.ts': source('timer'),
          'src/horn.ts': null,
          'src/gong.ts': null,
        },
      );
      const project = openProject(root);
      const report = await checkProject(project);
      const findings = report.findings.filter(({ rule }) => rule === 'stale-path');
      assert.equal(findings.length, 6);
      const acts = fc.array(fc.tuple(fc.nat(5), fc.nat(2 + TYPINGS.length)), { maxLength: 14, size: 'max' });
      const property = fc.asyncProperty(acts, async (steps) => {
        const review = new FindingsReview(report, findings);
        const [first] = review.items;
        const shown = () => applyEdits(first.document.text, review.editsIn(first));
        /** The last word that was typed for each finding, while that decision stands. */
        const typed = new Map<number, string>();
        for (const [count, step] of steps.entries()) {
          const item = review.items[step[0]];
          const earlier = review.decisionOn(item);
          const word = act(review, step, `word${count}x`);
          if (word) typed.set(step[0], word);
          else if (review.decisionOn(item) !== earlier) typed.delete(step[0]);
          for (const kept of typed.values()) assert.ok(shown().includes(kept), `${kept} is lost`);
        }
        const { plan, overtaken } = await planReview(project, review.decisions, new Date());
        const written = plan.changes[0] ? textAfter(plan.changes[0])! : first.document.text;
        assert.deepEqual([written, overtaken], [shown(), []]);
        const rows = written.split(ending);
        assert.deepEqual(
          rows.filter((row) => UNTOUCHED.includes(row)),
          UNTOUCHED,
        );
        assert.ok(rows.every((row) => !/[\r\n]/.test(row)));
      });
      await fc.assert(property, runs(21, 300));
    });
  }
});
