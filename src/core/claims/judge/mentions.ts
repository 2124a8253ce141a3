// A name that is dead in one line is dead in the others, also where it is too weak a claim to be reported by itself.
import { describesCode } from '../../bank/roles';
import { indexBy } from '../../base/grouping';
import { escapeRegExp } from '../../base/patterns';
import type { Range } from '../../base/range';
import { blockAt } from '../../markdown/blockAt';
import { signpostsOf } from '../../markdown/signposts';
import type { Claim, ClaimKind, Page } from '../claim';
import { isReadable } from '../reading/readable';
import { isStale } from './judge';
import type { Judgement } from './reason';
import { worded } from './stances';

export interface Mention {
  page: Page;
  range: Range;
}

/** A word in lower case is a name only as a code span of its own. */
const isWrittenAsName = (name: string, { block, range }: Claim): boolean =>
  /[^a-z]/.test(name) ||
  block.spans.some(({ kind, start, end }) => kind === 'code' && start === range.start && end === range.end);

/** The further mentions of each name that has a warning, under the first of those warnings. */
export function furtherMentions(
  kind: ClaimKind,
  judgements: Judgement[],
  pages: Page[],
): Map<Judgement, Mention[]> {
  const mentions = new Map<Judgement, Mention[]>();
  const warned = judgements.filter(isStale).filter(({ demotions }) => demotions.length === 0);
  const byName = indexBy(warned, ({ claim }) => kind.nameOf?.(claim) ?? []);
  if (byName.size === 0) return mentions;
  const names = new RegExp(
    `(?<![\\w/@-])(?:${[...byName.keys()].map(escapeRegExp).join('|')})(?![\\w/-])`,
    'g',
  );
  const settled = new Set(
    judgements
      .filter((each) => isStale(each) || each.verdict.status === 'holds')
      .map(({ page, claim }) => `${page.path} ${claim.range.start}`),
  );
  for (const page of pages.filter(({ role }) => role !== 'record')) {
    for (const { 0: name, index: start } of page.document.text.matchAll(names)) {
      const range = { start, end: start + name.length };
      const [first, block] = [byName.get(name)?.[0], blockAt(page.document, range)];
      if (!first || !block || block.kind === 'html' || settled.has(`${page.path} ${start}`)) continue;
      if (signpostsOf(page.document).has(block)) continue;
      const claim = { ...first.claim, block, range };
      const { excuses, firmExcuses } = worded(kind, claim, page.role);
      const isCurrent = first.verdict.wasThere
        ? firmExcuses.length === 0
        : excuses.length === 0 && describesCode(page.role);
      if (
        !isCurrent ||
        first.page.home !== page.home ||
        !isWrittenAsName(name, claim) ||
        !isReadable(page.document, block)
      )
        continue;
      if (!mentions.has(first)) mentions.set(first, []);
      mentions.get(first)?.push({ page, range });
    }
  }
  return mentions;
}
