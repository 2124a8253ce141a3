// From a review's decisions to one change, and to one request for the agent.
import template from '../../../../templates/review-brief.md';
import { findPages, pageSetsOf } from '../../agents/pages/pages';
import type { TextEdit } from '../../base/edits';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { fenced } from '../../base/quoting/fencing';
import { positionAt } from '../../base/range';
import { fillTemplate } from '../../base/template';
import { textIn } from '../../base/textIn';
import { editsBetween, wordEditsIn } from '../../changes/editsBetween';
import type { ChangePlan, Changes, FileChange } from '../../changes/plan';
import type { Location } from '../../check/finding';
import { documentAt, rangeOf, type Report } from '../../check/report';
import type { Project } from '../../project/project';
import { planConfirmation } from '../../verdicts/recording/recording';
import { statementsOf } from '../../verdicts/statements/statements';
import { describeForAgent } from '../update/brief';
import { isOvertaken, rangeAfter, sumOf, type Decision } from './decisions';

export interface ReviewPlan {
  plan: ChangePlan;
  /** Left out, since their lines have changed meanwhile. */
  overtaken: Decision[];
}

/** The edits follow their lines through what others have done to the file. None is made to a line that the user has not seen. */
async function changeOf(
  project: Project,
  path: string,
  decisions: Decision[],
): Promise<[FileChange[], Decision[]]> {
  const document = decisions[0]?.item.document;
  const text = await textIn(project.workspace.files, path);
  if (!document || text === undefined) return [[], decisions];
  const meanwhile = editsBetween(document.text, text);
  const sum = sumOf(
    decisions.filter(
      ({ item, typed, edits }) => !isOvertaken(document, [typed?.lines ?? item.range, ...edits], meanwhile),
    ),
  );
  const edits = sum.edits.map((edit) => ({ ...rangeAfter(edit, meanwhile), text: edit.text }));
  return [
    edits.length > 0 ? [{ kind: 'edit', path, expected: text, edits }] : [],
    decisions.filter((decision) => !sum.decisions.includes(decision)),
  ];
}

async function confirmationOf(
  project: Project,
  decisions: Decision[],
  now: Date,
): Promise<[Changes, Decision[]]> {
  const statements = decisions.length > 0 ? pageSetsOf(await findPages(project)).flatMap(statementsOf) : [];
  const known = new Set(statements.map(({ id }) => id));
  const idOf = ({ item }: Decision): string => item.finding.statement ?? '';
  const ids = decisions.map(idOf).filter((id) => known.has(id));
  return [
    ids.length > 0 ? await planConfirmation(project, ids, now) : { changes: [], notes: [] },
    decisions.filter((decision) => !known.has(idOf(decision))),
  ];
}

/** `project` is as it is now, which need not be as it was when the decisions were made. */
export async function planReview(project: Project, decisions: Decision[], now: Date): Promise<ReviewPlan> {
  const editing = decisions.filter(({ kind }) => kind !== 'confirmed' && kind !== 'asked');
  const files = await Promise.all(
    [...indexBy(editing, ({ item }) => item.finding.file)].map(([path, own]) => changeOf(project, path, own)),
  );
  const [ledger, gone] = await confirmationOf(
    project,
    decisions.filter(({ kind }) => kind === 'confirmed'),
    now,
  );
  return {
    plan: {
      title: message('Review findings'),
      changes: [...files.flatMap(([changes]) => changes), ...ledger.changes],
      notes: ledger.notes,
    },
    overtaken: [...files.flatMap(([, left]) => left), ...gone],
  };
}

/** Lines first, since words alone can match those of a similar line. */
const fineEditsBetween = (before: string, after: string): TextEdit[] =>
  editsBetween(before, after).flatMap((run) => wordEditsIn(before, run));

/** The findings that were handed over, at the lines that they have `after` the review was written. */
export function reviewBrief(before: Report, after: Report, asked: Decision[]): string {
  function moved<Place extends Location>(place: Place): Place {
    const [earlier, later] = [documentAt(before, place.file), documentAt(after, place.file)];
    if (!earlier || !later) return place;
    const { start } = rangeAfter(rangeOf(before, place), fineEditsBetween(earlier.text, later.text));
    return { ...place, line: positionAt(later.lineStarts, start).line };
  }
  const reports = asked.map(({ item: { finding } }) =>
    describeForAgent(after, { ...moved(finding), related: finding.related.map(moved) }),
  );
  return fillTemplate(template, { report: fenced(reports.join('\n\n')) });
}
