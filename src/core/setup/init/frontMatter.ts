import { hasInvalidHeader } from '../../agents/ruleHeader';
import { USUAL_FRONT_MATTER } from '../../bank/authority';
import type { Bank, CoreRole } from '../../bank/bank';
import { isCoreRole } from '../../bank/layouts';
import { reviewsOf } from '../../bank/reviews';
import { isJournal } from '../../bank/roles';
import { lineEndingOf } from '../../base/range';
import type { FileChange } from '../../changes/plan';
import { headerEndOf } from '../../markdown/frontMatter';
import type { Project } from '../../project/project';

/** Unquoted and with block lists, since personal-memory-bank reads it line by line. */
export function frontMatterFor(role: CoreRole, reviewed: string): string {
  const { authority, cycle, stale, tags } = USUAL_FRONT_MATTER[role];
  return [
    '---',
    `authority: ${authority}`,
    `review-cycle: ${cycle}`,
    `retention: ${isJournal(role) ? 'archive-after-6m' : 'permanent'}`,
    `staleness-threshold: ${stale}`,
    'tags:',
    ...tags.map((tag) => `  - ${tag}`),
    `last-reviewed: ${reviewed}`,
    'compaction_generation: 0',
    'source_type: canonical',
    'confidence: high',
    'lineage: []',
    '---',
    '\n',
  ].join('\n');
}

/** Adding it is no review, so it tells of the last one that git knows. */
export async function addFrontMatter(project: Project, bank: Bank): Promise<FileChange[]> {
  const reviews = await reviewsOf(project, bank);
  return bank.files.flatMap(({ path, role, document }): FileChange[] => {
    if (!isCoreRole(role) || !document || headerEndOf(document) > 0 || hasInvalidHeader(document.text))
      return [];
    const text = frontMatterFor(role, reviews[path]?.date ?? 'never').replaceAll(
      '\n',
      lineEndingOf(document.text),
    );
    return [{ kind: 'edit', path, expected: document.text, edits: [{ start: 0, end: 0, text }] }];
  });
}
