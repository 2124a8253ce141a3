import { isBank } from '../../bank/bank';
import { message } from '../../base/message';
import { baseName, folderOf, readingsFrom } from '../../base/paths';
import { UNKNOWN, type ClaimKind, type Page } from '../claim';
import { isPlaceholder } from '../evidence/lookalikes';
import type { PathClaim } from '../reading/pathWords';
import { pathsOf } from '../reading/paths';

const isIndex = (page: Page): boolean => baseName(page.path) === 'index.md';

/** `details/*.md` and `details/yyyy-mm.md` stand for many pages. */
function isLiteral({ path, shape, block, range }: PathClaim): boolean {
  const isCutOff = /[*<{]/.test(block.text.charAt(range.end - block.range.start));
  return (
    path !== '' && shape !== 'unsure' && !isCutOff && !isPlaceholder(path) && !/xxx|yyyy|\.\.\./i.test(path)
  );
}

/** A route or an index row of an indexed bank leads to a page. The evidence is where it may lead. */
export const routeKind: ClaimKind<PathClaim, string[]> = {
  rule: 'stale-path',
  pagesIn: ({ pageSet, pages }) =>
    isBank(pageSet) && pageSet.layout === 'indexed'
      ? pages.filter((page) => page.role === 'active' || isIndex(page))
      : [],
  extract: (block) =>
    block.kind === 'row' || (block.kind === 'item' && !block.task) ? pathsOf(block).filter(isLiteral) : [],

  verify({ path, source, shape }, { pageSet: bank, tree }, page) {
    if (!isBank(bank)) return UNKNOWN;
    const isRoute =
      path.startsWith('details/') ||
      path.startsWith(`${bank.dir}/`) ||
      (isIndex(page) && (path.endsWith('.md') || source === 'link'));
    if (!isRoute) return UNKNOWN;
    const evidence = readingsFrom(
      [folderOf(page.path), bank.dir, `${bank.dir}/details`, bank.home, ''],
      path,
    );
    if (evidence.some((each) => tree.has(each) || bank.files.some((file) => file.path === each)))
      return { status: 'holds', evidence };
    // Git lists no empty folder, and an ignored one not at all.
    if (shape === 'folder' || evidence.some((each) => tree.isIgnored(each) && !tree.isIgnored(bank.dir)))
      return UNKNOWN;
    return {
      status: 'contradicted',
      evidence,
      why: message('This leads the agent to {0}, which does not exist.', path),
    };
  },

  describe: ({ path }, { status }) =>
    status === 'contradicted' ? [{ text: message('{0} is not in the project.', path) }] : [],
};
