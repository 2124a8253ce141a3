// Every edit that is made unasked passes here: the safe fixes of all rules, and following a rename.
import { authorityOf } from '../../bank/authority';
import type { PageSet } from '../../bank/bank';
import { rememberingFor } from '../../base/remembering';
import { isReadable } from '../../claims/reading/readable';
import { blockAt } from '../../markdown/blockAt';
import type { Document } from '../../markdown/document';
import { openPlacesOf } from '../../markdown/insertion';
import type { Project } from '../../project/project';
import type { Fix } from '../finding';
import type { TextFile } from '../rule';
import { keepsForm, textAfterEdits } from './form';
import { breaksLinks } from './linkedHeadings';

const openPlacesIn = rememberingFor((document: Document) => openPlacesOf(document));

/** The rule vouches for the fix's meaning. This holds it to the page: its owner's limits, its language, its form and its links. */
export async function isSafe(
  project: Project,
  page: TextFile & { pageSet: PageSet },
  fix: Fix,
): Promise<boolean> {
  const { document, pageSet } = page;
  const { edits } = fix;
  if (!fix.safe || fix.isGuess || authorityOf(document) === 'immutable') return false;
  if (!edits.every((range) => openPlacesIn(document)({ range })) || !keepsForm(document, edits)) return false;
  for (const block of new Set(edits.map((edit) => blockAt(document, edit)))) {
    if (!isReadable(document, block)) return false;
    if (block?.kind !== 'heading') continue;
    if (await breaksLinks(project, pageSet.files, page, [block.text, textAfterEdits(document, block, edits)]))
      return false;
  }
  return true;
}
