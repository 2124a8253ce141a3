import type { Bank } from '../../bank/bank';
import { defaultFileName, INDEXED_PAGES, isCoreRole } from '../../bank/layouts';
import { joinPath, relativePath } from '../../base/paths';
import { isIndexPage } from '../init/indexed';
import type { NewLayout } from '../init/targetBank';

/** The folders of other layouts, and where the indexed one keeps them. */
const INTO_DETAILS: Record<string, string> = {
  archive: 'details/archive',
  requirements: 'details/requirements',
  learnings: 'details/learnings',
  docs: 'details/design',
};

/** Where each page that moves goes. The older layout's brief joins the index, unless that is taken over whole. */
export function destinationsOf(bank: Bank, to: NewLayout): Map<string, string> {
  const isOlder = bank.layout === 'older-indexed';
  const active = bank.files.find(({ role }) => role === 'active')?.document?.text ?? '';
  const briefJoinsIndex = isOlder && !isIndexPage(active);
  const placeOf = ({ path, role, core }: Bank['files'][number]): string => {
    const name = relativePath(bank.dir, path);
    if (core && isCoreRole(role))
      return to === 'cline'
        ? defaultFileName(role)
        : INDEXED_PAGES[briefJoinsIndex && role === 'brief' ? 'active' : role];
    if (name === '_index.md') return 'legacy.md';
    if (to === 'cline') return name.replace(/^details\/archive\//, 'archive/');
    const [, folder = '', rest] = /^([^/]+)\/(.*)$/.exec(name) ?? [];
    return Object.hasOwn(INTO_DETAILS, folder) && (isOlder || folder === 'archive')
      ? `${INTO_DETAILS[folder]}/${rest}`
      : name;
  };
  return new Map(
    bank.files
      .map((file): [string, string] => [file.path, joinPath(bank.dir, placeOf(file))])
      .filter(([from, place]) => from !== place),
  );
}
