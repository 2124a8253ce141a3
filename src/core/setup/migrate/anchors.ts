import type { Bank } from '../../bank/bank';
import type { TextEdit } from '../../base/edits';
import { textAfterEdits } from '../../check/fixes/form';
import { breaksLinks } from '../../check/fixes/linkedHeadings';
import type { TextFile } from '../../check/rule';
import { blockAt } from '../../markdown/blockAt';
import type { Project } from '../../project/project';

/** Without those that would change the anchor of a heading which something links to. */
export async function keepingAnchors(
  project: Project,
  bank: Bank,
  page: TextFile,
  edits: TextEdit[],
): Promise<TextEdit[]> {
  const kept: TextEdit[] = [];
  for (const edit of edits) {
    const block = blockAt(page.document, edit);
    const breaks =
      block?.kind === 'heading' &&
      (await breaksLinks(project, bank.files, page, [
        block.text,
        textAfterEdits(page.document, block, [edit]),
      ]));
    if (!breaks) kept.push(edit);
  }
  return kept;
}
