import { message } from '../../base/message';
import { extensionOf } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { textIn } from '../../base/textIn';
import type { Document } from '../../markdown/document';
import { lettersOf } from '../../markdown/links';
import { ATTRIBUTE_LIST, renderedText } from '../../markdown/headingText';
import { plainText } from '../../markdown/outline';
import { UNKNOWN, type ClaimKind } from '../claim';
import type { Whereabouts } from '../evidence/whereabouts';
import type { PathClaim } from '../reading/pathWords';
import { pathsOf } from '../reading/paths';
import { pathKind, type Finder } from './path';

const HTML_HEADING = /<h[1-6]\b[^<>]*>(.{0,500}?)<\/h[1-6]>/gis;
const ID_ATTRIBUTE = /\b(?:id|name)=["']?([^\s"'>]+)/g;

/** Most renderers name a heading by its rendered text, and some by its source. */
const anchorsOf = rememberingFor(({ text, blocks }: Document) => {
  const captured = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, found = '']) => found);
  const headings = blocks.filter(({ kind }) => kind === 'heading').map((heading) => heading.text);
  const names = [
    ...[...headings, ...captured(HTML_HEADING)].map(renderedText),
    ...headings.map(plainText),
    ...[ID_ATTRIBUTE, ATTRIBUTE_LIST].flatMap(captured),
  ];
  return new Set(names.map(lettersOf));
});

export function hasAnchor(document: Document, fragment: string): boolean {
  // What follows `:~:` tells a browser which words to highlight.
  const [anchor = ''] = fragment.split(':~:');
  if (/^(?:L\d|top$|$)/.test(anchor)) return true;
  // GitHub puts a prefix before each name, and a repeated heading gets a number.
  const name = anchor.replace(/^user-content-/, '');
  return [anchor, name, name.replace(/-\d+$/, '')].some((spelling) =>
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
