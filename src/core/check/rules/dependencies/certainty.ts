import { describesCode } from '../../../bank/roles';
import { indexBy } from '../../../base/grouping';
import { rememberingFor } from '../../../base/remembering';
import type { DependencyMention } from '../../../claims/claim';
import { isCurrent } from '../../../claims/claims';
import { isUnder } from '../../../claims/stance';
import { surroundingsOf } from '../../../claims/wording';
import { hasCue } from '../../../language/cues';
import type { Block } from '../../../markdown/document';
import {
  bringersOf,
  isOrdinarySpelling,
  technologiesNamed,
  type Technology,
} from '../../../project/technologies/catalogue';
import type { Page, Problem } from '../../rule';
import { around } from '../neighbourhood';
import type { Usage } from './usage';

/** `react-dropzone` and `@scope/name`, but not "file-based" or "react-like". */
function isOfKnownFamily(name: string): boolean {
  const [, family = ''] = /^(\w+)-(?!based|like|style|specific|compatible|first|only)/.exec(name) ?? [];
  return name.startsWith('@') || technologiesNamed(family).some(({ kind }) => kind !== 'service');
}

/** `left-pad`, `@scope/name` and `AcmeKit 1.2` are written as no plain word is; so is a list entry in lower case. */
function looksLikePackage({ name, place, isCode, version }: DependencyMention): boolean {
  if (/^[@a-z][a-z\d./_-]+$/.test(name))
    return place === 'subject' || isCode === true || isOfKnownFamily(name);
  return (
    /^[A-Z]\w*[a-z][A-Z.]/.test(name) &&
    ((isCode === true && name.includes('.')) || (version?.numbers.length ?? 0) > 1)
  );
}

/** Whether the words can only mean a dependency. */
function namesDependency(claim: DependencyMention): boolean {
  const { technologies, place, name, block } = claim;
  if (place === 'manifest') return true;
  if (technologies.some(({ kind }) => kind === 'language' || kind === 'runtime') || name.length < 3)
    return false;
  const isInStack = (): boolean => place !== 'passing' && isUnder(block, 'stackHeading');
  if (technologies.length === 0) return looksLikePackage(claim) && isInStack();
  if (!technologies.some((technology) => isOrdinarySpelling(technology, name))) return true;
  return (
    isInStack() && !isLabel(claim) && (claim.isCode === true || /^[A-Z]/.test(name) || place === 'subject')
  );
}

/** In "Motion: GSAP" the first word is a label; in "Express: web server" it is a name. */
function isLabel({ block, range }: DependencyMention): boolean {
  const [, value] =
    /^[*_\s]*[:：][*_`\s]*([\w.@/-]+)/.exec(block.text.slice(range.end - block.range.start)) ?? [];
  return value !== undefined && (technologiesNamed(value).length > 0 || /[A-Z].*[A-Z]|\d/.test(value));
}

/** Too weak to say that something never came, but enough to recognise a package that was removed. */
export function mayNameDependency(claim: DependencyMention): boolean {
  const { technologies, name, place, isCode, block } = claim;
  if (namesDependency(claim)) return true;
  if (technologies.length > 0 || name.length < 4) return false;
  return (
    isCode === true ||
    isOfKnownFamily(name) ||
    (place === 'subject' && !isLabel(claim) && isUnder(block, 'stackHeading'))
  );
}

/** "Also supports Yarn" and "Prerequisites: Docker" say nothing of what the project is made of. */
export function isOutside(claim: DependencyMention): boolean {
  return isUnder(claim.block, 'outsideHeading') || hasCue('outsideHeading', surroundingsOf(claim).before);
}

// These are asked again for every neighbour.
const isComparable = rememberingFor(namesDependency);

const speaksOfHosting = rememberingFor(
  (block: Block) => isUnder(block, 'hosting') || hasCue('hosting', block.text),
);

const claimsByTechnology = rememberingFor(({ claims }: Page) =>
  indexBy(claims.dependencies, ({ technologies }) => technologies.map(({ name }) => name)),
);

function isSaidToBeUsed(technology: Technology, page: Page): boolean {
  const claims = claimsByTechnology(page).get(technology.name) ?? [];
  return claims.some((claim) => claim.technologies.includes(technology) && isCurrent(claim, page.role));
}

/** How sure it is that the page is wrong about something that the project has never declared and does not use. */
export function certaintyOfNeverUsed(
  claim: DependencyMention,
  page: Page,
  usage: Usage,
): Problem['level'] | undefined {
  const { technologies, place, block, ecosystems, version } = claim;
  const near = around(claim, page.claims.dependencies);
  const isBesideReal = near.some((other) => other.block === block && usage.hasTrace(other));
  const isChoice = claim.joinedBy === 'or' || (claim.joinedBy === 'slash' && isBesideReal);
  if (
    !describesCode(page.role) ||
    !namesDependency(claim) ||
    place === 'passing' ||
    isChoice ||
    isOutside(claim)
  )
    return undefined;
  const neighbours = near.filter(
    (other) =>
      other !== claim &&
      other.place !== 'passing' &&
      (place === 'manifest' ? other.block === block : other.block.parent === block.parent),
  );
  const comparable = neighbours.filter(isComparable);
  const real = comparable.filter((other) => usage.hasTrace(other)).length;
  if (technologies.length === 0) {
    if (!usage.declaresAnything()) return undefined;
    const isPinned =
      (version?.numbers.length ?? 0) > 2 &&
      (ecosystems?.some((ecosystem) => usage.hasCodeFor(ecosystem)) ?? true);
    return isPinned || (real >= 2 && real * 2 >= comparable.length) ? 'warning' : undefined;
  }

  // A list with a framework of a language that is not here describes another repository.
  const isAboutElsewhere =
    real === 0 &&
    neighbours.some((other) =>
      other.technologies.some(
        (technology) => technology.kind === 'framework' && !usage.couldDeclare(technology),
      ),
    );
  const isBroughtAlong = technologies.flatMap(bringersOf).some((bringer) => isSaidToBeUsed(bringer, page));
  if (isAboutElsewhere || isBroughtAlong || !usage.hasAnyCode()) return undefined;

  const couldDeclare = technologies.some((technology) => usage.couldDeclare(technology));
  if (technologies.some(({ kind }) => kind === 'service')) {
    // Code needs a driver for a database or an API, but none for the place where it runs.
    if (speaksOfHosting(block)) return undefined;
    if (!couldDeclare) return 'likely';
  }
  if (!couldDeclare && !technologies.some(({ kind, markers }) => kind !== 'framework' && markers.length > 0))
    return undefined;
  // With no manifest, a list of packages is what to install, also for the sake of other packages.
  if (!usage.declaresAnything() && !technologies.some(({ kind }) => kind === 'framework')) return 'likely';
  if (page.role === 'tech' || isUnder(block, 'stackHeading')) return 'warning';
  // A page on design also names what it compares with.
  return place === 'subject' ? 'likely' : undefined;
}
