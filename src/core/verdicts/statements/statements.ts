import { isBank, type PageSet } from '../../bank/bank';
import { indexBy } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { contains, positionAt, type Range } from '../../base/range';
import { onDemand, remembering, rememberingFor } from '../../base/remembering';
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

function keyOf({ block, range, text, leads }: Part): string {
  const mark = block.task && contains(range, block.task.mark) ? block.task.mark : undefined;
  const words = mark ? text.slice(0, mark.start - range.start) + text.slice(mark.end - range.start) : text;
  return [
    isOpenWork(block) ? 'open' : 'true',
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

function readPage(page: Page): Part[] {
  const { blocks } = page.document;
  const unread = [...commentsOf(page.document), ...unreadRangesOf(page.document)];
  const signposts = signpostsOf(page.document);
  const isOurs = (block: Block): boolean =>
    signposts.has(block) || (block.kind !== 'code' && OUR_LINE.test(block.text));
  return blocks.flatMap((block, at) =>
    isHeading(block) || isOurs(block) || isInLog(block, page) || onlyIntroduces(block, blocks[at + 1])
      ? []
      : partsOf(block).filter(
          (part) => saysSomething(part) && !unread.some((range) => contains(range, part.range)),
        ),
  );
}

const readingsOf = rememberingFor<Document, Map<string, Part[]>>(() => new Map());

function readingOf(page: Page): Part[] {
  const byRole = readingsOf(page.document);
  const reading = byRole.get(page.role) ?? readPage(page);
  byRole.set(page.role, reading);
  return reading;
}

const keysOf = rememberingFor((reading: Part[]) => reading.map(keyOf));

const nearestHeadingOf = ({ block }: Part): string => wordingOf(headingsOf(block).at(-1)?.text ?? '');

/** In reading order. A page is known by what it describes, so its ids outlast a move of the bank's folder. */
function idsAmong(pages: Page[]): string[] {
  const read = pages.flatMap((page) => {
    const keys = keysOf(readingOf(page));
    return readingOf(page).map((part, at) => ({ page, part, key: keys[at] ?? '' }));
  });
  const twins = indexBy(read, ({ key }) => key);
  const leansOnHeading = remembering((key) => {
    const [first, ...others] = (twins.get(key) ?? []).map(({ part }) => part);
    return (
      !!first &&
      others.some((other) => nearestHeadingOf(other) !== nearestHeadingOf(first)) &&
      (first.form !== 'prose' || isShort(first.text, WORDS_OF_A_SENTENCE))
    );
  });
  return read.map(({ page, part, key }) => {
    const heading = twins.get(key)?.length !== 1 && leansOnHeading(key) ? nearestHeadingOf(part) : '';
    return idOf(`${page.home}\n${heading}\n${key}`);
  });
}

/** Where no verdict is recorded, a check only counts the statements. So the rest is worked out when it is first read. */
class PageStatement implements Statement {
  readonly block: Block;
  readonly range: Range;
  readonly text: string;
  readonly form: Part['form'];
  readonly leads: string[];
  readonly #idOf: () => string;

  constructor(
    readonly page: Page,
    part: Part,
    idOf: () => string,
  ) {
    ({ block: this.block, range: this.range, text: this.text, form: this.form, leads: this.leads } = part);
    this.#idOf = idOf;
  }

  get id(): string {
    return this.#idOf();
  }

  get line(): number {
    return positionAt(this.page.document.lineStarts, this.range.start).line;
  }

  get endLine(): number {
    return positionAt(this.page.document.lineStarts, this.range.end).line;
  }

  get isOpen(): boolean {
    return isOpenWork(this.block);
  }
}

function statementsAmong(pages: Page[]): Statement[] {
  const ids = onDemand(() => idsAmong(pages));
  const statements: Statement[] = [];
  for (const page of pages)
    for (const part of readingOf(page)) {
      const at = statements.length;
      statements.push(new PageStatement(page, part, () => ids()[at] ?? ''));
    }
  return statements;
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
