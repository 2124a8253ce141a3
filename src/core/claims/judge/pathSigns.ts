import { describesCode } from '../../bank/roles';
import { wordsOfName } from '../../base/names';
import { baseName, extensionOf } from '../../base/paths';
import { onDemand, remembering, rememberingFor } from '../../base/remembering';
import { hasCue, type Cue } from '../../language/cues';
import { isSourceFile } from '../../project/fileKinds';
import { endsIn, type PathIndex } from '../../project/pathIndex';
import { markedBy, TECHNOLOGIES } from '../../project/technologies/catalogue';
import type { Whereabouts } from '../evidence/whereabouts';
import { pathKind } from '../kinds/path';
import { isUnder } from '../reading/headings';
import { isInText, type PathClaim } from '../reading/pathWords';
import { follows, leadsUpTo, surroundingsOf, wordsOf } from '../reading/wording';
import { isSaidAfter } from './clearSigns';
import { around, type DoubtOf, type Judgement } from './reason';

type PathDoubt = DoubtOf<typeof pathKind>;

/** Nothing speaks against it but that the project never had it. A dead link or a wrong case fails wherever it stands. */
export const isMerelyMissing = ({ claim, evidence: { kind } }: PathDoubt): boolean =>
  claim.source !== 'link' && kind !== 'gone' && (kind !== 'case' || claim.source === 'tree');

/** An entry of a tree that was never there, and has no lookalike beside it. */
export const isMissingEntry = ({ claim, evidence: { kind } }: PathDoubt): boolean =>
  claim.source === 'tree' && kind !== 'gone' && kind !== 'similar';

/** A name in the text that no file ever had. Where a page describes the code, a lookalike or a tool that looks for it tells more. */
export function isMissingName(doubt: PathDoubt): boolean {
  const { claim, evidence, page } = doubt;
  if (!isInText(claim)) return false;
  return describesCode(page.role)
    ? evidence.kind === 'absent' && !configuresTool(claim.path)
    : isMerelyMissing(doubt);
}

const isInRealFolder = ({ evidence }: PathDoubt): boolean =>
  evidence.kind === 'absent' && evidence.folder !== undefined;

export function isElsewhere(claim: PathClaim): boolean {
  const { before, sentence } = surroundingsOf(claim);
  const { parent } = claim.block;
  // After the name of a source file, the words tell what it does: "`report.py` generates the report".
  const isDescribed = isSourceFile(claim.path) && !claim.path.endsWith('.js');
  return hasCue('elsewhere', isDescribed ? before : `${sentence} ${parent ? wordsOf(parent) : ''}`);
}

/** "The bundler writes `a.js`" and "`a.js` is generated", but not "`a.md` explains generated code". */
export function isSaidToBeMade(claim: PathClaim): boolean {
  const words = surroundingsOf(claim);
  return (
    (leadsUpTo('elsewhere', words, 2) && !leadsUpTo('thisProject', words, 2)) ||
    (isSaidAfter('elsewhere', words.clause) && !hasCue('thisProject', words.clause))
  );
}

export const isInAnotherProject = (claim: PathClaim): boolean =>
  follows(claim, 'otherProject') && !follows(claim, 'thisProject');

/** "Create a file `a.md`", but not "Add routes to `a.ts`" or "Install: `./setup.sh`". */
export function isToBeCreated(claim: PathClaim): boolean {
  const words = surroundingsOf(claim);
  const isPlaceOrMeans = /\b(?:to|in|into|with|from|under|via|using|by|like)\W*$/.test(words.before);
  return claim.source !== 'command' && leadsUpTo('bringAbout', words, 1) && !isPlaceOrMeans;
}

/**
 * It shows how names are formed, what a command is given, or what such a file holds.
 * In "scripts such as `a.sh`" it is still said to be there.
 */
