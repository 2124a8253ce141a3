import type { Bank, Role } from '../bank/bank';
import type { Document } from '../markdown/document';
import type { FileTree } from '../project/fileTree';
import type { Project } from '../project/project';
import { formerPaths } from '../project/removals';
import type { Claims } from './claim';
import { claimsToLookUp, namesIn } from './claims';
import { judgeLoosePath, readingsOf } from './judge/paths/loosePaths';
import { judgeTrees } from './judge/paths/treePaths';
import type { Judged, PathFacts } from './judge/paths/verdict';

/** A page of a bank as someone has it in front of them. */
export interface OpenPage {
  bank: Bank;
  path: string;
  role: Role;
  document: Document;
}

/** A file or folder of the project. */
export interface Destination {
  path: string;
  line?: number;
  isFolder?: boolean;
}

/** A record claims nothing about the present, but what it names can still be looked up. */
const readingOf = (role: Role): Role => (role === 'record' ? 'reference' : role);

export function mentionsOf({ document, role }: OpenPage): Claims {
  return claimsToLookUp(document, readingOf(role));
}

/** The names in the block at an offset, whether or not they are checked. */
export function namesAt({ document, role }: OpenPage, offset: number): ReturnType<typeof namesIn> {
  const block = document.blocks.find(({ range }) => range.start <= offset && offset <= range.end);
  return block ? namesIn(block, readingOf(role)) : { dependencies: [], symbols: [] };
}

export interface Located extends Judged {
  /** The words fit several files, so the verdict's is a guess. */
  isAmbiguous: boolean;
}

/** What each path on the page means, whatever its stance. `tree` may be another than the project's present one. */
export async function locatePaths(project: Project, page: OpenPage, tree: FileTree): Promise<Located[]> {
  const facts: PathFacts = {
    tree,
    former: await formerPaths(project),
    home: page.bank.home,
    projectName: project.workspace.name,
  };
  const { paths } = mentionsOf(page);
  const loose = paths
    .filter(({ source, path }) => source !== 'tree' && path !== '')
    .map((claim): Located => {
      const verdict = judgeLoosePath(claim, page.path, facts);
      const isGuessed =
        verdict.kind === 'exists' && !readingsOf(claim, page.path, facts).includes(verdict.path);
      return {
        claim,
        verdict,
        isAmbiguous: isGuessed && tree.endingIn(claim.path.replace(/^[.@#]+\//, '')).length > 1,
      };
    });
  const drawn = judgeTrees(
    paths.filter(({ source }) => source === 'tree'),
    facts,
  );
  return [...loose, ...drawn.map((judged) => ({ ...judged, isAmbiguous: false }))];
}

/** "And/or" can be a folder too, by chance. */
export const isSurelyPath = ({ claim }: Judged): boolean =>
  claim.shape !== 'unsure' || ['code', 'link', 'tree', 'command'].includes(claim.source);
