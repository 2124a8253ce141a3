import { describesCode } from '../../bank/roles';
import { message } from '../../base/message';
import { folderOf } from '../../base/paths';
import type { ClaimedVersion, DependencyMention } from '../../claims/claim';
import { isCurrent } from '../../claims/claims';
import { isIncidental } from '../../project/fileKinds';
import { isManifest } from '../../project/manifests/readers';
import type { Page, Problem, Rule } from '../rule';
import { declarationsOf, type Declaration } from './dependencies/declarations';
import { allows, releaseLineOf, speaksOfVersion } from './dependencies/releaseLines';

/** A bare number this far from the real one counts something else. */
const PLAUSIBLE_DISTANCE = 8;

/** The evidence to show is the declaration nearest the heart of the project. */
function remoteness({ manifest: { path }, dependency: { scope } }: Declaration): number {
  return (scope === 'indirect' ? 200 : 0) + (isIncidental(path) ? 100 : 0) + path.split('/').length;
}

function problemOf(
  page: Page,
  claim: DependencyMention,
  version: ClaimedVersion,
  declarations: Declaration[],
): Problem[] {
  const declared = declarations.filter(({ dependency }) => dependency.version);
  const direct = declared.filter(({ dependency }) => dependency.scope !== 'indirect');
  const ranges = (direct.length > 0 ? direct : declared).map(({ dependency }) => dependency.version);
  const line = releaseLineOf(claim, version);
  if (ranges.some((range) => range && allows(range, line, version.floor))) return [];
  const [shown] = declared.toSorted((a, b) => remoteness(a) - remoteness(b));
  const actual = shown?.dependency.version;
  if (!shown || !actual) return [];
  if (
    version.numbers.length === 1 &&
    Math.abs((line[0] ?? 0) - (actual.lowest[0] ?? 0)) > PLAUSIBLE_DISTANCE &&
    claim.name !== 'Java'
  )
    return [];

  const written = page.document.text.slice(version.range.start, version.range.end);
  const text = actual.lowest
    .slice(0, Math.max(line.length, version.numbers.length, actual.lowest[0] === 0 ? 2 : 1))
    .join('.');
  return [
    {
      file: page,
      range:
        claim.block.kind === 'row' || claim.place === 'manifest'
          ? version.range
          : { start: claim.range.start, end: version.range.end },
      level: describesCode(page.role) || claim.place !== 'passing' ? 'warning' : 'likely',
      message: message(
        '{0} is not at {1}: {2} has {3} {4}.',
        claim.name,
        written,
        shown.manifest.path,
        shown.dependency.name,
        actual.text,
      ),
      // Never safe: the words around it may describe the old version.
      fixes: [{ title: message('Change to {0}', text), safe: false, edits: [{ ...version.range, text }] }],
    },
  ];
}

export const staleVersion: Rule = {
  name: 'stale-version',
  readsWording: true,
  async check({ project, bank, pages }) {
    const [all, own] = await Promise.all([declarationsOf(project), declarationsOf(project, bank.home)]);
    // The right version may be in what a sparse checkout leaves out.
    const hidden = (await project.tree()).listing.absentFiles.filter(isManifest);
    return pages.flatMap((page) =>
      page.claims.dependencies.filter(speaksOfVersion).flatMap((claim) => {
        if (!claim.version || !isCurrent(claim, page.role)) return [];
        if (
          hidden.length > 0 &&
          !all.givingVersion(claim).some(({ manifest }) => folderOf(manifest.path) === bank.home)
        )
          return [];
        const inOwn = own.givingVersion(claim);
        return problemOf(page, claim, claim.version, inOwn.length > 0 ? inOwn : all.givingVersion(claim));
      }),
    );
  },
};
