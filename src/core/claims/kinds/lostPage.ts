import type { Bank } from '../../bank/bank';
import { baseName, extensionOf, isInside } from '../../base/paths';
import { formerPaths } from '../../project/removals';
import { UNKNOWN } from '../claim';
import { pathKind } from './path';

const isPageOf = ({ dir }: Bank, path: string): boolean =>
  dir !== '' && isInside(dir, path) && extensionOf(path) === 'md';

/** A rule file is no part of the bank, but an agent that it sends to a page of the bank that is gone finds nothing. */
export const lostPageKind: typeof pathKind = {
  ...pathKind,
  linkOf: undefined,

  async pagesIn({ project, bank, ruleFiles = [] }) {
    // The rest of a name may be escaped or encoded.
    const openings = (await formerPaths(project)).files
      .filter((path) => isPageOf(bank, path))
      .map((path) => /^[a-z\d]*/i.exec(baseName(path))?.[0] ?? '');
    return ruleFiles
      .filter(({ text }) => openings.some((opening) => text.includes(opening)))
      .map(({ path, document }) => ({ path, document, role: 'reference' }));
  },

  async verify(claim, facts, page) {
    const verdict = await pathKind.verify(claim, facts, page);
    const { evidence } = verdict;
    return evidence?.kind === 'gone' && evidence.paths.every((path) => isPageOf(facts.bank, path))
      ? verdict
      : UNKNOWN;
  },
};
