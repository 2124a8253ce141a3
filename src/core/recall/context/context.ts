import template from '../../../../templates/context.md';
import phrases from '../../../../templates/hooks.json';
import taskTemplate from '../../../../templates/task-context.md';
import { noBankError } from '../../bank/absence';
import { doubtAbout } from '../../bank/authority';
import { bankFor, type Bank } from '../../bank/bank';
import { HANDOFF_FILE } from '../../bank/layouts';
import { openQuestions } from '../../bank/questions';
import { fillTemplate } from '../../base/template';
import { checkProject } from '../../check/check';
import type { Report } from '../../check/report';
import { maskedName } from '../../markdown/masking';
import type { Project } from '../../project/project';
import { Catalogue } from '../query/catalogue';
import { Ranking } from '../query/ranking';
import { queryOf } from '../query/terms';
import { CLOSING, defused, excerptsOf, nameIn, OPENING, printed, type Excerpt } from './excerpts';
import { TaskNotes } from './forTask';
import { indexOfLeftOut, SMALLEST_INDEX } from './leftOut';
import { sectionsMentioning } from './mentions';
import { isArchived, type Passage } from './passages';
import { rankPassages } from './ranking';
import { selectExcerpts } from './selection';
import { targetOf } from './target';

/** Agents cut a hook's output here. */
export const DEFAULT_CONTEXT_BUDGET = 10_000;

/** The default with a task. Of a larger budget, the task has at least this much. */
export const TASK_BUDGET = 4000;

export interface ContextOptions {
  /** A request or question in plain words. */
  task?: string;
  /** In UTF-16 units, for the whole output. */
  budget?: number;
  /** A file or folder, from `cwd` or from the root, with either slash. */
  for?: string;
  /** The project path of the folder that the caller works in. */
  cwd?: string;
}

const INDEX_SHARE = 0.15;
const TASK_SHARE = 0.6;
/** The parts of the room that a task's sections leave to others. */
const KEPT = { path: 0.25, focus: 0.1, pointers: 0.04 };
const LONGEST_POINTERS = 300;

export const folderName = ({ dir }: Bank): string =>
  `${defused(maskedName(dir)).replaceAll('`', '') || '.'}/`;

function notesOn(bank: Bank, banks: Bank[]): string[] {
  const current = { ...bank, files: bank.files.filter((file) => !isArchived(bank, file)) };
  const questions = openQuestions(current);
  const [first] = questions;
  const others = banks.filter((other) => other !== bank);
  return [
    ...(first
      ? [
          `Unanswered questions (❓): ${questions.length}, the first at ${nameIn(bank, first.file)}:${first.line}`,
        ]
      : []),
    ...current.files
      .filter(({ document }) => !document)
      .map(({ path }) => `${nameIn(bank, path)} cannot be read.`),
    ...current.files
      .flatMap(({ path, document }) => {
        const doubt = document && doubtAbout(document);
        return doubt ? [`${nameIn(bank, path)} is marked ${doubt}: check it against the code.`] : [];
      })
      .slice(0, 6),
    ...(others.length > 0
      ? [`Other banks: ${others.slice(0, 5).map(folderName).join(', ')}${others.length > 5 ? ', …' : ''}`]
      : []),
  ];
}

export interface Context {
  text: string;
  /** The sections that it holds whole, apart from those on a task. */
  passages: Passage[];
}

/** Whole sections, then the index of the rest, in at most `room` characters. */
function bodyOf(excerpts: Excerpt[], notes: string[], room: number): Context {
  const compose = (reserve: number): { sections: string; index: string; shown: Set<Excerpt> } => {
    const shown = selectExcerpts(excerpts, room - reserve, room - Math.min(reserve, SMALLEST_INDEX));
    const sections = excerpts
      .flatMap((excerpt) => (shown.has(excerpt) ? [printed(excerpt, shown)] : []))
      .join('');
    const index = indexOfLeftOut(excerpts, shown, notes, Math.min(room - sections.length, 2 * usual));
    return { sections, index, shown };
  };
  const usual = Math.max(Math.floor(room * INDEX_SHARE), 2.5 * SMALLEST_INDEX);
  let body = compose(0);
  if (body.shown.size < excerpts.length) body = compose(usual);
  // A short index hands back the room that it did not need.
  const needed = body.index.length + SMALLEST_INDEX;
  if (body.shown.size < excerpts.length && needed < usual) body = compose(needed);
  return { text: body.sections + body.index, passages: [...body.shown].map(({ passage }) => passage) };
}

