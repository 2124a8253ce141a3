import type { Role } from '../../bank/bank';
import { coverageOf } from '../../bank/coverage';
import { describesCode, isJournal } from '../../bank/roles';
import { message } from '../../base/message';
import { baseName, extensionOf, isInside } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { claimsOf } from '../../claims/claims';
import { judgeLoosePath } from '../../claims/judge/paths/loosePaths';
import { judgeTrees } from '../../claims/judge/paths/treePaths';
import type { Judged, PathClaim, PathFacts, Verdict } from '../../claims/judge/paths/verdict';
import { isGuessedCurrent } from '../../claims/stance';
import type { Document } from '../../markdown/document';
import type { PathIndex } from '../../project/pathIndex';
import type { Project } from '../../project/project';
import { formerPaths } from '../../project/removals';
import { findInSource } from '../../project/sourceSearch';
import { removeLine } from '../fixes/removeLine';
import type { Problem, Rule, Scope, TextFile } from '../rule';
import { hasAnchor } from './paths/anchors';
import { certaintyOf } from './paths/certainty';
import { explain } from './paths/explain';
import { deadRoutes } from './paths/routes';

const verdicts = rememberingFor<PathIndex, Map<string, Verdict>>(() => new Map());

/** Pages repeat their paths, and most outlive a keystroke. `former` stands for one state of the project. */
function verdictOn(claim: PathClaim, page: string, facts: PathFacts): Verdict {
  const known = verdicts(facts.former);
  const key = `${facts.home}\0${page}\0${claim.source} ${claim.shape} ${claim.rooted} ${claim.path}`;
  const verdict = known.get(key) ?? judgeLoosePath(claim, page, facts);
  known.set(key, verdict);
  return verdict;
}

function judge(claims: PathClaim[], page: string, role: Role, facts: PathFacts): Judged[] {
  // Outside a journal, a link to a plan or an example is still a pointer that the agent will follow.
  const isPointer = ({ source, stance }: PathClaim): boolean =>
    source === 'link' && stance !== 'past' && !isJournal(role);
  const loose = claims.filter(
    (claim) => claim.source !== 'tree' && (claim.stance === 'current' || isPointer(claim)),
  );
  return [
    ...loose.map((claim) => ({ claim, verdict: verdictOn(claim, page, facts) })),
    ...judgeTrees(
      claims.filter(({ source }) => source === 'tree'),
      facts,
    ).filter(({ claim }) => claim.stance === 'current' || claim.stance === 'example'),
  ];
}

/** Git lists no empty folder. */
async function isEmptyFolder({ workspace: { files } }: Project, verdict: Verdict): Promise<boolean> {
  if (
    verdict.kind === 'exists' ||
    verdict.kind === 'unknown' ||
    verdict.kind === 'gone' ||
    verdict.kind === 'case'
  )
    return false;
  return (await files.kindOf(verdict.path)) !== undefined;
}

async function documentOf(project: Project, path: string): Promise<Document | undefined> {
  const content = await project.workspace.files.read(path);
  return content.kind === 'text' ? project.parsed(path, content.text).document : undefined;
}

async function deadAnchor(project: Project, file: TextFile, { claim, verdict }: Judged): Promise<Problem[]> {
  if (verdict.kind !== 'exists' || !claim.anchor || extensionOf(verdict.path) !== 'md') return [];
  const target = verdict.path === file.path ? file.document : await documentOf(project, verdict.path);
  if (!target || hasAnchor(target, claim.anchor)) return [];
  const reason = message('{0} has no heading #{1}.', verdict.path, claim.anchor);
  return [{ file, range: claim.range, level: 'warning', message: reason }];
}

async function problemOf(
  project: Project,
  file: TextFile,
  judged: Judged,
  level: Problem['level'] | undefined,
): Promise<Problem[]> {
  if (!level || (await isEmptyFolder(project, judged.verdict))) return deadAnchor(project, file, judged);
  const explained = await explain(project, file, judged);
  if (!explained) return [];
  const { claim, below = [] } = judged;
  const related = below.map(({ range }) => ({ file, range }));
  const changes = explained.fixes.map((fix) => ({ ...fix, safe: fix.safe && level !== 'likely' }));
  // Of a line about a file that lives on, only the name is false.
  const fixes = [...(explained.livesOn ? [] : removeLine(file, claim)), ...changes];
  return [{ file, range: claim.range, level, message: explained.message, related, fixes }];
}

/** Code that names a file which the project never had gets it from a platform, or makes it. */
function nameInCodeOf({ claim, verdict }: Judged): string | undefined {
  const isBareFile = claim.shape === 'file' && !claim.path.includes('/') && claim.source !== 'tree';
  return verdict.kind === 'absent' && isBareFile ? claim.path.toLowerCase() : undefined;
}

/** A rule file is no part of the bank, but an agent that it sends to a bank file that is gone finds nothing. */
async function lostPagesIn({ project, bank, ruleFiles }: Scope, facts: PathFacts): Promise<Problem[]> {
  const isBankPage = (path: string): boolean =>
    bank.dir !== '' && isInside(bank.dir, path) && extensionOf(path) === 'md';
  // The rest of a name may be escaped or encoded.
  const openings = facts.former.files
    .filter(isBankPage)
    .map((path) => /^[a-z\d]*/i.exec(baseName(path))?.[0] ?? '');
  const problems: Problem[] = [];
  const mayNameOne = ({ text }: { text: string }): boolean =>
    openings.some((opening) => text.includes(opening));
  for (const file of ruleFiles.filter(mayNameOne)) {
    const paths = claimsOf(file.document, 'reference').paths.filter(({ block }) => mayNameOne(block));
    for (const judged of judge(paths, file.path, 'reference', facts)) {
      if (judged.verdict.kind === 'gone' && judged.verdict.paths.every(isBankPage))
        problems.push(...(await problemOf(project, file, judged, 'warning')));
    }
  }
  return problems;
}

export const stalePath: Rule = {
  name: 'stale-path',
  readsWording: true,
  async check(scope) {
    const { project, bank, pages } = scope;
    const [tree, former, { whole, started }] = await Promise.all([
      project.tree(),
      formerPaths(project),
      coverageOf(project),
    ]);
    const facts: PathFacts = { tree, former, home: bank.home, projectName: project.workspace.name };
    const doubted = pages.flatMap((page) => {
      const all = judge(page.claims.paths, page.path, page.role, facts);
      const setting = { describesCode: started && describesCode(page.role), whole, onPage: all };
      const unsettled = all.filter(({ claim, verdict }) => verdict.kind !== 'exists' || claim.anchor);
      return unsettled.map((judged) => {
        const level = certaintyOf(judged, setting);
        const isGuess = level && isGuessedCurrent(judged.claim.block, page.role);
        return { page, judged, level: isGuess ? ('likely' as const) : level };
      });
    });
    const inSource = await findInSource(
      project,
      doubted.flatMap(({ judged, level }) => (level && nameInCodeOf(judged)) ?? []),
      'name',
    );
    const problems: Problem[] = [];
    for (const { page, judged, level } of doubted) {
      if (inSource.get(nameInCodeOf(judged) ?? '') !== 'code')
        problems.push(...(await problemOf(project, page, judged, level)));
    }
    problems.push(...deadRoutes(bank, pages, tree, problems));
    return [...problems, ...(await lostPagesIn(scope, facts))];
  },
};
