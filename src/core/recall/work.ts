import type { Bank } from '../bank/bank';
import { isJournal } from '../bank/roles';
import { message, refusal } from '../base/message';
import type { ChangePlan } from '../changes/plan';
import { findTopicWord } from '../language/topicWords';
import type { Block } from '../markdown/document';
import { OUR_LINE } from '../markdown/markers';
import { maskedName, shortened } from '../markdown/masking';
import { plainText } from '../markdown/outline';
import { signpostsOf } from '../markdown/signposts';
import type { Project } from '../project/project';
import { rankPassages, type Ranked } from './context/ranking';
import type { Topic } from './context/topics';

const LONGEST = 300;

/** One line of the current focus or the next steps. */
export interface WorkItem {
  file: string;
  line: number;
  /** Plain text. */
  text: string;
  /** Absent for what cannot be ticked. */
  done?: boolean;
}

export interface Work {
  focus: WorkItem[];
  next: WorkItem[];
}

/** A time stamp would take all the room of a row. */
const STAMP = /^\[\d{4}-\d\d-\d\d[^\]]*\][\s:–-]*/;

const textOf = ({ text, task }: Block): string =>
  shortened(
    plainText(maskedName((task?.text ?? text).replace(/<!--[^]*?-->/g, '')))
      .replace(STAMP, '')
      .replace(/[:：]$/, ''),
    LONGEST,
  );

function itemsOf({ passage: { file, line, lines, headings } }: Ranked, isSteps: boolean): WorkItem[] {
  const own =
    file.document?.blocks.filter((block) => block.line >= line && block.line < line + lines.length) ?? [];
  const isOurs = (block: Block): boolean =>
    OUR_LINE.test(block.text) || (!!file.document && signpostsOf(file.document).has(block));
  const stating = own.filter((block) => ['item', 'paragraph'].includes(block.kind) && !isOurs(block));
  const outer = stating.filter(({ parent, task }) => parent?.kind !== 'item' || task);
  const list = outer.filter(({ kind }) => kind === 'item');
  const blocks =
    isSteps && list.length > 0
      ? list
      : outer.filter(({ text }) => !/^\W*(?:last updated|updated|date)\b/i.test(text));
  // "Current focus: checkout" says it in the heading.
  const stated = isSteps ? undefined : /[:：]\s*(\S.*)/.exec(headings.at(-1)?.text ?? '')?.[1];
  return [
    ...(stated ? [{ file: file.path, line, text: stated }] : []),
    ...blocks.map((block) => {
      const canBeTicked = block.kind === 'item' && (isSteps || block.task !== undefined);
      return {
        file: file.path,
        line: block.line,
        text: textOf(block),
        done: canBeTicked ? block.task?.state === 'done' : undefined,
      };
    }),
  ].filter(({ text }) => text !== '');
}

/** From the first page that has each, which is the active context where there is one. */
export function workOf(bank: Bank): Work {
  const ranked = rankPassages(
    { ...bank, files: bank.files.filter(({ core, role }) => core && isJournal(role)) },
    [],
  );
  const about = (wanted: Topic): WorkItem[] => {
    const items = ranked
      .filter(
        ({ topic, passage }) =>
          topic === wanted &&
          (wanted === 'next' || passage.headings.some(({ text }) => findTopicWord('focus', text) >= 0)),
      )
      .flatMap((placed) => itemsOf(placed, wanted === 'next'));
    const listed = wanted === 'next' ? items.filter(({ done }) => done !== undefined) : [];
    const best = listed.length > 0 ? listed : items;
    return best.filter(({ file }) => file === best[0]?.file);
  };
  return { focus: about('focus'), next: about('next') };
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
