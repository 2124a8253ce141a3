import type { Bank, BankFile } from '../../bank/bank';
import { wordsOfName } from '../../base/names';
import {
  baseName,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  resolvePath,
  withoutExtension,
} from '../../base/paths';
import { positionAt } from '../../base/range';
import { pathsOf } from '../../claims/reading/paths';
import type { PathClaim } from '../../claims/reading/pathWords';
import type { Document } from '../../markdown/document';
import type { FileTree } from '../../project/fileTree';
import { endsIn } from '../../project/pathIndex';
import { cites, type Assessment } from '../../verdicts/assessment';
import type { Statement } from '../../verdicts/statements/statement';
import { headingPathOf, isArchived, passagesOf, type Passage } from './passages';

export interface SectionMention {
  file: string;
  /** The section's first line. */
  line: number;
  headings: string[];
  /** The line of its closest mention. */
  mentionLine: number;
  /** 0 for the path itself or a citation of it, 1 for a name that may mean it, 2 for its folder, and one more for each above. */
  distance: number;
}

interface Written {
  path: string;
  line: number;
  isFolder: boolean;
  isInTree: boolean;
}

const NAME_ALONE = 1;
const OWN_FOLDER = 2;

function wholePath({ block, above = -1, path }: PathClaim): string {
  const folder = pathsOf(block)[above];
  return joinPath(folder ? wholePath(folder) : '', path);
}

function pathsWrittenIn({ blocks, lineStarts }: Document, page: string): Written[] {
  return blocks.flatMap(pathsOf).map((claim) => {
    const path = wholePath(claim);
    return {
      path: path.startsWith('../') ? (resolvePath(folderOf(page), path) ?? path) : path,
      line: positionAt(lineStarts, claim.range.start).line,
      isFolder: claim.shape !== 'file',
      isInTree: claim.source === 'tree',
    };
  });
}

/** Banks leave out the start of a path, and root a tree at the project's name. */
function readingsOf({ path, isInTree }: Written, home: string, tree: FileTree): string[] {
  const exact = [joinPath(home, path), path].find((candidate) => tree.has(candidate));
  const [first = '', ...rest] = path.split('/');
  const isRooted = isInTree && rest.length > 0 && tree.endingIn(first).length === 0;
  return exact ? [`/${exact}`] : isRooted ? [path, rest.join('/')] : [path];
}

function distanceOf(mention: Written, target: string, home: string, tree: FileTree): number {
  const { path, isFolder } = mention;
  const names = target.split('/');
  if (!path.split('/').some((name) => names.includes(name))) return Infinity;
  const distances = readingsOf(mention, home, tree).map((reading) => {
    const means = (whole: string): boolean =>
      reading.startsWith('/') ? reading === `/${whole}` : endsIn(whole, reading);
    if (means(target)) return !reading.startsWith('/') && tree.endingIn(reading).length > 1 ? NAME_ALONE : 0;
    if (isInside(target, reading.replace(/^\//, ''))) return NAME_ALONE;
    const level = isFolder ? foldersAbove(target).findIndex(means) : -1;
    return level < 0 ? Infinity : OWN_FOLDER + level;
  });
  return Math.min(...distances);
}

/** `SessionStore` names `SessionStore.ts`; a single word such as `store` is too common to. */
function linesNaming(target: string, { lines, line }: Passage): number[] {
  const stem = withoutExtension(baseName(target));
  if (wordsOfName(stem).length < 2 || !/^\w+$/.test(stem)) return [];
  const pattern = new RegExp(`(?<![\\w/-])${stem}(?![\\w/-]|\\.\\w{1,4}\\b(?!\\())`);
  return lines.flatMap((text, at) => (pattern.test(text) ? [line + at] : []));
}

function mentionsIn(
  file: BankFile,
  target: string,
  home: string,
  tree: FileTree,
  citing: Statement[],
): SectionMention[] {
  const near = (file.document ? pathsWrittenIn(file.document, file.path) : [])
    .map((path) => ({ mentionLine: path.line, distance: distanceOf(path, target, home, tree) }))
    .concat(
      citing.flatMap(({ page, line }) =>
        page.path === file.path ? [{ mentionLine: line, distance: 0 }] : [],
      ),
    )
    .filter(({ distance }) => distance < Infinity);
  return passagesOf(file).flatMap((passage) => {
    const { line, lines } = passage;
    const [closest] = [
      ...near.filter(({ mentionLine }) => line <= mentionLine && mentionLine < line + lines.length),
      ...linesNaming(target, passage).map((mentionLine) => ({ mentionLine, distance: NAME_ALONE })),
    ].sort((a, b) => a.distance - b.distance);
    return closest ? [{ file: file.path, line, headings: headingPathOf(passage), ...closest }] : [];
  });
}

/** The sections outside the archive that name a project path or a folder above it, or whose verdicts cite it, the closest first. */
export function sectionsMentioning(
  bank: Bank,
  path: string,
  tree: FileTree,
  assessments: Assessment[] = [],
): SectionMention[] {
  const citing = assessments.filter((each) => cites(each, path)).map(({ statement }) => statement);
  return bank.files
    .filter((file) => path !== '' && !isArchived(bank, file))
    .flatMap((file) => mentionsIn(file, path, bank.home, tree, citing))
    .sort((a, b) => a.distance - b.distance);
}
