import { ruleFilesOf } from '../agents/ruleFiles';
import type { Bank } from '../bank/bank';
import { configOf, type Config } from '../bank/config';
import { blindSpotsOf } from '../bank/coverage';
import { findBanks } from '../bank/discovery';
import { reviewsOf } from '../bank/reviews';
import { compareText } from '../base/grouping';
import { inEnglish, message, type Message } from '../base/message';
import { isInside } from '../base/paths';
import { positionAt } from '../base/range';
import type { RuleFile } from '../claims/claim';
import { isReadable } from '../claims/reading/readable';
import { blockAt } from '../markdown/blockAt';
import type { Project } from '../project/project';
import { assess } from '../verdicts/assessment';
import { ledgerOf } from '../verdicts/ledger/ledger';
import type { Finding, Fix, Location } from './finding';
import { isSafe } from './fixes/gate';
import { withoutRepeats, type Report } from './report';
import type { Place, Problem, Rule, RuleScope } from './rule';
import { RULES } from './rules/rules';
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

function isUnread({ readsWording }: Rule, { file: { document }, range }: Problem): boolean {
  return !!readsWording && !!document && !isReadable(document, blockAt(document, range));
}

async function gatedFixes(
  { project, bank }: RuleScope,
  { file: { path, document }, fixes = [] }: Problem,
): Promise<Fix[]> {
  const gated: Fix[] = [];
  for (const fix of fixes)
    gated.push(
      fix.safe && !(document && (await isSafe(project, { bank, path, document }, fix)))
        ? { ...fix, safe: false }
        : fix,
    );
  return gated;
}

async function findingsOf(
  rule: Rule,
  scope: RuleScope,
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
      related: [...related.map(locate), ...cited],
      fixes: await gatedFixes(scope, problem),
    });
  }
  return findings;
}

async function readRuleFiles(project: Project, banks: Bank[]): Promise<RuleFile[]> {
  const ruleFiles: RuleFile[] = [];
  for (const path of await ruleFilesOf(project)) {
    if (banks.some((bank) => bank.files.some((file) => file.path === path))) continue;
    const content = await project.workspace.files.read(path);
    if (content.kind !== 'text') continue;
    const parsed = project.parsed(path, content.text);
    ruleFiles.push({
      path,
      text: content.text,
      get document() {
        return parsed.document;
      },
    });
  }
  return ruleFiles;
}

/** In the order of the banks' files, then by position. */
function inReadingOrder(findings: Finding[], banks: Bank[]): Finding[] {
  const order = new Map(banks.flatMap((bank) => bank.files).map(({ path }, at) => [path, at]));
  const rank = ({ file }: Finding): number => order.get(file) ?? order.size;
  return findings.sort(
    (a, b) => rank(a) - rank(b) || compareText(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}

/** The banks in that folder or around it; all of them for a folder that has none. */
function banksAt(folder: string, banks: Bank[]): Bank[] {
  const near = banks.filter(({ dir }) => isInside(folder, dir) || isInside(dir, folder));
  return near.length > 0 ? near : banks;
}

/** One rule's crash is a notice, and the others still run. */
async function runRule(rule: Rule, scope: RuleScope, config: Config, notices: Message[]): Promise<Finding[]> {
  try {
    return await findingsOf(rule, scope, config, notices);
  } catch (error) {
    notices.push(message('The rule {0} failed and was skipped: {1}', rule.name, String(error)));
    return [];
  }
}

async function runRules(scope: RuleScope, config: Config, notices: Message[]): Promise<Finding[]> {
  const runs: Promise<Finding[]>[] = [];
  for (const rule of RULES.filter(({ name }) => config.rules[name] !== 'off')) {
    runs.push(runRule(rule, scope, config, notices));
    await scope.project.workspace.pause?.();
  }
  return (await Promise.all(runs)).flat();
}

async function checkBanks(project: Project, banks: Bank[], all: Bank[], config: Config): Promise<Report> {
  const [ruleFiles, tree] = await Promise.all([readRuleFiles(project, banks), project.tree()]);
  const report: Report = { banks, findings: [], reviews: {}, assessments: [], notices: [], ruleFiles };
  for (const bank of banks) {
    if (tree.listing.fromGit && bank.files.every(({ path }) => !tree.hasFile(path) && tree.isIgnored(path))) {
      report.notices.push(
        message('{0} is ignored by git, so its age is not known and teammates do not get it.', bank.dir),
      );
    }
    // Git reads the pages' earlier versions while their claims are read.
    const reviews = reviewsOf(project, bank);
    const assessments = assess(project, bank, all).then((each) => each.filter(isAsked));
    const pages = bank.files.flatMap(({ path, role, core, document }) =>
      document ? [{ path, role, core, document }] : [],
    );
    const [findings, reviewed, assessed] = await Promise.all([
      runRules({ project, bank, pages, ruleFiles, reviews, assessments }, config, report.notices),
      reviews,
      assessments,
    ]);
    report.findings = report.findings.concat(findings);
    report.assessments = report.assessments.concat(assessed);
    Object.assign(report.reviews, reviewed);
  }
  return withRefutations(report);
}

export async function checkProject(project: Project, folder = ''): Promise<Report> {
  const [config, found] = await Promise.all([configOf(project), findBanks(project)]);
  const banks = banksAt(folder, found);
  if (banks.length === 0)
    return { banks, findings: [], reviews: {}, assessments: [], notices: [], ruleFiles: [] };
  // Git reads the history meanwhile, and only the rules that need it wait.
  const [, report] = await Promise.all([project.history(), checkBanks(project, banks, found, config)]);
  const all = [
    ...(await blindSpotsOf(project)),
    ...report.notices,
    ...(await ledgerOf(project)).notices,
    ...noticesOnVerdicts(report),
  ];
  const notices = [...new Map(all.map((notice) => [inEnglish(notice), notice])).values()];
  // A rule that was cancelled has found too little.
  await project.workspace.pause?.();
  return { ...report, notices, findings: inReadingOrder(withoutRepeats(report), banks) };
}
