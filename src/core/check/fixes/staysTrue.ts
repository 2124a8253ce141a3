// Git shows where a file's content went. Whether a line about the old name is true of the new one is another question.
import { extensionOf } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { familyOf } from '../../claims/evidence/lookalikes';
import { standsForMany } from '../../claims/judge/pathSigns';
import { pathsOf } from '../../claims/reading/paths';
import { isDated, isUnder } from '../../claims/reading/headings';
import { isInText, type PathClaim } from '../../claims/reading/pathWords';
import { follows, linesOf, surroundingsOf, wordsOf } from '../../claims/reading/wording';
import { hasCue } from '../../language/cues';
import type { Block } from '../../markdown/document';

const linesIn = rememberingFor((block: Block) => linesOf(block));

const holds = (folder: string, path: string): boolean => `/${path}`.includes(`/${folder}/`);

/** "`src/` has `a.ts`", or a list under "In `src/`:", is false once the file has left that folder. */
function namesFolderLeft({ block, range }: PathClaim, from: string, to: string): boolean {
  const around = [block, block.parent].flatMap((each) => (each && each.kind !== 'code' ? pathsOf(each) : []));
  // A folder that has moved itself gets its own fix.
  const hasMovedWhole = (folder: string): boolean =>
    to.endsWith(from.slice(`/${from}`.indexOf(`/${folder}/`) + folder.length));
  return around.some(
    ({ path, range: { start } }) =>
      start !== range.start && holds(path, from) && !holds(path, to) && !hasMovedWhole(path),
  );
}

/** A wrong name may be there on purpose: as a warning, or in an error that the line quotes. */
function mayBeMeant(claim: PathClaim, from: string, to: string): boolean {
  const [{ block }, { sentence }] = [claim, surroundingsOf(claim)];
  if (!isInText(claim)) return false;
  if (hasCue('mistake', sentence) || isUnder(block, 'mistake')) return true;
  if (from.toLowerCase() !== to.toLowerCase()) return false;
  const words = block.kind === 'code' ? sentence : wordsOf(block);
  const isContrasted = block.kind !== 'code' && block.text.includes(to.slice(-claim.path.length));
  return isContrasted || hasCue('spelling', words) || isUnder(block, 'spelling');
}

/** After `cd` a path starts elsewhere, `node` runs no `.ts`, and a script is run by a path with a slash in it. */
function stillRuns({ block, range, source }: PathClaim, from: string, to: string, text: string): boolean {
  if (source !== 'command' && source !== 'argument') return true;
  const at = range.start - block.range.start;
  const isProgram = /(?:^|[\r\n`;&|$]|sudo) *$/.test(block.text.slice(Math.max(0, at - 10), at));
  const losesSlash = /[\\/]/.test(block.text.slice(at, range.end - block.range.start)) && !/[\\/]/.test(text);
  const isSameFormat = extensionOf(from) === extensionOf(to) || familyOf('yml').includes(extensionOf(to));
  return isSameFormat && !/\bcd\s/.test(block.text) && !(isProgram && losesSlash);
}

/** A line that has both names, as a command that copies one to the other does, is about their difference. */
function namesBoth({ block, range }: PathClaim, to: string): boolean {
  const line = linesIn(block).findLast(({ start }) => start <= range.start)?.text ?? '';
  return line.split(/[\s`"']+(?:\.\/)?/).includes(to);
}

const FORMAT_NAME = /\b(?:(?:java|type)script|commonjs|esm|[jt]sx?|s?css|sass|java|kotlin|markdown)\b/i;

/** "Written in plain JavaScript" is false of a `.ts` file. */
function namesFormatLeft(claim: PathClaim, from: string, to: string): boolean {
  return extensionOf(from) !== extensionOf(to) && FORMAT_NAME.test(surroundingsOf(claim).sentence);
}

const placeInTree = ({ above }: PathClaim, path: string): string => `${above} ${path}`;

const placesIn = rememberingFor(
  (block: Block) => new Set(pathsOf(block).map((entry) => placeInTree(entry, entry.path))),
);

/** A tree that has the new name already would have it twice. */
function isDrawnTwice({ block, range, source }: PathClaim, text: string): boolean {
  const own = source === 'tree' && pathsOf(block).find((entry) => entry.range.start === range.start);
  return !!own && placesIn(block).has(placeInTree(own, text.replace(/^\.?\/|\/$/g, '')));
}

/** Whether the line says the same of the project with `text`, which spells `to`, in the place of the claim. */
export function staysTrue(claim: PathClaim, from: string, to: string, text: string): boolean {
  const isPointer = claim.source === 'link';
  return (
    !standsForMany(claim) &&
    !(isInText(claim) && follows(claim, 'otherProject')) &&
    (isPointer || !isDated(claim)) &&
    !mayBeMeant(claim, from, to) &&
    !namesFolderLeft(claim, from, to) &&
    (isPointer || !namesBoth(claim, to)) &&
    !namesFormatLeft(claim, from, to) &&
    !isDrawnTwice(claim, text) &&
    stillRuns(claim, from, to, text)
  );
}
