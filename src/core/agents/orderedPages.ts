import phrases from '../../../templates/instructions.json';
import type { Bank, BankFile } from '../bank/bank';
import { baseName } from '../base/paths';
import { blockEnd, blockStart } from '../markdown/markers';
import { standingOrdersOf } from './existingInstructions';

const SOME_WORDS = String.raw`(?:[\w\x60*/.-]+ ){0,4}\x60?`;
/** As in "only this page, not the entire bank". */
const EXCLUDED = /\b(?:not|rather than|instead of) (?:the )?(?:all|every|entire|whole)\w*/gi;

const EVERY_PAGE = new RegExp(
  [
    String.raw`\ball ${SOME_WORDS}(?:files|pages|documents)\b`,
    String.raw`\b(?:every|each) ${SOME_WORDS}(?:file|page|document)\b`,
    String.raw`\b(?:entire|whole) ${SOME_WORDS}(?:memory[ _-]?bank(?!/\w)|bank|folder|directory)|\beverything\b(?! else)`,
    '(?:すべて|全て|全)の?.{0,20}ファイル',
    '(?:所有|全部).{0,20}(?:文件|檔案)',
    String.raw`\bcontents of (?:the )?\x60?[\w./-]*memory[ _-]?bank(?!/\w)`,
    String.raw`все .{0,20}файлы|содержимое \S*memory[ _-]?bank(?!/\w)`,
    String.raw`\b(?:todos os|todos los|tous les) `,
  ].join('|'),
  'i',
);

export const asksForEveryPage = (order: string): boolean => EVERY_PAGE.test(order.replace(EXCLUDED, ''));

const OUR_BLOCK = new RegExp(`${blockStart('managed').source}[^]*?(?:${blockEnd('managed').source}|$)`, 'g');
const LEAVES_THE_REST = phrases.reading.essentials.split('}}').at(-1) ?? '';

/** The core pages that a rule has the agent read for every task, whatever mode or layout the bank has. */
export function pagesOrderedBy(rule: string, { files, layout }: Bank): BankFile[] {
  const isIndexed = layout === 'indexed';
  const others = rule.replace(OUR_BLOCK, (block) =>
    isIndexed || block.includes(LEAVES_THE_REST) ? '' : block,
  );
  // Our instructions can also be pasted in without their markers.
  const orders = others.includes(LEAVES_THE_REST) ? [] : standingOrdersOf(others);
  const core = files.filter((file) => file.core);
  if (orders.some(asksForEveryPage)) return core;
  // Whoever is told to read an indexed bank starts at its index, which sends them on.
  if (orders.length === 0 || isIndexed) return [];
  const named = core.filter(({ path }) => others.includes(baseName(path)));
  return named.length > 0 ? named : core;
}
