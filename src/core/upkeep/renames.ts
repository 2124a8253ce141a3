import type { Bank } from '../bank/bank';
import { isJournal } from '../bank/roles';
import type { TextEdit } from '../base/edits';
import { message } from '../base/message';
import { baseName, isInside, withoutExtension } from '../base/paths';
import { overlaps } from '../base/range';
import type { ChangePlan, FileChange } from '../changes/plan';
import { isSafe } from '../check/fixes/gate';
import { changePath } from '../check/rules/paths/rewrite';
import { servesAlike } from '../claims/judge/paths/purposes';
import { isSurelyPath, locatePaths, type Located, type OpenPage } from '../claims/place';
import { isGuessedCurrent } from '../claims/stance';
import { FileTree } from '../project/fileTree';
import { endsIn } from '../project/pathIndex';
import type { Project } from '../project/project';

/** A file or a folder, by project paths. */
export interface Move {
  from: string;
  to: string;
}

function moved(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => isInside(from, path));
  return move ? move.to + path.slice(move.from.length) : path;
}

async function editsFor(
  project: Project,
  page: OpenPage,
  located: Located,
  moves: Move[],
): Promise<TextEdit[]> {
  const { claim, verdict, isAmbiguous } = located;
  // As in the check, a link outside a journal is followed whatever the words around it say.
  const isCurrent =
    (claim.stance === 'current' && !isGuessedCurrent(claim.block, page.role)) ||
    (claim.source === 'link' && claim.stance !== 'past' && !isJournal(page.role));
  if (verdict.kind !== 'exists' || isAmbiguous || !isCurrent || !isSurelyPath(located)) return [];
  const ends = [verdict.path, moved(verdict.path, moves)];
  // An import names a module without its ending.
  const [from = '', to = ''] =
    baseName(claim.path) === baseName(verdict.path) ? ends : ends.map(withoutExtension);
  const isStillTrue =
    claim.source !== 'link' && claim.source !== 'tree' && claim.path !== from && endsIn(to, claim.path);
  if (from === to || isStillTrue || !servesAlike(verdict.path, moved(verdict.path, moves))) return [];
  const [fix] = changePath(page, claim, from, to, 'certain');
  if (!fix || !(await isSafe(project, page, fix))) return [];
  return fix.edits.filter(({ start, end, text }) => page.document.text.slice(start, end) !== text);
}

/** Has the bank's current claims follow the moves, which may be about to happen or just done. Only safe fixes are made, so history keeps the old names. */
export async function planRenames(project: Project, banks: Bank[], moves: Move[]): Promise<ChangePlan> {
  const { listing } = await project.tree();
  const back = moves.map(({ from, to }) => ({ from: to, to: from }));
  const before = new FileTree({ ...listing, files: listing.files.map((path) => moved(path, back)) });
  const changes: FileChange[] = [];
  for (const bank of banks) {
    for (const { path, role, document } of bank.files) {
      // A page that moves along keeps its links to its neighbours.
      if (!document || role === 'record' || moved(path, moves) !== path || moved(path, back) !== path)
        continue;
      const page = { bank, path, role, document };
      const all: TextEdit[] = [];
      for (const located of await locatePaths(project, page, before))
        all.push(...(await editsFor(project, page, located, moves)));
      const edits = all.filter((edit, at) => !all.slice(0, at).some((earlier) => overlaps(earlier, edit)));
      if (edits.length > 0) changes.push({ kind: 'edit', path, expected: document.text, edits });
    }
  }
  return { title: message('Follow a rename in the memory bank'), changes, notes: [] };
}
