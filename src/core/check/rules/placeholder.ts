import { openQuestions } from '../../bank/questions';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { lineRange, type Range } from '../../base/range';
import type { Block } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';
import { titleOf, type BankPage, type Problem, type Rule } from '../rule';

const anyOf = (alternatives: string[], flags = 'i'): RegExp => new RegExp(alternatives.join('|'), flags);

/** Brackets that are no link, footnote, index or part of a path. */
const BRACKETS = /(?<![\w\][/\\!])\[([^[\]\r\n]{2,120})\](?![([\]/])/g;

/** What brackets hold when they ask to be filled, wherever they stand. */
const PROMPT = anyOf([
  '^(?:describe|insert your|fill in|replace with) ',
  '^(?:insert|add|enter|list|write|put|your) .* here$',
  ' goes here$',
  '^your (?:\\w+ )?(?:name|description|project|company|goals?)$',
  '^to be (?:filled|written|documented)',
  '^ここに|を(?:記入|記載|記述)(?:してください)?$',
  '^(?:在此|请填写|請填寫|待填写|待补充)',
  '^(?:опишите|укажите|descreva|insira|describa|inserte|décrivez|insérez) ',
]);

/** These ask to be filled only where they are the whole value: in a sentence they are buttons and patterns. */
const SLOT = anyOf([
  '^(?:project[ _-]?name|name of (?:the|your) project|(?:current |insert )?date|description|placeholder)$',
  '^(?:brief|short|one-line) (?:description|summary|overview)',
  '^(?:list|explain|outline|summari[sz]e|define|insert) \\S+ \\S',
  '^(?:what|why|how|who) (?:is|are|does|do|problems?) ',
  '^(?:goal|feature|requirement|step|task|issue|decision) \\d$',
  '^(?:プロジェクト名|项目名称|專案名稱|название проекта|nome do projeto|nombre del proyecto|nom du projet)$',
]);

const LEFTOVER = anyOf(['lorem ipsum dolor', '\\{\\{ ?project[_-]?(?:name|description) ?\\}\\}'], 'gi');
const EMPTY_STAMP = /^\W{0,4}last (?:updated|reviewed)\W{1,6}?(\[?YYYY-MM-DD\]?)\W{0,4}$/di;
const MAY_HAVE_LEFTOVER = /\[|\{\{|lorem|yyyy/i;

/** A whole section that says only this. "Todo" and "To do" are states of a task. */
const UNWRITTEN = anyOf([
  '^(?:tbd|tba|fixme|placeholder|coming soon|to be (?:determined|defined|decided|written|documented|added|filled(?: in)?))$',
  '^(?:tbd|todo)\\W{1,3}(?:fill|describe|document this|write this)\\b',
  '^(?:未定|未記入|後で書く|待定|待补充|待補充|待填写|будет дополнено|заполнить|a definir|a preencher|por definir|à définir|à compléter)$',
]);
const STATUS = /status|\bstate\b|статус|estado|statut|ステータス|状態|状态/i;
const SHOWS_A_FORM =
  /template|format|example|convention|шаблон|формат|modelo|plantilla|modèle|テンプレート|形式|模板|格式/i;

/** A block's text with its code, comments and quotations blanked out, so that offsets hold. */
function unquotedText({ text, range, spans }: Block): string {
  const blank = (hidden: string): string => '\0'.repeat(hidden.length);
  let prose = '';
  for (const { kind, start, end } of spans) {
    if (kind !== 'code') continue;
    prose += text.slice(prose.length, start - range.start) + '\0'.repeat(end - start);
  }
  return (prose + text.slice(prose.length)).replace(
    /<!--[^<>]*-->|"[^"\r\n]*"|“[^“”]*”|「[^「」]*」/g,
    blank,
  );
}

function leftoversIn(block: Block, linkLabels: Set<string>): Range[] {
  if (block.kind === 'code' || block.kind === 'html' || !MAY_HAVE_LEFTOVER.test(block.text)) return [];
  const prose = unquotedText(block);
  const brackets = [...prose.matchAll(BRACKETS)].filter(({ 0: whole, 1: words = '', index }) => {
    if (linkLabels.has(words.toLowerCase())) return false;
    const opensValue = /(?:^|[:：]|\[[ x]\])[\s*_]*$/.test(prose.slice(Math.max(0, index - 8), index));
    const endsValue = /^[*_. ]{0,4}(?:[\r\n]|$)/.test(
      prose.slice(index + whole.length, index + whole.length + 5),
    );
    return (
      PROMPT.test(words) || ((block.kind === 'heading' || (opensValue && endsValue)) && SLOT.test(words))
    );
  });
  const found = [...brackets, ...prose.matchAll(LEFTOVER)].map(({ 0: whole, index }) => [
    index,
    index + whole.length,
  ]);
  const stamp = EMPTY_STAMP.exec(prose)?.indices?.[1];
  if (stamp) found.push(stamp);
  if (found.length === 0) return [];
  const introductions = ancestorsOf(block).slice(0, 2);
  if (
    [block, ...introductions].some(({ text }) => SHOWS_A_FORM.test(text.slice(0, 200).split('[', 1)[0] ?? ''))
  )
    return [];
  return found
    .map(([start = 0, end = 0]) => ({ start: block.range.start + start, end: block.range.start + end }))
    .sort((a, b) => a.start - b.start);
}

/** One problem a section. */
function leftoverProblems(page: BankPage): Problem[] {
  const { text, blocks } = page.document;
  if (!MAY_HAVE_LEFTOVER.test(text)) return [];
  const definitions = text.matchAll(/^ {0,3}\[([^[\]\r\n]{1,120})\]: /gm);
  const linkLabels = new Set([...definitions].map(([, label = '']) => label.toLowerCase()));
  let section = 0;
  const leftovers = blocks.flatMap((block) => {
    if (block.kind === 'heading') section = block.line;
    return leftoversIn(block, linkLabels).map((range) => ({ file: page, range, section }));
  });
  return [...indexBy(leftovers, (leftover) => String(leftover.section)).values()].flatMap(
    ([first, ...related]): Problem[] =>
      first
        ? [
            {
              file: page,
              range: first.range,
              level: 'info',
              message: message('This is template text that was never filled in.'),
              related,
            },
          ]
        : [],
  );
}

function unwrittenSections(page: BankPage, blocks: Block[]): Problem[] {
  return blocks.flatMap((block, at): Problem[] => {
    const [heading, next] = [blocks[at - 1], blocks[at + 1]];
    const endsSection = !next || (next.kind === 'heading' && next.parent !== heading);
    const isProse = block.kind === 'paragraph' || block.kind === 'item';
    if (heading?.kind !== 'heading' || !endsSection || !isProse || block.text.length > 120) return [];
    const words = block.text.replace(/^[\s*_[(（]+|[\s*_\])）.。:…]+$/g, '');
    const isTodo =
      words === 'TODO' &&
      ![heading, heading.parent].some((above) => STATUS.test(above?.text.slice(0, 200) ?? ''));
    if (!isTodo && !UNWRITTEN.test(words)) return [];
    return [
      { file: page, range: block.range, level: 'info', message: message('This section is not written yet.') },
    ];
  });
}

/** A heading, a label with no value, a hint in brackets, or the head of a table. */
function isBlankForm({ kind, text, parent }: Block): boolean {
  return (
    (kind === 'heading' && !text.includes('\\n')) ||
    (kind === 'row' ? parent?.kind !== 'row' : /^(?:[^\r\n]{1,40}[:：]\**|\([^()]*\))$/.test(text))
  );
}

function problemsIn(page: BankPage): Problem[] {
  const blocks = page.document.blocks.filter(
    ({ kind, text }) => kind !== 'html' || !/^\s*<!--/.test(text) || !text.trimEnd().endsWith('-->'),
  );
  if (page.core && blocks.every(isBlankForm))
    return [{ ...titleOf(page), level: 'info', message: message('This file has no content yet.') }];
  const unwritten = unwrittenSections(page, blocks);
  const reported = new Set(unwritten.map(({ range }) => range.start));
  return [...unwritten, ...leftoverProblems(page).filter(({ range }) => !reported.has(range.start))];
}

export const placeholder: Rule = {
  name: 'placeholder',
  check({ bank, pages }) {
    const questions = indexBy(openQuestions(bank), ({ file }) => file);
    return pages
      .filter(({ role }) => role !== 'record')
      .flatMap((page) => [
        ...(questions.get(page.path) ?? []).map(({ line }): Problem => ({
          file: page,
          range: lineRange(page.document.text, page.document.lineStarts, line),
          level: 'info',
          message: message('This question is still open. Answer it, or let your agent do so.'),
        })),
        ...problemsIn(page),
      ]);
  },
};
