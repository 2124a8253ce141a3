// The next steps: those of one section, without the parts of it that are finished.
import type { BankFile } from '../../bank/bank';
import { hasCue, startsWithCue, withoutNextJs } from '../../language/cues';
import type { Block } from '../../markdown/document';
import type { Heading } from '../context/passages';
import type { Ranked } from '../context/ranking';
import { findLabelled, isOuter, itemOf, statingFrom, textOf, type WorkItem } from './item';

const TICK = /[✅✓✔☑]/;

/** An item that only groups the steps below it. */
const HORIZON =
  /^\P{L}*(?:(?:short|medium|mid|long|near)[- ]term|immediate|(?:high|medium|low) priority|[短中長长]期|(?:curto|médio|longo) prazo|(?:corto|medio|largo) plazo|(?:court|moyen|long) terme|(?:кратко|средне|долго)срочн\p{L}+)(?: \p{L}+)?(?:\s*\(.*\))?$/iu;

const namesNext = (text: string): boolean => hasCue('nextHeading', withoutNextJs(text));

const isFinishedPart = (title: string): boolean => TICK.test(title) && !namesNext(title);

/** "DONE: …", or struck through. Unlike a tick, neither can be taken back from a list. */
function isSaidDone(block: Block): boolean {
  const label = /^(\p{L}+)[:：]/u.exec(textOf(block))?.[1] ?? '';
  const isLabelled = startsWithCue('done', label) && hasCue('pastHeading', label);
  return !block.task && (isLabelled || /^\**~~/.test(block.text));
}

const isGroup = (block: Block | undefined): boolean => block?.kind === 'item' && HORIZON.test(textOf(block));

function stepsAmong(file: BankFile, blocks: Block[]): WorkItem[] {
  const parents = new Set(blocks.map(({ parent }) => parent));
  const steps: WorkItem[] = [];
  let isFinished = false;
  for (const block of blocks) {
    if (block.kind === 'paragraph' && block.parent?.kind !== 'item')
      isFinished = block.text.startsWith('**') && isFinishedPart(block.text);
    const isStep = (isOuter(block) || isGroup(block.parent)) && !(isGroup(block) && parents.has(block));
    if (isStep && (block.task || !isFinished) && !isSaidDone(block))
      steps.push(itemOf(file, block, block.kind === 'item'));
  }
  return steps;
}

function labelledSteps(file: BankFile): WorkItem[] {
  const {
    label,
    stated,
    below = [],
  } = findLabelled(file, (name) => startsWithCue('nextHeading', withoutNextJs(name))) ?? {};
  if (label && stated) return [{ file: file.path, line: label.line, text: stated }];
  return below
    .filter((block) => !isSaidDone(block))
    .map((block) => itemOf(file, block, block.kind === 'item'));
}

/** The steps of each section that names them, the likeliest first. */
function sectionsOf(file: BankFile, ranked: Ranked[], focus: Block | undefined): WorkItem[][] {
  const isFocus = ({ line }: Heading): boolean =>
    line === focus?.line && !!file.document?.blocks.includes(focus);
  const sections = new Map<number, WorkItem[]>();
  // "Active tasks and next steps" is ranked as a focus.
  for (const wanted of ['next', 'focus'])
    for (const { topic, passage } of ranked) {
      if (passage.file !== file || topic !== wanted) continue;
      const { headings, line } = passage;
      const at = headings.findIndex(
        (heading) =>
          (!heading.isTitle || headings.length === 1) &&
          namesNext(wanted === 'next' ? heading.text : heading.text.replace(/[:：].*/, '')) &&
          !isFocus(heading),
      );
      const start = headings[at]?.line;
      if (start === undefined) continue;
      const isFinished = headings.slice(at + 1).some(({ text }) => isFinishedPart(text));
      const blocks = statingFrom(file, line).filter(({ task }) => task || !isFinished);
      sections.set(start, [...(sections.get(start) ?? []), ...stepsAmong(file, blocks)]);
    }
  return [...sections.values()];
}

/** A list is preferred to prose, and then the earlier page. */
export function stepsOf(pages: BankFile[], ranked: Ranked[], focus: Block | undefined): WorkItem[] {
  const sections = pages.flatMap((page) => [
    ...sectionsOf(page, ranked, focus),
    page.role === 'active' ? labelledSteps(page) : [],
  ]);
  const lists = sections.map((items) => items.filter(({ done }) => done !== undefined));
  return [...lists, ...sections].find((items) => items.length > 0) ?? [];
}
