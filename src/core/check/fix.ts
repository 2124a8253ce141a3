import { authorityOf } from '../bank/authority';
import { saveSetting } from '../bank/settings';
import { applyEdits, type TextEdit } from '../base/edits';
import { indexBy } from '../base/grouping';
import { message, refusal, UserError } from '../base/message';
import { overlaps } from '../base/range';
import { Draft } from '../changes/draft';
import { changeBetween } from '../changes/editsBetween';
import type { ChangePlan, FileChange } from '../changes/plan';
import type { Project } from '../project/project';
import { causeIdOf, commonFixOf, sharedCauses } from './causes';
import { checkProject, documentAt, type Report } from './check';
import type { Finding, Fix } from './finding';
import { MERGE_TITLE } from './fixes/mergeSides';
import { silencingEdit } from './suppression';

/** One fix can uncover another, as when a tree's folder is renamed and then a file in it. */
const ROUND_LIMIT = 10;

/** A fix that overlaps an earlier one waits for the next round. */
function editsOf(fixes: Fix[]): TextEdit[] {
  const taken: TextEdit[] = [];
  for (const { edits } of fixes)
    if (!edits.some((edit) => taken.some((other) => overlaps(edit, other)))) taken.push(...edits);
  return taken;
}

/** Applies the chosen fixes in memory until none is left. The report is that of the result. */
async function fixedInRounds(
  project: Project,
  folder: string,
  fixOf: (finding: Finding, report: Report) => Fix | undefined,
): Promise<{ changes: FileChange[]; report: Report }> {
  const originals = new Map<string, string>();
  const drafts = new Map<string, string>();
  let report = await checkProject(project.withDrafts(drafts), folder);
  for (let round = 0; round < ROUND_LIMIT; round += 1) {
    const chosen = report.findings.flatMap((finding) => {
      const fix = fixOf(finding, report);
      return fix ? [{ ...fix, path: finding.file }] : [];
    });
    if (chosen.length === 0) break;
    for (const [path, fixes] of indexBy(chosen, (fix) => fix.path)) {
      const text = documentAt(report, path)?.text ?? '';
      if (!originals.has(path)) originals.set(path, text);
      drafts.set(path, applyEdits(text, editsOf(fixes)));
    }
    report = await checkProject(project.withDrafts(drafts), folder);
  }
  const changes = [...drafts].flatMap(([path, text]) => changeBetween(path, originals.get(path), text) ?? []);
  return { changes, report };
}

/** `only` limits it to one file, and `folder` to its banks. */
export async function planSafeFixes(project: Project, only?: string, folder = ''): Promise<ChangePlan> {
  const { changes } = await fixedInRounds(project, folder, ({ file, fixes }) =>
    (only ?? file) === file ? fixes.find(({ safe }) => safe) : undefined,
  );
  return { title: message('Apply safe fixes'), changes, notes: [] };
}

/** One change for all findings of these causes, or of every shared cause if none is named. It is not safe, so it is asked for. */
export async function planCommonFixes(project: Project, named: string[]): Promise<ChangePlan> {
  const { findings } = await checkProject(project);
  const known = new Set(findings.map(causeIdOf));
  const unknown = named.find((id) => !known.has(id));
  if (unknown !== undefined) throw new UserError(message('No finding has the cause {0} now.', unknown));
  const ids = new Set<string | undefined>(
    named.length > 0 ? named : sharedCauses(findings).map(({ id }) => id),
  );
  const isWanted = (finding: Finding): boolean => ids.has(causeIdOf(finding));
  const { changes, report } = await fixedInRounds(project, '', (finding, current) => {
    const document = isWanted(finding) && documentAt(current, finding.file);
    return document && authorityOf(document) !== 'immutable' ? commonFixOf(finding) : undefined;
  });
  const notes = report.findings
    .filter(isWanted)
    .map(({ file, line, message: why }) =>
      message('Left for you or your agent, at {0}:{1}: {2}', file, line, why),
    );
  return { title: message('Fix findings with one cause'), changes, notes };
}

/** Merges the pages that git left in conflict, as far as both sides can stand. */
export async function planMerges(project: Project): Promise<ChangePlan> {
  const { changes, report } = await fixedInRounds(project, '', ({ file, line, fixes }, { findings }) =>
    conflictsAmong(findings).find((first) => first.file === file)?.line === line
      ? fixes.find(({ title }) => title === MERGE_TITLE)
      : undefined,
  );
  const notes = conflictsAmong(report.findings).map(({ file, line, message: why }) =>
    message('Left for you or your agent, at {0}:{1}: {2}', file, line, why),
  );
  return { title: MERGE_TITLE, changes, notes };
}

const conflictsAmong = (findings: Finding[]): Finding[] =>
  findings.filter(({ rule }) => rule === 'conflict-marker');

/** Where a lookalike may be meant, removing the line is as much of a guess. */
export const isInDoubt = ({ fixes }: Finding): boolean => fixes.some(({ isGuess }) => isGuess);

export function planFix(report: Report, finding: Finding, fix: Fix): ChangePlan {
  const document = documentAt(report, finding.file);
  if (!document) throw refusal(message('{0} cannot be read, so it is left as it is.', finding.file));
  const change: FileChange = { kind: 'edit', path: finding.file, expected: document.text, edits: fix.edits };
  return { title: fix.title, changes: [change], notes: [] };
}

export function ignoreHere(report: Report, { file, rule, line }: Finding): Fix | undefined {
  const document = documentAt(report, file);
  return (
    document && {
      title: message('Ignore {0} here', rule),
      safe: false,
      edits: [silencingEdit(document, rule, line)],
    }
  );
}

export async function planRuleOff(project: Project, rule: string): Promise<ChangePlan> {
  const title = message('Turn off {0}', rule);
  const draft = new Draft(project.workspace.files);
  await saveSetting(draft, ['rules', rule], 'off');
  return { title, ...draft.changes() };
}
