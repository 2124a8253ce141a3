import type { TextEdit } from '../../base/edits';
import { indexBy } from '../../base/grouping';
import { inEnglish, message, type Message } from '../../base/message';
import { lineStartsOf, positionAt } from '../../base/range';
import type { ChangePlan } from '../../changes/plan';
import { checkProject } from '../../check/check';
import type { Fix } from '../../check/finding';
import { planSafeFixes } from '../../check/fix';
import type { Project } from '../../project/project';

/** A change that needs no judgement. Each can be declined without the others. */
export interface UpdateStep {
  title: Message;
  path: string;
  line: number;
  expected: string;
  edits: TextEdit[];
}

/** A run of changed lines becomes one edit a line, so that neighbouring fixes stay apart. */
function byLine(expected: string, edit: TextEdit): TextEdit[] {
  const [old = [], now = []] = [expected.slice(edit.start, edit.end), edit.text].map(
    (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [],
  );
  if (old.length !== now.length) return [edit];
  let end = edit.start;
  return old.map((row, at) => ({ start: end, end: (end += row.length), text: now[at] ?? '' }));
}

/** Names every safe fix that the edit carries out, since a line can hold several. */
function titleOf(offered: Fix[], edit: TextEdit): Message | undefined {
  const titles = offered
    .filter(({ safe, edits }) => safe && edits.some(({ start, end }) => start < edit.end && edit.start < end))
    .map(({ title }) => title);
  const [first, ...others] = new Map(titles.map((title) => [inEnglish(title), title])).values();
  return first && others.reduce((all, title) => message('{0}; {1}', all, title), first);
}

export async function updateSteps(project: Project): Promise<UpdateStep[]> {
  const [report, fixes] = [await checkProject(project), await planSafeFixes(project)];
  return fixes.changes.flatMap((change) => {
    if (change.kind !== 'edit') return [];
    const { path, expected } = change;
    const lineStarts = lineStartsOf(expected);
    const offered = report.findings.flatMap((finding) => (finding.file === path ? finding.fixes : []));
    return change.edits
      .flatMap((edit) => byLine(expected, edit))
      .map((edit): UpdateStep => {
        const { line } = positionAt(lineStarts, edit.start);
        const title = titleOf(offered, edit) ?? fixes.title;
        return { title, path, line, expected, edits: [edit] };
      });
  });
}

export function planOfSteps(steps: UpdateStep[]): ChangePlan {
  return {
    title: message('Update Memory Bank'),
    changes: [...indexBy(steps, ({ path }) => path)].map(([path, own]) => ({
      kind: 'edit',
      path,
      expected: own[0]?.expected ?? '',
      edits: own.flatMap(({ edits }) => edits),
    })),
    notes: [],
  };
}
