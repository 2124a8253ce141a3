import { message } from '../../base/message';
import type { ClaimKind } from '../../claims/claim';
import { isOwnPackage } from '../../claims/evidence/manifests';
import { servesAlike } from '../../claims/evidence/purposes';
import type { DoubtOf } from '../../claims/judge/reason';
import { anchorKind } from '../../claims/kinds/anchor';
import { citedLinesKind } from '../../claims/kinds/citedLines';
import { commandKind } from '../../claims/kinds/command';
import { packageManagerKind } from '../../claims/kinds/packageManager';
import { pathKind } from '../../claims/kinds/path';
import { placedSymbolKind } from '../../claims/kinds/placedSymbol';
import { routeKind } from '../../claims/kinds/route';
import { rangeOfDigits, releaseLineOf, versionKind } from '../../claims/kinds/version';
import { isInText } from '../../claims/reading/pathWords';
import type { Fix } from '../finding';
import { changeManager } from './changeManager';
import { changePath } from './changePath';
import { changeFile, changeLines } from './placeFixes';
import { removeLine } from './removeLine';

type Stale<Kind> = Omit<DoubtOf<Kind>, 'onPage' | 'at'>;

function pathFixes({ page, claim, evidence }: Stale<typeof pathKind>): Fix[] {
  const removal = (): Fix[] => removeLine(page, claim);
  if ('actual' in evidence) {
    const { kind, path, actual } = evidence;
    const besideActual = actual
      .split('/')
      .slice(0, -claim.path.split('/').length)
      .concat(claim.path)
      .join('/');
    const from = kind !== 'elsewhere' && isInText(claim) ? besideActual : path;
    if (kind === 'case') return changePath(page, claim, from, actual, 'certain');
    return [...removal(), ...changePath(page, claim, from, actual, 'guess')];
  }
  if (evidence.kind !== 'gone') return removal();
  const { paths, removals = [] } = evidence;
  const { path, successor } = removals[0] ?? {};
  if (path === undefined || !successor) return removal();
  const isSole =
    paths.length === removals.length &&
    removals.every((other) => !other.hasRival && other.successor === successor);
  const certainty = !isSole ? 'guess' : removals.every(({ certain }) => certain) ? 'certain' : 'likely';
  // Of a line about a file that lives on, only the name is false.
  return [
    ...(servesAlike(path, successor) ? [] : removal()),
    ...changePath(page, claim, path, successor, certainty),
  ];
}

/** Offers the scripts whose names have a part in common with the dead one. */
function commandFixes({ page, claim, evidence, facts: { manifests } }: Stale<typeof commandKind>): Fix[] {
  const parts = claim.script.split(/[:_-]/);
  const names = (
    claim.scope === undefined ? manifests.filter((manifest) => isOwnPackage(page, manifest)) : evidence
  ).flatMap(({ scripts }) => scripts.filter(({ runner }) => runner === claim.runner).map(({ name }) => name));
  const near = [...new Set(names)].filter(
    (name) => /^[\w:-]+$/.test(name) && name.split(/[:_-]/).some((part) => parts.includes(part)),
  );
  const { end } = claim.range;
  const guesses = near.slice(0, 3).map((name) => ({
    title: message('Change {0} → {1} (a guess)', claim.script, name),
    safe: false,
    isGuess: true,
    edits: [{ start: end - claim.script.length, end, text: claim.call === 'npm' ? `run ${name}` : name }],
  }));
  return [...removeLine(page, claim), ...guesses];
}

/** Never safe: the words around it may describe the old version. */
function versionFixes({ page, claim, evidence: { actual } }: Stale<typeof versionKind>): Fix[] {
  const length = Math.max(
    releaseLineOf(claim).length,
    claim.version.numbers.length,
    actual.lowest[0] === 0 ? 2 : 1,
  );
  const text = actual.lowest.slice(0, length).join('.');
  const range = rangeOfDigits(claim);
  const old = page.document.text.slice(range.start, range.end);
  return [{ title: message('Change {0} → {1}', old, text), safe: false, edits: [{ ...range, text }] }];
}

const lineFixes = ({ claim, evidence: { line } }: Stale<typeof citedLinesKind>): Fix[] =>
  line === undefined ? [] : changeLines(claim, line);

const placeFixes = ({ page, claim, evidence: { file, home } }: Stale<typeof placedSymbolKind>): Fix[] =>
  home ? changeFile(page, claim, file, home.path) : [];

const managerFixes = ({ claim, evidence }: Stale<typeof packageManagerKind>): Fix[] =>
  changeManager(claim, evidence.successor, evidence.scripts);

/** Each is given the findings of its own kind. */
const FIXES = new Map<ClaimKind, (stale: never) => Fix[]>([
  [pathKind, pathFixes],
  [anchorKind, () => []],
  [routeKind, () => []],
  [citedLinesKind, lineFixes],
  [commandKind, commandFixes],
  [packageManagerKind, managerFixes],
  [placedSymbolKind, placeFixes],
  [versionKind, versionFixes],
]);

/** A kind that has no fixes of its own is offered the removal of its line. */
export function fixesFor(kind: ClaimKind, stale: Stale<ClaimKind>): Fix[] {
  return FIXES.get(kind)?.(stale as never) ?? removeLine(stale.page, stale.claim);
}
