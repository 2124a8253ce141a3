import type { BankFile } from '../../bank/bank';
import { languageFor, LANGUAGES } from '../../bank/templates/languages';
import { withTheirTopics } from '../../bank/topics';
import { applyEdits } from '../../base/edits';
import { message } from '../../base/message';
import { folderOf } from '../../base/paths';
import { contains, type Range } from '../../base/range';
import { changeBetween } from '../../changes/editsBetween';
import { withOrigins, type ChangePlan } from '../../changes/plan';
import type { Finding } from '../../check/finding';
import type { Report } from '../../check/report';
import { assessmentAt } from '../../check/verification';
import type { Page } from '../../claims/claim';
import type { Block } from '../../markdown/document';
import { definitionsOf, labelKey, linksOf } from '../../markdown/links';
import type { Project } from '../../project/project';
import type { Statement } from '../../verdicts/statements/statement';
import { contentsOf, entryEdit } from '../addEntry/entryEdit';
import type { Destination } from '../addEntry/homes';
import { listRows } from '../addEntry/items';
import { takeOut } from './takeOut';
import { whatWorksIn } from './whatWorks';

/** The statement that a finding calls done, where it is a whole item: the other sentences of a long one may still be open. */
function stepOf(report: Report, finding: Finding): Statement | undefined {
  const { statement, entry } = assessmentAt(report, finding) ?? {};
  const isDone =
    finding.rule === 'done-next-step' || (finding.rule === 'wrong-statement' && entry?.verdict === 'done');
  return isDone && statement?.isOpen && statement.text === statement.block.text ? statement : undefined;
}

const markOf = ({ task, text, range }: Block): string =>
  task ? text.slice(task.mark.start - range.start, task.mark.end - range.start) : '';

/** Its first row, marked as `last` is. With no list to follow, a step that had a mark is ticked. */
function asFinished(row: string, step: Block, last: Block | undefined): string {
  const at = (step.task?.mark.start ?? step.range.start) - step.range.start;
  const [before, after] = [row.slice(0, at), row.slice(at + markOf(step).length)];
  const words = after.trim() === '' ? before.trimEnd() + after : before + after.trimStart();
  const model = last ?? step;
  if (!model.task) return words;
  const given = markOf(model);
  const mark = model.task.state === 'done' ? given : given.startsWith('[') ? '[x]' : '✅';
  return /^[*_]*$/.test(model.text.slice(0, model.task.mark.start - model.range.start))
    ? `${mark} ${words}`
    : words.replace(/\s*$/, ` ${mark}$&`);
}

/** A link to a place in the page, a relative one from another folder, or a footnote, would lead nowhere. */
function leansOn({ path, document }: Page, range: Range, destination: string): boolean {
  if (destination === path) return false;
  const links = linksOf(path, document).filter((link) => contains(range, link));
  const labels =
    document.text
      .slice(range.start, range.end)
      .match(/(?<=\[)[^[\]]+(?=\])/g)
      ?.map(labelKey) ?? [];
  return (
    links.some(({ written }) => written === '' || folderOf(path) !== folderOf(destination)) ||
    definitionsOf(document).some(({ label }) => labels.includes(label))
  );
}

const standsIn = (list: Destination | undefined, { page, range }: Statement): boolean =>
  list?.page.path === page.path &&
  contains({ start: list.place.heading.range.end, end: list.place.end }, range);

/** Moves a step that is built, with its nested lines. Undefined for any other finding, and where a page would suffer. */
export async function planMoveToWhatWorks(
  project: Project,
  report: Report,
  finding: Finding,
): Promise<ChangePlan | undefined> {
  const step = stepOf(report, finding);
  const bank = report.banks.find(({ files }) => files.some(({ path }) => path === finding.file));
  const taken = step && takeOut(step.page.document, step.block);
  if (!step || !bank || !taken) return undefined;
  const { page: source, block } = step;

  const originals = [
    ...withTheirTopics(
      bank,
      bank.files.filter(({ core, role }) => core && role === 'progress'),
    ),
    ...bank.files.filter(({ path }) => path === source.path),
  ];
  if (standsIn(whatWorksIn(originals), step)) return undefined;
  const pages = originals.map((page): BankFile =>
    page.path === source.path ? { ...page, document: taken.rest } : page,
  );
  const found = whatWorksIn(pages);
  const { path, document } = found?.page ?? pages[0] ?? {};
  if (!path || !document || leansOn(source, taken.range, path)) return undefined;

  const [first = '', ...nested] = taken.rows;
  const rows = [asFinished(first, block, found && contentsOf(document, found.place).last), ...nested];
  const place = found?.place ?? LANGUAGES[await languageFor(project, bank)].phrases.headings.works;
  const edit = entryEdit(document, place, listRows([rows]).join('\n'));
  if (!edit) return undefined;

  const texts = new Map([
    [source.path, taken.rest.text],
    [path, edit === 'present' ? document.text : applyEdits(document.text, [edit])],
  ]);
  const changes = [...texts].flatMap(
    ([file, text]) =>
      changeBetween(file, originals.find((page) => page.path === file)?.document?.text, text) ?? [],
  );
  return {
    title: message('Move to "{0}"', typeof place === 'string' ? place : place.title),
    changes: withOrigins(changes, path === source.path ? [] : [[source.path, path]]),
    notes: [],
  };
}
