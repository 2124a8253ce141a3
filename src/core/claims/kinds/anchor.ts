import { message } from '../../base/message';
import { extensionOf } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { textIn } from '../../base/textIn';
import type { Document } from '../../markdown/document';
import { lettersOf } from '../../markdown/links';
import { allSections } from '../../markdown/outline';
import { UNKNOWN, type ClaimKind } from '../claim';
import type { Whereabouts } from '../evidence/whereabouts';
import type { PathClaim } from '../reading/pathWords';
import { pathKind, pathsOf, type Finder } from './path';

const anchorsOf = rememberingFor(({ text, sections }: Document) => {
  const explicit = [...text.matchAll(/\b(?:id|name)=["']?([^\s"'>]+)|\{#([^\s}]+)\}/g)].map(
    ([, id, tag]) => id ?? tag ?? '',
  );
  return new Set([...allSections(sections).map(({ title }) => title), ...explicit].map(lettersOf));
});

export function hasAnchor(document: Document, anchor: string): boolean {
  if (/^(?:L\d|top$)/.test(anchor)) return true;
  // A repeated heading gets a number.
  return [anchor, anchor.replace(/-\d+$/, '')].some((spelling) =>
    anchorsOf(document).has(lettersOf(spelling)),
  );
}

/** The page that a link leads to has the heading. Whether that page is there is the path's claim. */
export const anchorKind: ClaimKind<PathClaim, Whereabouts, Finder> = {
  ...pathKind,
  extract: (block) => pathsOf(block).filter(({ anchor }) => anchor),
  confirm: undefined,
  linkOf: undefined,

  async verify(claim, facts, page) {
    const { anchor = '' } = claim;
    const { evidence } = await pathKind.verify(claim, facts, page);
    if (evidence?.kind !== 'exists' || extensionOf(evidence.path) !== 'md') return UNKNOWN;
    const text =
      evidence.path === page.path
        ? page.document.text
        : await textIn(facts.project.workspace.files, evidence.path);
    if (text === undefined) return UNKNOWN;
    if (hasAnchor(facts.project.parsed(evidence.path, text).document, anchor))
      return { status: 'holds', evidence };
    return {
      status: 'contradicted',
      evidence,
      why: message('{0} has no heading #{1}.', evidence.path, anchor),
    };
  },
};
