import type { Bank } from '../bank/bank';
import { isJournal } from '../bank/roles';
import { message, refusal } from '../base/message';
import type { ChangePlan } from '../changes/plan';
import type { Project } from '../project/project';
import { focusOf } from './agenda/focus';
import { textOf, type WorkItem } from './agenda/item';
import { stepsOf } from './agenda/steps';
import { rankPassages } from './context/ranking';

export type { WorkItem };

export interface Work {
  focus: WorkItem[];
  next: WorkItem[];
}

/** From the first page that has each, which is the active context where there is one. */
export function workOf(bank: Bank): Work {
  const pages = bank.files
    .filter(({ core, role }) => core && isJournal(role))
    .sort((a, b) => Number(b.role === 'active') - Number(a.role === 'active'));
  const ranked = rankPassages({ ...bank, files: pages }, []);
  const { items, heading } = focusOf(pages, ranked);
  return { focus: items, next: stepsOf(pages, ranked, heading) };
}

/** Ticks an item in the style that it has. It refuses when the line no longer says what was shown. */
export async function planTick(
  project: Project,
  { file, line, text }: WorkItem,
  done: boolean,
): Promise<ChangePlan> {
  const content = await project.workspace.files.read(file);
  const document = content.kind === 'text' ? project.parsed(file, content.text).document : undefined;
  const block = document?.blocks.find(
    (each) => each.kind === 'item' && each.line === line && textOf(each) === text,
  );
  if (!document || !block)
    throw refusal(message('{0} has changed since it was read. Run the command again.', file));
  const { task, range } = block;
  const isBox = !task || document.text[task.mark.start] === '[';
  const mark = isBox ? (done ? '[x]' : '[ ]') : done ? '✅' : '⬜';
  const edit = task
    ? { ...task.mark, text: mark }
    : { start: range.start, end: range.start, text: `${mark} ` };
  const changes =
    (task?.state === 'done') === done
      ? []
      : [{ kind: 'edit' as const, path: file, expected: document.text, edits: [edit] }];
  return { title: done ? message('Tick a task') : message('Untick a task'), changes, notes: [] };
}
