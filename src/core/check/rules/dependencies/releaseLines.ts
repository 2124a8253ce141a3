import { wordSet } from '../../../base/grouping';
import type { ClaimedVersion, DependencyMention } from '../../../claims/claim';
import type { VersionRange } from '../../../project/manifests/manifest';
import { compareVersions } from '../../../project/manifests/versions';
import { isOrdinarySpelling, technologiesNamed } from '../../../project/technologies/catalogue';

/** Standards with numbers of their own, and with packages of the same name. */
const STANDARDS = wordSet('uuid oauth http tls ssl openapi swagger jsonrpc mqtt amqp ip sha webgl opengl');

/** Whether the number after a name is that thing's version. */
export function speaksOfVersion({ name, version, technologies, place }: DependencyMention): boolean {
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
export function releaseLineOf({ name }: DependencyMention, { numbers }: ClaimedVersion): number[] {
  const [technology] = technologiesNamed(name);
  // Java 1.8 is Java 8.
  if (technology?.name === 'Java' && numbers[0] === 1) return numbers.slice(1, 2);
  const digits = numbers[0] === 0 ? 2 : (technology?.versionDigits ?? 1);
  return numbers.slice(0, digits);
}

/** A floor holds as long as the project reaches it. */
export function allows({ lowest, below }: VersionRange, line: number[], floor: boolean): boolean {
  const reaches = !below || compareVersions(below, line) > 0;
  return reaches && (floor || compareVersions(lowest.slice(0, line.length), line) <= 0);
}
