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
import { isShared } from '../../project/shared';

/**
 * Unquoted and with block lists, since personal-memory-bank reads it line by line. A shared page states no day: git
 * knows it, and two branches would state two.
 */
export async function frontMatterFor(
  project: Project,
  { path, role }: { path: string; role: CoreRole },
  day?: string,
): Promise<string> {
  const reviewed = day && !(await isShared(project, path)) ? day : 'never';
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

/** Adding it is no review, so it tells of the last one that is known. */
export async function addFrontMatter(project: Project, bank: Bank): Promise<FileChange[]> {
  const reviews = await reviewsOf(project, bank);
  const changes: FileChange[] = [];
  for (const { path, role, document } of bank.files) {
    if (!isCoreRole(role) || !document || headerEndOf(document) > 0 || hasInvalidHeader(document.text))
      continue;
    const header = await frontMatterFor(project, { path, role }, reviews[path]?.date);
    const text = header.replaceAll('\n', lineEndingOf(document.text));
    changes.push({ kind: 'edit', path, expected: document.text, edits: [{ start: 0, end: 0, text }] });
  }
  return changes;
}
