import { findPages, hasPages, pageFilesOf, type Pages } from '../agents/pages/pages';
import { bankOutOfReach } from '../bank/absence';
import { readablePagesOf, type Bank, type PageSet } from '../bank/bank';
import { configOf, type Config } from '../bank/config';
import { blindSpotsOf } from '../bank/coverage';
import { ownHistoryOf, reviewsOf } from '../bank/reviews';
import { compareText } from '../base/grouping';
import { inEnglish, message, type Message } from '../base/message';
import { isInside } from '../base/paths';
import { positionAt } from '../base/range';
import { isReadable } from '../claims/reading/readable';
import { blockAt } from '../markdown/blockAt';
import type { Project } from '../project/project';
import { assess, type Assessment } from '../verdicts/assessment';
import { ledgerOf } from '../verdicts/ledger/ledger';
import type { Finding, Fix, Location } from './finding';
import { isSafe } from './fixes/gate';
import { withoutRepeats, type Report } from './report';
import type { PageScope, Place, Problem, Rule } from './rule';
import { BANK_RULES, INSTRUCTION_RULES } from './rules/rules';
import { isSilenced, silencesOf } from './suppression';
import { isAsked, noticesOnVerdicts, withRefutations } from './verification';

export { documentAt, type Report } from './report';

function locate({ file, range }: Place): Location {
  const lineStarts = file.document?.lineStarts ?? [0];
  const end = positionAt(lineStarts, range.end);
  return {
    file: file.path,
    ...positionAt(lineStarts, range.start),
    endLine: end.line,
    endColumn: end.column,
  };
}

function isUnread({ readsWording }: Rule<never>, { file: { document }, range }: Problem): boolean {
  return !!readsWording && !!document && !isReadable(document, blockAt(document, range));
}

async function gatedFixes(
  { project, pageSet }: PageScope,
  { file: { path, document }, fixes = [] }: Problem,
): Promise<Fix[]> {
  const gated: Fix[] = [];
  for (const fix of fixes)
    gated.push(
      fix.safe && !(document && (await isSafe(project, { pageSet, path, document }, fix)))
        ? { ...fix, safe: false }
        : fix,
    );
  return gated;
}

async function findingsOf<S extends PageScope>(
  rule: Rule<S>,
  scope: S,
  config: Config,
  notices: Message[],
): Promise<Finding[]> {
  const chosen = config.rules[rule.name];
  const findings: Finding[] = [];
  for (const problem of await rule.check(scope)) {
    const { file, level, related = [], cited = [] } = problem;
    const location = locate(problem);
    if (file.document && isSilenced(silencesOf(file.document), rule.name, location.line)) continue;
    const isDoubted = problem.isUnread ?? isUnread(rule, problem);
    if (isDoubted)
      notices.push(
        message(
          '{0} has text in an unknown language, where history and plans cannot be told from the present. Stale names there are only hints, and none is fixed unasked.',
          file.path,
        ),
      );
    findings.push({
      rule: rule.name,
      severity: level === 'likely' || isDoubted ? 'info' : chosen && chosen !== 'off' ? chosen : level,
      ...location,
      message: problem.message,
      isWholeFile: problem.isWholeFile,
      statement: problem.statement,
      cause: problem.cause,
      related: [...related.map(locate), ...cited],
      fixes: await gatedFixes(scope, problem),
    });
  }
  return findings;
}

