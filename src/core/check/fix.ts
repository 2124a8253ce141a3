import { saveSetting } from '../bank/settings';
import { applyEdits, type TextEdit } from '../base/edits';
import { indexBy } from '../base/grouping';
import { message, refusal } from '../base/message';
import { overlaps } from '../base/range';
import { Draft } from '../changes/draft';
import { changeBetween } from '../changes/editsBetween';
import type { ChangePlan, FileChange } from '../changes/plan';
import type { Project } from '../project/project';
import { checkProject, documentAt, type Report } from './check';
import type { Finding, Fix } from './finding';
import { silencingEdit } from './suppression';

/** One fix can uncover another, as when a tree's folder is renamed and then a file in it. */
const ROUND_LIMIT = 10;

/** A fix that overlaps an earlier one waits for the next round. */
function safeEditsOf(findings: Finding[]): TextEdit[] {
  const taken: TextEdit[] = [];
  for (const { fixes } of findings) {
    const edits = fixes.find(({ safe }) => safe)?.edits ?? [];
    if (!edits.some((edit) => taken.some((other) => overlaps(edit, other)))) taken.push(...edits);
  }
  return taken;
}

/** Applies the safe fixes in memory until none is left. `only` limits it to one file, and `folder` to its banks. */
export async function planSafeFixes(project: Project, only?: string, folder = ''): Promise<ChangePlan> {
  const originals = new Map<string, string>();
  const drafts = new Map<string, string>();
  for (let round = 0; round < ROUND_LIMIT; round += 1) {
    const report = await checkProject(project.withDrafts(drafts), folder);
    const fixable = report.findings.filter(
      ({ file, fixes }) => (only ?? file) === file && fixes.some(({ safe }) => safe),
    );
    if (fixable.length === 0) break;
    for (const [path, findings] of indexBy(fixable, ({ file }) => file)) {
      const text = documentAt(report, path)?.text ?? '';
      if (!originals.has(path)) originals.set(path, text);
      drafts.set(path, applyEdits(text, safeEditsOf(findings)));
    }
  }
  const changes = [...drafts].flatMap(([path, text]) => changeBetween(path, originals.get(path), text) ?? []);
  return { title: message('Apply safe fixes'), changes, notes: [] };
}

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
