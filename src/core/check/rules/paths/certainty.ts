import { wordsOfName } from '../../../base/names';
import type { Judged, PathClaim } from '../../../claims/judge/paths/verdict';
import { surroundingsOf, wordsOf } from '../../../claims/wording';
import { hasCue } from '../../../language/cues';
import { ancestorsOf } from '../../../markdown/outline';
import { isSourceFile } from '../../../project/fileKinds';
import { markedBy, TECHNOLOGIES } from '../../../project/technologies/catalogue';
import type { Problem } from '../../rule';
import { around } from '../neighbourhood';

export interface Setting {
  /** The page describes how the project is built, rather than what it should be or what is going on. */
  describesCode: boolean;
  /** No part of the project is out of sight, where a name with no folder could be. */
  whole: boolean;
  /** Every path judged on the page. */
  onPage: Judged[];
}

function isSaidToBeElsewhere(claim: PathClaim): boolean {
  const { before, after } = surroundingsOf(claim);
  const [introduction] = ancestorsOf(claim.block);
  // After the name of a source file, the words tell what it does: "`report.py` generates the report".
  const context =
    isSourceFile(claim.path) && !claim.path.endsWith('.js')
      ? ''
      : `${after} ${introduction ? wordsOf(introduction) : ''}`;
  return hasCue('elsewhere', `${before} ${context}`);
}

/** "Each plugin has a `config.ts`." */
export function standsForMany(claim: PathClaim): boolean {
  const { before, after } = surroundingsOf(claim);
  return (
    !claim.path.includes('/') && hasCue('convention', `${before} ${after.split(/[:：]|\s[-–—]\s/, 1)[0]}`)
  );
}

function neighboursOf({ block, source }: PathClaim, all: Judged[]): Judged[] {
  return all.filter(
    ({ claim, verdict }) =>
      verdict.kind !== 'unknown' &&
      claim.source !== 'argument' &&
      (claim.block === block ||
        (source !== 'tree' && claim.source !== 'tree' && claim.block.parent === block.parent)),
  );
}

const isReal = ({ verdict }: Judged): boolean => verdict.kind !== 'absent';

/** A missing name among neighbours that exist is a mistake. A group that is all missing is a plan or an example. */
function hasRealNeighbours(claim: PathClaim, all: Judged[]): boolean {
  const neighbours = neighboursOf(claim, all);
  const real = neighbours.filter(isReal);
  if (claim.source !== 'tree') return real.length >= 2 && real.length * 2 >= neighbours.length;
  const isBesideRealFile =
    isSourceFile(claim.path) &&
    real.some((other) => other.claim.above === claim.above && other.claim.shape === 'file');
  return (real.length >= 3 || isBesideRealFile) && real.length * 3 >= neighbours.length;
}

/** A tree may be called an example and yet be drawn from the project's own files. */
function depictsProject(claim: PathClaim, all: Judged[]): boolean {
  const files = neighboursOf(claim, all).filter((other) => isSourceFile(other.claim.path));
  const real = files.filter(isReal).length;
  return real >= 4 && real * 2 >= files.length;
}

let toolFiles: string[] | undefined;

/** A tool finds such a file by its name, so it is no made-up example. */
function configuresTool(path: string): boolean {
  toolFiles ??= TECHNOLOGIES.flatMap(({ markers }) => markers).filter((marker) => !marker.startsWith('*'));
  // One pattern for them all would be slow to build.
  const lowerPath = path.toLowerCase();
  const markers = toolFiles.filter(
    (marker) => marker.includes('*') || lowerPath.endsWith(marker.toLowerCase()),
  );
  return markedBy({ markers }, [path]);
}

/** Undefined when the evidence is too thin to mention. */
export function certaintyOf(
  judged: Judged,
  { describesCode, whole, onPage }: Setting,
): Problem['level'] | undefined {
  const { claim, verdict } = judged;
  const { source, path } = claim;
  if (verdict.kind === 'exists' || verdict.kind === 'unknown') return undefined;
  if (source === 'link') return verdict.kind === 'gone' || claim.stance === 'current' ? 'warning' : undefined;
  const all = around(judged, onPage);
  if (claim.stance === 'example' && !depictsProject(claim, all)) return undefined;
  const isSource = isSourceFile(path);
  if (verdict.kind === 'gone') {
    if (source === 'tree') return 'warning';
    if (standsForMany(claim)) return undefined;
    if (isSource) return hasCue('otherProject', surroundingsOf(claim).before) ? 'likely' : 'warning';
    // A diagram follows one made-up input through the system.
    return isSaidToBeElsewhere(claim) || source === 'diagram' ? undefined : 'warning';
  }
  if (source === 'argument') return undefined;
  // A sentence or a label capitalises a name.
  if (verdict.kind === 'case' && source !== 'tree')
    return source === 'prose' && !path.includes('/') && !isSource ? undefined : 'warning';
  if (!describesCode || (!whole && source !== 'tree')) return undefined;
  if (source !== 'tree' && standsForMany(claim)) return undefined;
  if (verdict.kind === 'similar') return 'warning';
  if (verdict.kind === 'absent' && isSaidToBeElsewhere(claim)) return undefined;
  const isAmongReal = hasRealNeighbours(claim, all);
  const introduction = claim.block.parent;
  const illustrates = introduction && !introduction.isTitle && hasCue('convention', wordsOf(introduction));
  if (source === 'tree' && illustrates && !depictsProject(claim, all)) return undefined;
  if (source === 'tree') return isAmongReal ? 'warning' : 'likely';
  if (verdict.kind !== 'absent') return 'warning';
  if (configuresTool(path)) return 'warning';
  const isPlaced = verdict.folder !== undefined;
  if (isSource)
    return isAmongReal || isPlaced || source === 'command' || wordsOfName(path).length > 2
      ? 'warning'
      : undefined;
  // Other files are often made at run time; folders and documents less so.
  const isAuthored = claim.shape === 'folder' || /\.(?:md|ya?ml|html)$/.test(path);
  if (isAmongReal && isAuthored && source !== 'prose') return 'warning';
  return isAmongReal && isPlaced ? 'likely' : undefined;
}