/** In the order of the pages, then by position. */
function inReadingOrder(findings: Finding[], pages: Pages): Finding[] {
  const order = new Map(pageFilesOf(pages).map(({ path }, at) => [path, at]));
  const rank = ({ file }: Finding): number => order.get(file) ?? order.size;
  return findings.sort(
    (a, b) => rank(a) - rank(b) || compareText(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}

/** The banks in that folder or around it, and its instruction files. For a folder that has none, all of them. */
function pagesAt(folder: string, all: Pages): Pages {
  const banks = all.banks.filter(({ dir }) => isInside(folder, dir) || isInside(dir, folder));
  const files = all.instructions.files.filter(({ path }) => isInside(folder, path));
  if (banks.length > 0) return { banks, instructions: { files } };
  return files.length > 0 ? { ...all, instructions: { files } } : all;
}

/** One rule's crash is a notice, and the others still run. */
async function runRule<S extends PageScope>(
  rule: Rule<S>,
  scope: S,
  config: Config,
  notices: Message[],
): Promise<Finding[]> {
  try {
    return await findingsOf(rule, scope, config, notices);
  } catch (error) {
    notices.push(message('The rule {0} failed and was skipped: {1}', rule.name, String(error)));
    return [];
  }
}

async function runRules<S extends PageScope>(
  rules: Rule<S>[],
  scope: S,
  config: Config,
  notices: Message[],
): Promise<Finding[]> {
  const runs: Promise<Finding[]>[] = [];
  for (const rule of rules.filter(({ name }) => config.rules[name] !== 'off')) {
    runs.push(runRule(rule, scope, config, notices));
    await scope.project.workspace.pause?.();
  }
  return (await Promise.all(runs)).flat();
}

function scopeOf(project: Project, pageSet: PageSet, banks: Bank[]): PageScope {
  const assessments = assess(project, pageSet, banks).then((each) => each.filter(isAsked));
  return { project, pageSet, pages: readablePagesOf(pageSet), assessments };
}

const emptyReportOn = (pages: Pages): Report => ({
  ...pages,
  findings: [],
  reviews: {},
  assessments: [],
  notices: [],
});

async function checkPages(project: Project, pages: Pages, banks: Bank[], config: Config): Promise<Report> {
  const tree = await project.tree();
  const report = emptyReportOn(pages);
  async function check<S extends PageScope>(rules: Rule<S>[], scope: S): Promise<[Finding[], Assessment[]]> {
    return Promise.all([runRules(rules, scope, config, report.notices), scope.assessments]);
  }
  async function checkBanks(): Promise<[Finding[], Assessment[]][]> {
    const results = [];
    for (const bank of pages.banks) {
      if (
        tree.listing.fromGit &&
        bank.files.every(({ path }) => !tree.hasFile(path) && tree.isIgnored(path))
      ) {
        report.notices.push(
          message('{0} is ignored by git, so its age is not known and teammates do not get it.', bank.dir),
        );
      }
      if (tree.listing.closedFolders.some((folder) => isInside(folder, bank.dir))) {
        report.notices.push(
          message(
            '{0} is in a repository of its own, so a deleted page or a committed loss is found only if a snapshot holds the text.',
            bank.dir,
          ),
        );
        if (!(await ownHistoryOf(project, bank)))
          report.notices.push(
            message('The history of {0} is not all here, so its age is not checked.', bank.dir),
          );
      }
      // Git reads the pages' earlier versions while their claims are read.
      const reviews = reviewsOf(project, bank);
      const scope = { ...scopeOf(project, bank, banks), bank, pages: readablePagesOf(bank), reviews };
      const [reviewed, result] = await Promise.all([reviews, check(BANK_RULES, scope)]);
      Object.assign(report.reviews, reviewed);
      results.push(result);
    }
    return results;
  }
  const pageSet = pages.instructions;
  // One is read while git searches for the other.
  const [ofBanks, ofInstructions] = await Promise.all([
    checkBanks(),
    check(INSTRUCTION_RULES, { ...scopeOf(project, pageSet, banks), pageSet, banks }),
  ]);
  const results = [...ofBanks, ofInstructions];
  return withRefutations({
    ...report,
    findings: results.flatMap(([findings]) => findings),
    assessments: results.flatMap(([, assessments]) => assessments),
  });
}

export async function checkProject(project: Project, folder = ''): Promise<Report> {
  const [config, found] = await Promise.all([configOf(project), findPages(project)]);
  if (!hasPages(found)) return emptyReportOn(found);
  const pages = pagesAt(folder, found);
  // Git reads the history meanwhile, and only the rules that need it wait.
  const [, report] = await Promise.all([project.history(), checkPages(project, pages, found.banks, config)]);
  const outOfReach = found.banks.length === 0 && (await bankOutOfReach(project));
  const all = [
    ...(outOfReach ? [outOfReach] : []),
    ...(await blindSpotsOf(project)),
    ...report.notices,
    ...(await ledgerOf(project)).notices,
    ...noticesOnVerdicts(report),
  ];
  const notices = [...new Map(all.map((notice) => [inEnglish(notice), notice])).values()];
  // A rule that was cancelled has found too little.
  await project.workspace.pause?.();
  return { ...report, notices, findings: inReadingOrder(withoutRepeats(report), pages) };
}
