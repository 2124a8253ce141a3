import { wordSet } from '../../base/grouping';
import { rememberingFor } from '../../base/remembering';
import { hasCue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { bringersOf } from '../../project/technologies/catalogue';
import type { Technology } from '../../project/technologies/technology';
import { dependencyKind } from '../kinds/dependency';
import { namesDependency, type DependencyClaim } from '../reading/dependencyWords';
import { isUnder } from '../reading/headings';
import { around, type DoubtOf, type Judgement } from './reason';

type DependencyDoubt = DoubtOf<typeof dependencyKind>;

// These are asked again for every neighbour.
const isComparable = rememberingFor(namesDependency);

const isA = (wanted: Technology['kind'], { technologies }: DependencyClaim): boolean =>
  technologies.some(({ kind }) => kind === wanted);

/** Any of these will do for the same project. */
const INSTALLERS = wordSet('npm yarn pnpm bun pip pipenv poetry uv conda maven gradle');

/** "Jest or Vitest", and "npm/yarn" or "MySQL/SQLite" where one of them is real. "Black/isort" means both. */
export function isChoice(doubt: DependencyDoubt): boolean {
  const { joinedBy, place, block } = doubt.claim;
  if (doubt.wasThere) return joinedBy === 'or' && place === 'passing';
  const isReal = ({ claim }: Judgement<DependencyClaim>): boolean =>
    claim.block === block && doubt.facts.usage.hasTrace(claim);
  const isExchangeable = isA('service', doubt.claim) || INSTALLERS.has(doubt.claim.name.toLowerCase());
  return joinedBy === 'or' || (joinedBy === 'slash' && isExchangeable && around(doubt).some(isReal));
}

/** The other entries of its list. */
const listAround = rememberingFor((doubt: DependencyDoubt): DependencyClaim[] => {
  const { place, block } = doubt.claim;
  const isInList = (other: Block): boolean =>
    place === 'manifest' ? other === block : other.parent === block.parent;
  const near = around(doubt).map(({ claim }) => claim);
  return near.filter((other) => other !== doubt.claim && other.place !== 'passing' && isInList(other.block));
});

/** An exact version, or a list that is mostly real, shows that a name outside the catalogue means a package. */
export function isSurelyPackage(doubt: DependencyDoubt): boolean {
  const { version, ecosystems } = doubt.claim;
  const isPinned =
    (version?.numbers.length ?? 0) > 2 &&
    (ecosystems?.some((ecosystem) => doubt.facts.usage.hasCodeFor(ecosystem)) ?? true);
  const comparable = listAround(doubt).filter(isComparable);
  const real = comparable.filter(doubt.facts.usage.hasTrace).length;
  return isPinned || (real >= 2 && real * 2 >= comparable.length);
}

/** A list with a framework of a language that is not here describes another repository. */
export function isInForeignStack(doubt: DependencyDoubt): boolean {
  const [others, { usage }] = [listAround(doubt), doubt.facts];
  const isForeign = (technology: Technology): boolean =>
    technology.kind === 'framework' && !usage.couldDeclare(technology);
  const hasForeign = others.some(({ technologies }) => technologies.some(isForeign));
  return hasForeign && !others.filter(isComparable).some(usage.hasTrace);
}

const saidToBeUsed = rememberingFor(
  (onPage: Judgement<DependencyClaim>[]) =>
    new Set(onPage.flatMap(({ claim }) => (claim.excuses.length === 0 ? claim.technologies : []))),
);

export const isBroughtAlong = ({ claim, onPage }: DependencyDoubt): boolean =>
  claim.technologies.flatMap(bringersOf).some((bringer) => saidToBeUsed(onPage).has(bringer));

/** Code needs a driver for a database or an API, but none for the place where it runs. */
export const isHosting = ({ claim }: DependencyDoubt): boolean =>
  isA('service', claim) && (isUnder(claim.block, 'hosting') || hasCue('hosting', claim.block.text));

const couldBeDeclared = ({ claim, facts }: DependencyDoubt): boolean =>
  claim.technologies.some((technology) => facts.usage.couldDeclare(technology));

export const isServiceWithoutClient = (doubt: DependencyDoubt): boolean =>
  isA('service', doubt.claim) && !couldBeDeclared(doubt);

/** No manifest of this project's languages could list it, and no file would give it away. */
export const wouldLeaveNoTrace = (doubt: DependencyDoubt): boolean =>
  !isA('service', doubt.claim) &&
  !couldBeDeclared(doubt) &&
  !doubt.claim.technologies.some(({ kind, markers }) => kind !== 'framework' && markers.length > 0);

/** With no manifest, a list of packages is what to install, also for the sake of other packages. */
export const isToBeInstalled = (doubt: DependencyDoubt): boolean =>
  !doubt.facts.usage.declaresAnything() && !isA('framework', doubt.claim);

/** A page on design also names what it compares with. */
export const isOutsideStack = (doubt: DependencyDoubt): boolean =>
  doubt.page.role !== 'tech' &&
  !isUnder(doubt.claim.block, 'stackHeading') &&
  !isServiceWithoutClient(doubt) &&
  !isToBeInstalled(doubt);
