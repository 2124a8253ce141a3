import { message } from '../../base/message';
import { baseName } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import { withoutComments } from '../../project/comments';
import { isIncidental, isSourceFile } from '../../project/fileKinds';
import { grep } from '../../project/grep';
import { headOf } from '../../project/head';
import { takesAway, type Commit } from '../../project/history';
import type { Project } from '../../project/project';
import { definingLine, occursIn } from '../../project/sourceSearch';
import { UNKNOWN, type Claim, type ClaimKind, type Destination, type Verdict } from '../claim';
import { removedFrom } from '../evidence/removedFrom';
import { codeOf, onlyFileNamed, rowsOf } from '../evidence/fileTexts';
import type { PathClaim } from '../reading/pathWords';
import { symbolJoinedTo, symbolsByFile, type Named } from '../reading/places';
import { pathsOf } from '../reading/paths';
import { symbolsOf } from './symbol';

export interface PlacedSymbolClaim extends Claim {
  name: string;
  /** The file's name as it is written. */
  path: string;
  /** As in `cart.py::add`, which can mean nothing else. */
  isJoined: boolean;
}

interface PlacedSymbolEvidence {
  file: string;
  /** Where it is defined instead, if that is one place. */
  home?: Destination;
}

const NO_FILES = new Map<PathClaim, Named[]>();

/** The files that a block names outside code blocks, each with the symbols that are said to be in it. */
export const filesWithSymbols = rememberingFor((block: Block): Map<PathClaim, Named[]> => {
  const files = block.kind === 'code' ? [] : pathsOf(block).filter(({ shape }) => shape === 'file');
  return files.length > 0 ? symbolsByFile(files, symbolsOf(block)) : NO_FILES;
});

const VERSIONS_READ = 12;
const HOLDERS_READ = 40;

/** Such a file offers names that it does not spell out. */
const PASSES_ON = /^\s*(?:export \*|from \S+ import \*|pub use .*\*|part )/m;

const has = (code: string, name: string): boolean =>
  code.includes(name) && occursIn(withoutComments(code), name, 'symbol');
const folded = (text: string): string => text.toLowerCase().replace(/[_-]/g, '');

interface Version {
  blob: string;
  changedBy?: Commit;
  /** The blob that the commit left. */
  after?: string;
}

/** A file's latest versions, each with the commit that replaced it. The first is HEAD's, and has none. */
async function versionsOf(project: Project, file: string): Promise<Version[]> {
  const [history, head] = await Promise.all([project.history(), headOf(project)]);
  const touches = history?.touches(file).slice(0, VERSIONS_READ) ?? [];
  const replaced = touches.flatMap(({ commit, change }) => {
    const after = takesAway(change, file) ? undefined : change.newBlob;
    return change.status === 'added' ? [] : { blob: change.oldBlob, changedBy: commit, after };
  });
  const blob = head.blobs.get(file);
  return blob ? [{ blob }, ...replaced] : replaced;
}

const blobsOf = (versions: Version[]): string[] =>
  versions.flatMap(({ blob, after = blob }) => [blob, after]);

async function definitionsAmong(project: Project, paths: string[], name: string): Promise<Destination[]> {
  const places: Destination[] = [];
  for (const path of paths
    .filter((each) => isSourceFile(each) && !isIncidental(each))
    .slice(0, HOLDERS_READ)) {
    const line = definingLine(rowsOf((await codeOf(project, path)) ?? ''), name);
    if (line) places.push({ path, line });
  }
  return places;
}

/** A symbol is in the file that the page gives for it. Whether that file is there is the path's claim. */
export const placedSymbolKind: ClaimKind<PlacedSymbolClaim, PlacedSymbolEvidence> = {
  rule: 'stale-symbol',

  extract: (block) =>
    [...filesWithSymbols(block)].flatMap(([file, symbols]) =>
      (isSourceFile(file.path) ? symbols : []).map(({ name, range }) => ({
        name,
        path: file.path,
        isJoined: symbolJoinedTo(file) !== undefined,
        block,
        range,
      })),
    ),

  // Git reads the earlier versions of all doubted files in one call.
  async gather({ project, tree }, claims) {
    const blobs: string[] = [];
    for (const { name, path } of claims) {
      const file = onlyFileNamed(path, tree);
      if (file === undefined || has((await codeOf(project, file)) ?? name, name)) continue;
      blobs.push(...blobsOf(await versionsOf(project, file)));
    }
    await project.blobs(blobs);
  },

  async verify({ name, path }, { project, tree }) {
    const file = onlyFileNamed(path, tree);
    const code = file && (await codeOf(project, file));
    if (file === undefined || code === undefined) return UNKNOWN;
    const evidence = { file };
    // A component may bear only its file's name.
    if (has(code, name) || folded(baseName(file)).startsWith(`${folded(name)}.`))
      return { status: 'holds', evidence };
    if (PASSES_ON.test(code)) return UNKNOWN;
    const versions = await versionsOf(project, file);
    const texts = await project.blobs(blobsOf(versions));
    const holds = (blob = ''): boolean => has(texts.get(blob) ?? '', name);
    // A later commit on another branch can still have had it.
    const last = versions.find(({ blob, after }) => holds(blob) && !holds(after));
    // Where no commit removed it, a merge did.
    const why = removedFrom(name, file, last ?? { isByMerge: true });
    if (last || blobsOf(versions).some(holds))
      return { status: 'contradicted', evidence, why, wasThere: true };
    if (folded(code).includes(folded(name))) return UNKNOWN;
    return { status: 'contradicted', evidence, why: message('{0} is not in {1}.', name, file) };
  },

  async confirm(contradicted, { project }) {
    const holders = await grep(project, [...new Set(contradicted.map(({ claim }) => claim.name))], 'symbol');
    const verdicts: Verdict<PlacedSymbolEvidence>[] = [];
    for (const { claim, verdict } of contradicted) {
      const [home, rival] = await definitionsAmong(
        project,
        [...(holders?.get(claim.name) ?? [])],
        claim.name,
      );
      if (home && !rival) {
        const why = message('{0} It is defined in {1}.', verdict.why, home.path);
        verdicts.push({ ...verdict, why, evidence: { ...verdict.evidence, home } });
      } else verdicts.push(home || verdict.wasThere || claim.isJoined ? verdict : UNKNOWN);
    }
    return verdicts;
  },

  describe: ({ name }, { evidence }) =>
    evidence?.home
      ? [
          {
            text: message(
              '{0} is defined in {1}, line {2}.',
              name,
              evidence.home.path,
              evidence.home.line ?? 1,
            ),
            at: evidence.home,
          },
        ]
      : [],
};
