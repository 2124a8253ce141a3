import { readablePagesOf, type PageSet } from '../bank/bank';
import type { TextEdit } from '../base/edits';
import { message } from '../base/message';
import { baseName, isInside, withoutExtension } from '../base/paths';
import { overlaps } from '../base/range';
import type { ChangePlan, FileChange } from '../changes/plan';
import { changePath } from '../check/fixes/changePath';
import { isSafe } from '../check/fixes/gate';
import { servesAlike } from '../claims/evidence/purposes';
import type { Whereabouts } from '../claims/evidence/whereabouts';
import { verifyClaims } from '../claims/judge/judge';
import type { Judgement } from '../claims/judge/reason';
import { isGuessedCurrent } from '../claims/judge/reasons';
import { pathKind } from '../claims/kinds/path';
import { isSurelyPath, type PathClaim } from '../claims/reading/pathWords';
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
  pageSet: PageSet,
  { page, claim, verdict: { evidence } }: Judgement<PathClaim, Whereabouts>,
  moves: Move[],
): Promise<TextEdit[]> {
  // A link is followed although it reads as a plan or an example. A tree that does keeps its names.
  const isCurrent = claim.stance ? claim.source === 'link' : !isGuessedCurrent(claim.block, page.role);
  if (evidence?.kind !== 'exists' || evidence.namesakes || !isCurrent || !isSurelyPath(claim)) return [];
  const ends = [evidence.path, moved(evidence.path, moves)];
  // An import names a module without its ending.
  const [from = '', to = ''] =
    baseName(claim.path) === baseName(evidence.path) ? ends : ends.map(withoutExtension);
  const isStillTrue =
    claim.source !== 'link' && claim.source !== 'tree' && claim.path !== from && endsIn(to, claim.path);
  if (from === to || isStillTrue || !servesAlike(evidence.path, moved(evidence.path, moves))) return [];
  const [fix] = changePath(page, claim, from, to, 'certain');
  if (!fix || !(await isSafe(project, { ...page, pageSet }, fix))) return [];
  return fix.edits.filter(({ start, end, text }) => page.document.text.slice(start, end) !== text);
}

/** Has the pages' current claims follow the moves, which may be about to happen or just done. Only safe fixes are made, so history keeps the old names. */
export async function planRenames(project: Project, pageSets: PageSet[], moves: Move[]): Promise<ChangePlan> {
  const { listing } = await project.tree();
  const back = moves.map(({ from, to }) => ({ from: to, to: from }));
  const before = new FileTree({ ...listing, files: listing.files.map((path) => moved(path, back)) });
  const changes: FileChange[] = [];
  for (const pageSet of pageSets) {
    for (const page of readablePagesOf(pageSet)) {
      const { path, role, document } = page;
      // A page that moves along keeps its links to its neighbours.
      if (role === 'record' || moved(path, moves) !== path || moved(path, back) !== path) continue;
      const scope = { project, pageSet, pages: [page], tree: before };
      const all: TextEdit[] = [];
      for (const judgement of (await verifyClaims(pathKind, scope)).judgements)
        all.push(...(await editsFor(project, pageSet, judgement, moves)));
      const edits = all.filter((edit, at) => !all.slice(0, at).some((earlier) => overlaps(earlier, edit)));
      if (edits.length > 0) changes.push({ kind: 'edit', path, expected: document.text, edits });
    }
  }
  return { title: message('Follow a rename in the memory bank'), changes, notes: [] };
}
