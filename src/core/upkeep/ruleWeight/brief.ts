import template from '../../../../templates/rules-brief.md';
import { inEnglish } from '../../base/message';
import { listSection } from '../../base/quoting/fencing';
import { fillTemplate } from '../../base/template';
import { placeName, remarkOnConcern, remarkOnRepeat, type Remark, type RuleReview } from './review';

/** Characters for each list, so that a chat link can carry the brief. */
const ROOM = { files: 1100, repeats: 1500, concerns: 1500 };

const rowOf = (remark: Remark): string =>
  `${remark.tokens} ${placeName(remark)} ${inEnglish(remark.message)}`;

/** Asks the user's agent for what takes judgement. */
export function rulesBrief({ rules, repeats, scopings, leads }: RuleReview): string {
  const sizes = rules.map(
    ({ path, tokens, agents }) => `${tokens} ${path} (${agents.map(({ title }) => title).join(', ')})`,
  );
  const concerns = [...scopings, ...leads].map(remarkOnConcern);
  return fillTemplate(template, {
    sections: [
      ...listSection('Tokens by file, and who loads it', sizes, ROOM.files),
      ...listSection('Said twice', repeats.map(remarkOnRepeat).map(rowOf), ROOM.repeats),
      ...listSection('For some files', concerns.map(rowOf), ROOM.concerns),
    ].join('\n\n'),
  });
}
