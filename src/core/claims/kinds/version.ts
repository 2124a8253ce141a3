import { wordSet } from '../../base/grouping';
import { message } from '../../base/message';
import { folderOf } from '../../base/paths';
import type { Range } from '../../base/range';
import { isIncidental } from '../../project/fileKinds';
import type { VersionRange } from '../../project/manifests/manifest';
import { isManifest } from '../../project/manifests/readers';
import { compareVersions } from '../../project/manifests/versions';
import { isOrdinarySpelling, technologiesNamed } from '../../project/technologies/catalogue';
import { UNKNOWN, type ClaimKind } from '../claim';
import {
  declarationsOf,
  describeDeclarations,
  isDirect,
  type Declaration,
  type Declarations,
} from '../evidence/declarations';
import type { ClaimedVersion, DependencyClaim } from '../reading/dependencyWords';
import { isUnder } from '../reading/headings';
import { follows } from '../reading/wording';
import { namesIn } from './dependency';

export type VersionClaim = DependencyClaim & { version: ClaimedVersion };

/** Standards with numbers of their own, and with packages of the same name. */
const STANDARDS = wordSet('uuid oauth http tls ssl openapi swagger jsonrpc mqtt amqp ip sha webgl opengl');

/** Whether the number after a name is that thing's version. */
function speaksOfVersion(claim: DependencyClaim): claim is VersionClaim {
  const { name, version, technologies, place } = claim;
  if (!version || (STANDARDS.has(name.toLowerCase()) && version.numbers.length < 3)) return false;
  const isDoubtful =
    technologies.length === 0 || technologies.some((technology) => isOrdinarySpelling(technology, name));
  return (
    !isDoubtful ||
    (place !== 'passing' &&
      (version.numbers.length > 1 || /^[A-Z]/.test(name) || /[-/]/.test(name) || place === 'manifest'))
  );
}

/** The numbers that tell one release line from the next: the major, and the minor too for 0.x, Go and Python. */
export function releaseLineOf({ name, version: { numbers } }: VersionClaim): number[] {
  const [technology] = technologiesNamed(name);
  // Java 1.8 is Java 8.
  if (technology?.name === 'Java' && numbers[0] === 1) return numbers.slice(1, 2);
  const digits = numbers[0] === 0 ? 2 : (technology?.versionDigits ?? 1);
  return numbers.slice(0, digits);
}

/** A floor holds as long as the project reaches it. */
function allows({ lowest, below }: VersionRange, line: number[], floor: boolean): boolean {
  const reaches = !below || compareVersions(below, line) > 0;
  return reaches && (floor || compareVersions(lowest.slice(0, line.length), line) <= 0);
}

/** A minimum or a fallback is not the version in use. Its sentence, its heading or its table's header may say so. */
const isFloor = (claim: VersionClaim): boolean =>
  claim.version.floor || follows(claim, 'orLater') || isUnder(claim.block, 'orLater');

export function rangeOfDigits({ block, version: { offset, digits } }: VersionClaim): Range {
  const start = block.range.start + offset;
  return { start, end: start + digits.length };
}

/** The evidence to show is the declaration nearest the heart of the project. */
function remoteness({ manifest: { path }, dependency: { scope } }: Declaration): number {
  return (scope === 'indirect' ? 200 : 0) + (isIncidental(path) ? 100 : 0) + path.split('/').length;
}

/** A dependency or runtime is at this version. The evidence is its declarations, and the version of the nearest. */
export const versionKind: ClaimKind<
  VersionClaim,
  { declared: Declaration[]; actual: VersionRange },
  { all: Declarations; hidesManifests: boolean }
> = {
  rule: 'stale-version',
  extract: (block) => namesIn(block).filter(speaksOfVersion),

  async gather({ project, tree }) {
    return { all: await declarationsOf(project), hidesManifests: tree.listing.absentFiles.some(isManifest) };
  },

  async verify(claim, { project, all, hidesManifests }, { home }) {
    // The right version may be in what a sparse checkout leaves out.
    if (hidesManifests && !all.givingVersion(claim).some(({ manifest }) => folderOf(manifest.path) === home))
      return UNKNOWN;
    const inOwn = (await declarationsOf(project, home)).givingVersion(claim);
    const declared = (inOwn.length > 0 ? inOwn : all.givingVersion(claim)).filter(
      ({ dependency }) => dependency.version,
    );
    const [nearest] = declared.toSorted((a, b) => remoteness(a) - remoteness(b));
    const actual = nearest?.dependency.version;
    if (!nearest || !actual) return UNKNOWN;
    const { name, version } = claim;
    const evidence = { declared: declared.some(isDirect) ? declared.filter(isDirect) : declared, actual };
    const line = releaseLineOf(claim);
    if (
      evidence.declared.some(
        ({ dependency }) => dependency.version && allows(dependency.version, line, isFloor(claim)),
      )
    )
      return { status: 'holds', evidence };
    if (declared.every(({ dependency }) => dependency.isFallback)) return UNKNOWN;
    const { manifest, dependency } = nearest;
    const why = message(
      '{0} is not at {1}: {2} has {3} {4}.',
      name,
      version.digits,
      manifest.path,
      dependency.name,
      actual.text,
    );
    // One upgrade moves many packages.
    const cause = message('{0} has other versions.', manifest.path);
    // A version that is still ahead may be a plan.
    return {
      status: 'contradicted',
      evidence,
      why,
      cause,
      wasThere: compareVersions(line, actual.lowest) < 0,
    };
  },

  describe: (_, { evidence }, { project }) => describeDeclarations(project, evidence?.declared ?? []),

  markOf(claim) {
    const digits = rangeOfDigits(claim);
    return claim.block.kind === 'row' || claim.place === 'manifest'
      ? digits
      : { ...digits, start: claim.range.start };
  },
};
