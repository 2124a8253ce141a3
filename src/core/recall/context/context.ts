import template from '../../../../templates/context.md';
import phrases from '../../../../templates/hooks.json';
import { doubtAbout } from '../../bank/authority';
import { bankFor, noBankError, type Bank } from '../../bank/bank';
import { HANDOFF_FILE } from '../../bank/layouts';
import { openQuestions } from '../../bank/questions';
import { fillTemplate } from '../../base/template';
import { checkProject } from '../../check/check';
import type { Report } from '../../check/report';
import { maskedName } from '../../markdown/masking';
import type { Project } from '../../project/project';
import { defused, excerptsOf, nameIn, printed, type Excerpt } from './excerpts';
import { indexOfLeftOut, SMALLEST_INDEX } from './leftOut';
import { sectionsMentioning } from './mentions';
import { isArchived } from './passages';
import { rankPassages } from './ranking';
import { selectExcerpts } from './selection';
import { targetOf } from './target';

/** Agents cut a hook's output here. */
export const DEFAULT_CONTEXT_BUDGET = 10_000;

export interface ContextOptions {
  /** In UTF-16 units, for the whole output. */
  budget?: number;
  /** A file or folder, from `cwd` or from the root, with either slash. */
  for?: string;
  /** The project path of the folder that the caller works in. */
  cwd?: string;
}

const OPENING = '<memory-bank>\n';
const CLOSING = '</memory-bank>\n';
const INDEX_SHARE = 0.15;

const folderName = ({ dir }: Bank): string => `${defused(maskedName(dir)).replaceAll('`', '') || '.'}/`;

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

/** Whole sections, then the index of the rest, in at most `room` characters. */
function bodyOf(excerpts: Excerpt[], notes: string[], room: number): string {
  const compose = (reserve: number): { sections: string; index: string; isWhole: boolean } => {
    const shown = selectExcerpts(excerpts, room - reserve, room - Math.min(reserve, SMALLEST_INDEX));
    const sections = excerpts
      .flatMap((excerpt) => (shown.has(excerpt) ? [printed(excerpt, shown)] : []))
      .join('');
    const index = indexOfLeftOut(excerpts, shown, notes, Math.min(room - sections.length, 2 * usual));
    return { sections, index, isWhole: shown.size === excerpts.length };
  };
  const usual = Math.max(Math.floor(room * INDEX_SHARE), 2.5 * SMALLEST_INDEX);
  let body = compose(0);
  if (!body.isWhole) body = compose(usual);
  // A short index hands back the room that it did not need.
  const needed = body.index.length + SMALLEST_INDEX;
  if (!body.isWhole && needed < usual) body = compose(needed);
  return body.sections + body.index;
}

/** The most useful part of one bank. It is never longer than the budget, and empty if that cannot hold the wrapper. */
export async function contextOf(project: Project, options: ContextOptions = {}): Promise<string> {
  return contextFrom(project, await checkProject(project), options);
}

export async function contextFrom(
  project: Project,
  report: Report,
  options: ContextOptions,
): Promise<string> {
  const { banks, assessments } = report;
  const { budget = DEFAULT_CONTEXT_BUDGET, cwd = '' } = options;
  const [tree, hasHandoff] = await Promise.all([
    project.tree(),
    project.workspace.files.kindOf(HANDOFF_FILE),
  ]);
  const target = options.for === undefined ? undefined : targetOf(options.for, cwd, tree);
  const bank = bankFor(banks, target ?? cwd);
  if (!bank) throw noBankError();

  const mentions = target === undefined ? [] : sectionsMentioning(bank, target, tree, assessments);
  const excerpts = excerptsOf(bank, rankPassages(bank, mentions), report);
  const lead = [
    fillTemplate(template, { folder: folderName(bank) }).trim(),
    ...(hasHandoff ? [phrases.handoff] : []),
  ];
  const introduction = `${lead.join(' ')}\n\n`;
  const opening = OPENING + (introduction.length * 3 <= budget ? introduction : `${folderName(bank)}\n`);
  const room = budget - opening.length - CLOSING.length;
  return room >= 0 ? opening + bodyOf(excerpts, notesOn(bank, banks), room) + CLOSING : '';
}