/** The sections on the task, and in the room that they leave, the usual ones. */
function bodyForTask(onTask: TaskNotes, excerpts: Excerpt[], notes: string[], room: number): Context {
  // What is going on and what is said of the path bear on any task, so a little room is kept for them.
  const kept = [
    excerpts.find(({ distance }) => distance === 0),
    excerpts.find(({ topic }) => topic === 'focus'),
  ]
    .filter((it, at, all): it is Excerpt => it !== undefined && all.indexOf(it) === at)
    .map((excerpt) => ({ excerpt, text: printed(excerpt, new Set()) }))
    .filter(({ excerpt, text }) => text.length <= room * (excerpt.distance === 0 ? KEPT.path : KEPT.focus));
  const reserve = kept.reduce((sum, { text }) => sum + text.length, Math.floor(room * KEPT.pointers));
  const share = Math.min(room - reserve, Math.max(TASK_BUDGET, Math.floor(room * TASK_SHARE)));
  onTask.fill(share);
  onTask.complete(share);
  const isNew = ({ passage }: Excerpt): boolean => !onTask.has(passage);
  const start = onTask.text + kept.flatMap(({ excerpt, text }) => (isNew(excerpt) ? [text] : [])).join('');
  const left = room - start.length;
  const pointers = onTask.pointers(Math.min(left, LONGEST_POINTERS));
  const others = excerpts.filter((it) => isNew(it) && !kept.some(({ excerpt }) => excerpt === it));
  const usual = bodyOf(others, notes, left - pointers.length);
  return { ...usual, text: start + usual.text + pointers };
}

/** The most useful part of one bank. It is never longer than the budget, and empty if that cannot hold the wrapper. */
export async function contextOf(project: Project, options: ContextOptions = {}): Promise<string> {
  return (await contextFrom(project, await checkProject(project), options)).text;
}

export async function contextFrom(
  project: Project,
  report: Report,
  options: ContextOptions,
): Promise<Context> {
  const { banks, assessments } = report;
  const task = options.task?.trim();
  const { budget = task ? TASK_BUDGET : DEFAULT_CONTEXT_BUDGET, cwd = '' } = options;
  const [tree, hasHandoff] = await Promise.all([
    project.tree(),
    project.workspace.files.kindOf(HANDOFF_FILE),
  ]);
  const target = options.for === undefined ? undefined : targetOf(options.for, cwd, tree);
  const bank = bankFor(banks, target ?? cwd);
  if (!bank) throw await noBankError(project);

  const mentions = target === undefined ? [] : sectionsMentioning(bank, target, tree, assessments);
  const excerpts = excerptsOf(bank, rankPassages(bank, mentions), report);
  const matches = task ? new Ranking(new Catalogue([bank]), queryOf(task), report).matches : [];
  const lead = [
    fillTemplate(matches.length > 0 ? taskTemplate : template, { folder: folderName(bank) }).trim(),
    ...(task && matches.length === 0 ? [phrases.noMatch] : []),
    ...(hasHandoff ? [phrases.handoff] : []),
  ];
  const introduction = `${lead.join(' ')}\n\n`;
  const opening = OPENING + (introduction.length * 3 <= budget ? introduction : `${folderName(bank)}\n`);
  const room = budget - opening.length - CLOSING.length;
  if (room < 0) return { text: '', passages: [] };
  const notes = notesOn(bank, banks);
  const body =
    matches.length > 0
      ? bodyForTask(new TaskNotes(bank, matches, report), excerpts, notes, room)
      : bodyOf(excerpts, notes, room);
  return { ...body, text: opening + body.text + CLOSING };
}
