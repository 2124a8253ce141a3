import { TOPICS_FOLDER } from '../../bank/topics';
import { baseName, extensionOf, folderOf, isInside, readingsFrom } from '../../base/paths';
import { endsIn } from '../../project/pathIndex';
import { technologiesNamed } from '../../project/technologies/catalogue';
import type { PathClaim } from '../reading/pathWords';
import { isPlaceholder, lookalikeOf } from './lookalikes';
import { servesAlike } from './purposes';
import type { PathFacts, Whereabouts } from './whereabouts';

/** Where the words lead from each folder that they may start in, the likeliest first. */
function readingsOf({ path, source, rooted }: PathClaim, page: string, { home }: PathFacts): string[] {
  // Only links are rewritten when a section moves to a topic. Its other paths still start in the bank's folder.
  const isMoved = source !== 'link' && baseName(folderOf(page)) === TOPICS_FOLDER;
  const own = rooted ? [] : [folderOf(page), ...(isMoved ? [folderOf(folderOf(page))] : [])];
  return readingsFrom(source === 'link' ? [...own, home, ''] : [home, '', ...own], path);
}

/** The path without what only says where it starts: `../`, an import alias, the project's own name. */
function tailOf(path: string, { projectName, tree }: PathFacts): string {
  const tail = path.replace(/^(?:\.\.?\/|[@#]\/|@(?=[^/]*\.))+/, '');
  const [first = '', ...rest] = tail.split('/');
  const isProjectName = first.toLowerCase() === projectName.toLowerCase() && tree.endingIn(tail).length === 0;
  return isProjectName && rest.length > 0 ? rest.join('/') : tail;
}

/** `java/billing/Invoice.java` for `java/com/acme/billing/Invoice.java`. */
function abbreviates(short: string, path: string): boolean {
  const wanted = short.split('/');
  for (const segment of path.split('/')) if (segment === wanted[0]) wanted.shift();
  return wanted.length === 0;
}

/** Prose gives only the last word of a name with spaces, people shorten long ones, and `.spec.ts` is a kind of file. */
function isEndOfName(ending: string, name: string): boolean {
  const start = name.slice(0, -ending.length);
  return name.endsWith(ending) && (ending.startsWith('.') || /.[ ._-]$/.test(start));
}

function findByTail(claim: PathClaim, tail: string, { tree }: PathFacts): string | undefined {
  if (claim.source === 'link' && tail !== claim.path) return undefined;
  const asModule = (): string | undefined =>
    tree.withStem(baseName(tail)).find((path) => endsIn(path.slice(0, -extensionOf(path).length - 1), tail));
  return tree.endingIn(tail)[0] ?? (claim.shape === 'folder' ? undefined : asModule());
}

function findFormer(
  claim: PathClaim,
  readings: string[],
  tail: string,
  { former, home }: PathFacts,
): string[] {
  const fits = (path: string): boolean => claim.shape !== 'folder' || former.hasFolder(path);
  const exact = readings.find((path) => path !== '' && former.has(path) && fits(path));
  if (exact) return [exact];
  // A route can end like a former folder, and so can any two words with a slash between them.
  if (claim.rooted && claim.shape !== 'file') return [];
  if (claim.shape === 'unsure' && claim.source !== 'code') return [];
  return former.endingIn(tail).filter((path) => fits(path) && isInside(home, path));
}

function findNeverSeen(
  claim: PathClaim,
  readings: string[],
  tail: string,
  { tree }: PathFacts,
): Whereabouts | undefined {
  const name = baseName(tail);
  const [path = tail] = readings;
  const namesakes = tree.named(name);
  const inOtherCase = namesakes.filter((actual) =>
    [...readings, tail].some((reading) => endsIn(actual.toLowerCase(), reading.toLowerCase())),
  );
  if (inOtherCase[0])
    return inOtherCase.length === 1 ? { kind: 'case', path, actual: inOtherCase[0] } : undefined;

  const isBare = !tail.includes('/') && claim.source !== 'link';
  const folders = isBare
    ? []
    : [...readings.map(folderOf), ...tree.endingIn(folderOf(tail))].filter((at) => tree.hasFolder(at));
  const neighbours = isBare
    ? claim.shape === 'file'
      ? tree.files
      : []
    : [...new Set(folders)].flatMap((folder) => tree.childrenOf(folder));
  if (isBare && neighbours.some((actual) => isEndOfName(name, baseName(actual)))) return undefined;
  const similar = lookalikeOf(name, neighbours);
  if (similar) return { kind: 'similar', path, actual: similar };
  if (claim.source !== 'link' && namesakes.some((actual) => abbreviates(tail, actual))) return undefined;
  const startsInProject = claim.source === 'link' || tree.endingIn(tail.split('/')[0] ?? '').length > 0;
  if (claim.shape === 'file' && namesakes.length === 1 && namesakes[0] && startsInProject) {
    return { kind: 'elsewhere', path, actual: namesakes[0] };
  }
  return isBare || startsInProject ? { kind: 'absent', path, folder: folders[0] } : undefined;
}

/** Only what follows the project's own name is ours, and only git can tell that the author's copy had no more. */
function findOnDisk(path: string, { tree, former, projectName }: PathFacts): Whereabouts | undefined {
  const segments = path.split('/');
  const tails = segments.flatMap((name, at) =>
    name.toLowerCase() === projectName.toLowerCase() ? [segments.slice(at + 1).join('/')] : [],
  );
  const existing = tails.find((tail) => tree.has(tail));
  if (existing !== undefined) return { kind: 'exists', path: existing };
  const paths = tails.filter((tail) => former.has(tail) && !tree.isIgnored(tail));
  return paths.length > 0 ? { kind: 'gone', paths } : undefined;
}

/** In an ignored bank or a submodule, any path could lie unseen beside the page. One of the project's own does not. */
function mayBeUnseen(
  { source }: PathClaim,
  readings: string[],
  page: string,
  { tree, former }: PathFacts,
): boolean {
  const isUnseen = (path: string): boolean => tree.isIgnored(path) || tree.isOutOfSight(path);
  const isOfProject = (path: string): boolean =>
    !isUnseen(path) &&
    extensionOf(path) !== 'md' &&
    (former.has(path) || (folderOf(path) !== '' && tree.hasFolder(folderOf(path))));
  const besidePage = baseName(folderOf(page)) === TOPICS_FOLDER ? folderOf(folderOf(page)) : folderOf(page);
  const mayPassOver = besidePage !== '' && isUnseen(page) && source !== 'link' && readings.some(isOfProject);
  return readings.some((path) => isUnseen(path) && !(mayPassOver && isInside(besidePage, path)));
}

/** Finds a path outside a tree, which may start at the root, in the package or in any folder. */
export function findLoosePath(claim: PathClaim, page: string, facts: PathFacts): Whereabouts | undefined {
  if (claim.isOnDisk) return findOnDisk(claim.path, facts);
  const { tree } = facts;
  const readings = readingsOf(claim, page, facts);
  if (claim.path === '') return { kind: 'exists', path: page };
  const exact = readings.find((path) => tree.has(path));
  if (exact !== undefined) return { kind: 'exists', path: exact };
  const tail = tailOf(claim.path, facts);
  // A link that once led to a file is no short name for another one.
  const isDeadLink = claim.source === 'link' && readings.some((path) => facts.former.has(path));
  const existing = isDeadLink ? undefined : findByTail(claim, tail, facts);
  // Another package's file of the same name does not stand in for this one's.
  const isSiblings =
    facts.home !== '' &&
    readings.some((path) => isInside(facts.home, path) && facts.former.has(path)) &&
    !tree.endingIn(tail).some((path) => isInside(facts.home, path));
  // Nor does `archive/src/queue.js` or `src/queue.js.bak` for the file that it once was.
  const once = claim.path.includes('/') ? readings.find((path) => facts.former.hasFile(path)) : undefined;
  const isRetired =
    once !== undefined && ![existing, ...tree.endingIn(tail)].some((path) => path && servesAlike(once, path));
  if (existing !== undefined && !isSiblings && !isRetired) {
    const namesakes = tree.endingIn(claim.path.replace(/^[.@#]+\//, ''));
    return { kind: 'exists', path: existing, namesakes: namesakes.length > 1 ? namesakes : undefined };
  }
  if (readings.length === 0 || mayBeUnseen(claim, readings, page, facts)) return undefined;
  if (tree.mayBeIgnored(tail) || (!tail.includes('/') && technologiesNamed(tail).length > 0))
    return undefined;

  const isRoute = claim.rooted && claim.shape === 'unsure' && claim.source !== 'link';
  const paths = isRoute ? [] : findFormer(claim, readings, tail, facts);
  if (paths.length > 0) return { kind: 'gone', paths };
  const isProduct = /^[A-Z][\w-]*\.js$/.test(tail) && claim.source !== 'code';
  if (isPlaceholder(tail)) return undefined;
  const leavesProject = claim.path.startsWith('..') && claim.source !== 'link';
  if (
    claim.shape === 'unsure' ||
    isProduct ||
    leavesProject ||
    (claim.rooted && claim.source !== 'link' && !tree.hasFolder(tail.split('/')[0] ?? ''))
  )
    return undefined;
  return findNeverSeen(claim, readings, tail, facts);
}
