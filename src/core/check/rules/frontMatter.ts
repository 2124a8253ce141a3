import { hasInvalidHeader } from '../../agents/ruleHeader';
import { AUTHORITIES, authorityOf, daysOf } from '../../bank/authority';
import { provenanceOf } from '../../bank/provenance';
import { readDay } from '../../base/dates';
import { message } from '../../base/message';
import { folderOf, readingsFrom } from '../../base/paths';
import { lineRange } from '../../base/range';
import type { Page } from '../../claims/claim';
import type { Document } from '../../markdown/document';
import { frontMatterText } from '../../markdown/frontMatter';
import { parseDocument } from '../../markdown/parse';
import { headOf } from '../../project/head';
import { settingOf, type Problem, type Rule, type RuleScope } from '../rule';

const isLimit = (value: string): boolean => /^never$/i.test(value) || daysOf(value) < Infinity;

/** A value that cannot be read switches its check off in silence. */
const READABLE: Record<string, (value: string) => boolean> = {
  authority: (value) => AUTHORITIES.includes(value.toLowerCase()),
  'last-reviewed': (value) => value === 'never' || readDay(value) !== undefined,
  'review-cycle': isLimit,
  'staleness-threshold': isLimit,
  compaction_generation: (value) => /^\d+$/.test(value),
};

function unreadableValues(page: Page): Problem[] {
  const { text, lineStarts, frontMatter } = page.document;
  const hasOurKey = new RegExp(`^(?:${Object.keys(READABLE).join('|')}|tags):`, 'm').test(
    text.slice(0, 2000),
  );
  if (!frontMatter && hasOurKey && hasInvalidHeader(text)) {
    const reason = message('This front matter is not valid YAML, so none of it is used.');
    return [{ file: page, range: lineRange(text, lineStarts, 1), level: 'warning', message: reason }];
  }
  return Object.entries(READABLE).flatMap(([key, isReadable]): Problem[] => {
    const value = frontMatterText(frontMatter, key);
    if (!value || isReadable(value)) return [];
    // Other tools use these keys in ways of their own.
    return [
      {
        ...settingOf(page, key),
        level: 'likely',
        message: message('The value of "{0}" cannot be read, so it is not used.', key),
      },
    ];
  });
}

async function provenanceProblems({ project, bank }: RuleScope, page: Page): Promise<Problem[]> {
  const { generation = 0, lineage = [] } = provenanceOf(page.document) ?? {};
  const problems: Problem[] = [];
  if (generation >= 2) {
    const reason = message(
      'This file has been condensed {0} times, and each time loses detail. Check it against its sources.',
      generation,
    );
    problems.push({ ...settingOf(page, 'compaction_generation'), level: 'warning', message: reason });
  }
  const tree = await project.tree();
  for (const entry of lineage.filter((each) => !/^[a-z]+:\/\//i.test(each))) {
    const source = entry.replace(/@[^@/]*$|#.*/, '').replaceAll('\\', '/');
    const readings = readingsFrom([folderOf(page.path), bank.dir, bank.home, ''], source);
    if (!/\.\w+$|\//.test(source) || readings.some((path) => tree.has(path) || tree.isIgnored(path)))
      continue;
    const start = page.document.text.indexOf(entry);
    const place =
      start < 0 ? settingOf(page, 'lineage') : { file: page, range: { start, end: start + entry.length } };
    problems.push({
      ...place,
      level: 'warning',
      message: message('The lineage names {0}, which does not exist.', source),
    });
  }
  return problems;
}

/** What a reader sees, so that a new date or mark is no change. */
const visibleTextOf = ({ text, frontMatter }: Document): string =>
  text
    .slice(frontMatter?.range.end ?? 0)
    .replace(/<!-- memory-bank[^]*?-->/g, '')
    .replace(/\s+/g, ' ')
    .trim();

async function immutableProblems({ project, reviews }: RuleScope, page: Page): Promise<Problem[]> {
  if (!(await reviews)[page.path]?.date) return [];
  const blob = (await headOf(project)).blobs.get(page.path);
  const text = blob && (await project.blobs([blob])).get(blob);
  // The committed front matter decides, or an edit could lift its own limit.
  const committed =
    text && text !== page.document.text && /immutable/i.test(text) ? parseDocument(text) : undefined;
  if (
    !committed ||
    authorityOf(committed) !== 'immutable' ||
    visibleTextOf(committed) === visibleTextOf(page.document)
  )
    return [];
  const reason = message(
    'This file is immutable, and has a change that is not committed. Commit it if it is meant.',
  );
  return [{ ...settingOf(page, 'authority'), level: 'warning', message: reason }];
}

export const frontMatter: Rule = {
  name: 'front-matter',
  async check(scope) {
    const found = scope.pages.map(async (page) => [
      ...unreadableValues(page),
      ...(await provenanceProblems(scope, page)),
      ...(await immutableProblems(scope, page)),
    ]);
    return (await Promise.all(found)).flat();
  },
};
