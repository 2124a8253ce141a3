import { isBank, type PageSet } from '../../bank/bank';
import { indexBy } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { contains, positionAt } from '../../base/range';
import { remembering, rememberingFor } from '../../base/remembering';
import { sha256Of } from '../../base/sha256';
import { countWords, wordsIn } from '../../base/words';
import type { Page } from '../../claims/claim';
import { isHeading } from '../../claims/reading/headings';
import { unreadRangesOf } from '../../claims/reading/unread';
import { commentsOf } from '../../markdown/comments';
import type { Block, Document } from '../../markdown/document';
import { OUR_LINE } from '../../markdown/markers';
import { ancestorsOf } from '../../markdown/outline';
import { signpostsOf } from '../../markdown/signposts';
import { currentPagesOf, isInLog, isOpenWork } from './current';
import { partsOf } from './parts';
import type { Part, Statement } from './statement';
import { wordingOf } from './wording';

/** Anything longer is pasted data. */
export const LONGEST_STATEMENT = 4000;
/** With fewer words, such as "Port: 3000", a statement leans on its heading. */
const WORDS_OF_A_SENTENCE = 5;

const WORDS_OF_A_LABEL = 4;
/** It ends in a colon or is all bold, and holds no name, number or list. */
const LABEL = /^(?![^]*[`\d,(./])(?:.*[:：][*_]*|\*\*[^*]+\*\*)$/;

const idOf = remembering((key) => sha256Of(key).slice(0, 10));

const withoutMark = (text: string, { task, range }: Block): string =>
  task ? text.slice(0, task.mark.start - range.start) + text.slice(task.mark.end - range.start) : text;

/** The parent items, lead-ins and table header above a block, the outermost first. */
export const introductionOf = (block: Block): Block[] =>
  ancestorsOf(block)
    .filter((above) => !isHeading(above))
    .reverse();

export const headingsOf = (block: Block): Block[] => ancestorsOf(block).filter(isHeading).reverse();

const wordingAbove = rememberingFor(
  (above: Block): string =>
    (above.parent ? wordingAbove(above.parent) : '') +
    (isHeading(above) ? '' : `${wordingOf(withoutMark(above.text, above))}\n`),
);

function keyOf({ block, range, text, leads }: Part, isOpen: boolean): string {
  const mark = block.task && contains(range, block.task.mark) ? block.task.mark : undefined;
  const words = mark ? text.slice(0, mark.start - range.start) + text.slice(mark.end - range.start) : text;
  return [
    isOpen ? 'open' : 'true',
    block.parent ? wordingAbove(block.parent) : '',
    ...[...leads, words].map((each) => wordingOf(each)),
  ].join('\n');
}

/** A table's header introduces its rows, and so does an item that is only a label. */
function onlyIntroduces(block: Block, next: Block | undefined): boolean {
  if (block.kind === 'row') return block.parent?.kind !== 'row';
  return (
    next?.parent === block && !block.task && LABEL.test(block.text) && isShort(block.text, WORDS_OF_A_LABEL)
  );
}

const isShort = (text: string, words: number): boolean => countWords(wordsIn(text)) < words;

function saysSomething({ block, text, form }: Part): boolean {
  if (text.length > LONGEST_STATEMENT) return false;
  if (form !== 'prose') return hasLetter(text);
  const shown = text.replace(/<!--[^]*?-->|~~[^~]+~~|\[[ xX~/-]\]/g, '');
  return hasLetter(block.kind === 'html' ? shown.replace(/<[^<>]*>/g, '') : shown);
}

type Reading = Omit<Statement, 'id' | 'page'> & { key: string };

function readPage(page: Page): Reading[] {
  const { blocks, lineStarts } = page.document;
  const unread = [...commentsOf(page.document), ...unreadRangesOf(page.document)];
  const signposts = signpostsOf(page.document);
  const isOurs = (block: Block): boolean =>
    signposts.has(block) || (block.kind !== 'code' && OUR_LINE.test(block.text));
  return blocks.flatMap((block, at) => {
    if (isHeading(block) || isOurs(block) || isInLog(block, page) || onlyIntroduces(block, blocks[at + 1]))
      return [];
    const isOpen = isOpenWork(block);
    return partsOf(block)
      .filter((part) => saysSomething(part) && !unread.some((range) => contains(range, part.range)))
      .map((part) => ({
        ...part,
        isOpen,
        key: keyOf(part, isOpen),
        line: positionAt(lineStarts, part.range.start).line,
        endLine: positionAt(lineStarts, part.range.end).line,
      }));
  });
}

const readingsOf = rememberingFor<Document, Map<string, Reading[]>>(() => new Map());

function readingOf(page: Page): Reading[] {
  const byRole = readingsOf(page.document);
  const reading = byRole.get(page.role) ?? readPage(page);
  byRole.set(page.role, reading);
  return reading;
}

const nearestHeadingOf = ({ block }: Part): string => wordingOf(headingsOf(block).at(-1)?.text ?? '');

/** A page is known by what it describes, so its ids outlast a move of the bank's folder. */
function statementsAmong(pages: Page[]): Statement[] {
  const read = pages.flatMap((page) => readingOf(page).map((part) => ({ page, part })));
  const twins = indexBy(read, ({ part }) => part.key);
  const leansOnHeading = remembering((key) => {
    const [first, ...others] = (twins.get(key) ?? []).map(({ part }) => part);
    return (
      !!first &&
      others.some((other) => nearestHeadingOf(other) !== nearestHeadingOf(first)) &&
      (first.form !== 'prose' || isShort(first.text, WORDS_OF_A_SENTENCE))
    );
  });
  return read.map(({ page, part }) => {
    const heading =
      twins.get(part.key)?.length !== 1 && leansOnHeading(part.key) ? nearestHeadingOf(part) : '';
    return { ...part, page, id: idOf(`${page.home}\n${heading}\n${part.key}`) };
  });
}

/** In reading order. An instruction file's ids follow from it alone, since a machine may have private ones beside it. */
export function statementsOf(pageSet: PageSet): Statement[] {
  const pages = currentPagesOf(pageSet);
  return isBank(pageSet) ? statementsAmong(pages) : pages.flatMap((page) => statementsAmong([page]));
}

export const statementsAt = (pageSets: PageSet[], path: string, line: number): Statement[] =>
  pageSets
    .flatMap(statementsOf)
    .filter((each) => each.page.path === path && each.line <= line && line <= each.endLine);