export function isOnlyAnExample({ claim }: PathDoubt): boolean {
  const { path, source, stance, block } = claim;
  const { sentence, after } = surroundingsOf(claim);
  const [isBare, isData] = [!path.includes('/'), claim.shape === 'file' && !isSourceFile(path)];
  const showsForm = hasCue('naming', sentence) || isUnder(block, 'naming');
  const opensSample = /^[`*]*[:：]\s*$/.test(after);
  return (
    (follows(claim, 'example') || (isBare && stance === 'example')) &&
    ((isBare && showsForm) || (isData && opensSample) || ((isBare || isData) && source === 'argument'))
  );
}

/** "Each plugin has a `config.ts`." */
export function standsForMany(claim: PathClaim, cues: Cue[] = ['convention']): boolean {
  const { before, after } = surroundingsOf(claim);
  const subject = `${before} ${after.split(/[:：]|\s[-–—]\s/, 1)[0]}`;
  return isInText(claim) && !claim.path.includes('/') && cues.every((cue) => hasCue(cue, subject));
}

const neighboursOf = rememberingFor((doubt: PathDoubt) => {
  const { block, source } = doubt.claim;
  return around(doubt).filter(
    ({ claim, verdict }) =>
      verdict.status !== 'unknown' &&
      claim.source !== 'argument' &&
      (claim.block === block ||
        (source !== 'tree' && claim.source !== 'tree' && claim.block.parent === block.parent)),
  );
});

const isReal = ({ verdict }: Judgement<PathClaim, Whereabouts>): boolean =>
  verdict.evidence?.kind !== 'absent';

/** A missing name among neighbours that exist is a mistake. A group that is all missing is a plan or an example. */
export function hasRealNeighbours(doubt: PathDoubt): boolean {
  const [{ claim }, neighbours] = [doubt, neighboursOf(doubt)];
  const real = neighbours.filter(isReal);
  if (claim.source !== 'tree') return real.length >= 2 && real.length * 2 >= neighbours.length;
  const isBesideRealFile =
    isSourceFile(claim.path) &&
    real.some((other) => other.claim.above === claim.above && other.claim.shape === 'file');
  return (real.length >= 3 || isBesideRealFile) && real.length * 3 >= neighbours.length;
}

/** A brief or a journal also names what is yet to be written, so there only its neighbours tell against a file. */
export function isLoneSourceFile(doubt: PathDoubt): boolean {
  const { path, source } = doubt.claim;
  const isSpecific = source === 'command' || wordsOfName(path).length > 2 || isInRealFolder(doubt);
  return isSourceFile(path) && !(isSpecific && describesCode(doubt.page.role)) && !hasRealNeighbours(doubt);
}

/** A tree may be called an example and yet be drawn from the project's own files. */
export function isMadeUpTree(doubt: PathDoubt): boolean {
  const files = neighboursOf(doubt).filter((other) => isSourceFile(other.claim.path));
  const real = files.filter(isReal).length;
  // Any tree may have a `src/utils/` by chance. A few files that all were there are no chance.
  const isFew = doubt.wasThere ? real === 0 || real < Math.min(4, files.length) : real < 4;
  return doubt.claim.source === 'tree' && (isFew || real * 2 < files.length);
}

const toolFiles = onDemand(() =>
  TECHNOLOGIES.flatMap(({ markers }) => markers).filter((marker) => !marker.startsWith('*')),
);

/** A tool finds such a file by its name, so it is no made-up example. */
const configuresTool = remembering((path): boolean => {
  // One pattern for them all would be slow to build.
  const lowerPath = path.toLowerCase();
  const markers = toolFiles().filter(
    (marker) => marker.includes('*') || lowerPath.endsWith(marker.toLowerCase()),
  );
  return markedBy({ markers }, [path]);
});

/** Files other than source are often made at run time; folders and documents among real ones less so. */
export function mayBeMadeAtRunTime(doubt: PathDoubt): boolean {
  const { path, shape, source } = doubt.claim;
  const isAuthored = (shape === 'folder' || /\.(?:md|ya?ml|html)$/.test(path)) && source !== 'prose';
  return !isSourceFile(path) && !(isAuthored && hasRealNeighbours(doubt));
}

/** Only on a page that describes the code do its folder and its neighbours tell against it. */
export function isLoneDataFile(doubt: PathDoubt): boolean {
  if (!describesCode(doubt.page.role)) return !isSourceFile(doubt.claim.path);
  return mayBeMadeAtRunTime(doubt) && !(isInRealFolder(doubt) && hasRealNeighbours(doubt));
}

/** A line with both the old name and the new one tells of the change. */
export function namesSuccessor({ claim, evidence }: PathDoubt): boolean {
  const { block, range } = claim;
  const path =
    evidence.kind === 'gone' ? evidence.removals?.[0]?.successor : 'actual' in evidence && evidence.actual;
  if (!path || evidence.kind === 'case' || !isInText(claim) || block.kind === 'code') return false;
  if (!block.text.includes(baseName(path))) return false;
  const rest = `${block.text.slice(0, range.start - block.range.start)} ${block.text.slice(range.end - block.range.start)}`;
  const name = baseName(path) === baseName(claim.path) ? path : baseName(path);
  return rest
    .split(/[^\w./@-]+/)
    .some((word) => endsIn(word.replace(/[./]+$/, ''), name) && /[./]/.test(word));
}

const extensionsIn = rememberingFor((index: PathIndex) => new Set(index.files.map(extensionOf)));

/** The project has no source file of its type. */
export const isOfAnotherLanguage = ({ claim: { path }, facts: { tree } }: PathDoubt): boolean =>
  isSourceFile(path) && !path.includes('/') && !extensionsIn(tree).has(extensionOf(path));
