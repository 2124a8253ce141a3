import { inEnglish } from '../core/base/message';
import { rulesBrief } from '../core/upkeep/ruleWeight/brief';
import {
  describeReview,
  placeName,
  remarkOnConcern,
  remarkOnRepeat,
  type Remark,
  type RuleReview,
} from '../core/upkeep/ruleWeight/review';
import type { FrontEnd } from '../workflows/frontEnd';
import { readRules, scopeRules } from '../workflows/ruleFiles';
import { oneLine, say } from './output';

const TOKENS_WIDTH = 8;

const row = (tokens: number, text: string): string =>
  `${tokens.toLocaleString('en-US').padStart(TOKENS_WIDTH)}  ${oneLine(text)}`;

const rowsOf = (remark: Remark): string =>
  `${row(remark.tokens, placeName(remark))}\n${' '.repeat(TOKENS_WIDTH)}  ${oneLine(inEnglish(remark.message))}`;

function print(review: RuleReview): void {
  const { rules, repeats, scopings, leads } = review;
  const lists = {
    'Tokens that load for every task': rules
      .filter(({ isUnread }) => !isUnread)
      .map(({ tokens, path, inUse }) =>
        row(tokens, inUse.length > 0 ? `${path} (${inUse.map(({ title }) => title).join(', ')})` : path),
      ),
    'Said twice': repeats.map(remarkOnRepeat).map(rowsOf),
    'Can be limited to some files': scopings.map(remarkOnConcern).map(rowsOf),
    'For your agent to look at': leads.map(remarkOnConcern).map(rowsOf),
  };
  for (const [title, rows] of Object.entries(lists))
    if (rows.length > 0) say(`${title}:\n${rows.join('\n')}\n\n`);
  for (const sentence of describeReview(review)) say(sentence);
}

/** `mb clean --rules`. */
export async function cleanRules(front: FrontEnd, { prompt }: { prompt?: boolean }): Promise<void> {
  const review = await readRules(front);
  if (prompt && review.rules.length > 0) return say(rulesBrief(review));
  print(review);
  await scopeRules(front, review);
  if (review.repeats.length + review.leads.length > 0)
    say('"mb clean --rules --prompt" prints a brief for your agent to trim the rule files.');
}
