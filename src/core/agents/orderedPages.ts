import phrases from '../../../templates/instructions.json';
import type { Bank, BankFile } from '../bank/bank';
import { blockEnd, blockStart } from '../bank/markers';
import { baseName } from '../text/paths';
import { standingOrdersOf } from './existingInstructions';

const EVERY_PAGE = new RegExp(
  [
    String.raw`\b(?:all|every|each) (?:[\w\x60*/.-]+ ){0,4}(?:files?|pages?|documents?)\b|\b(?:entire|whole|everything)\b`,
    '(?:すべて|全て|全)の?.{0,20}ファイル',
    '(?:所有|全部).{0,20}(?:文件|檔案)',
    'все .{0,20}файлы',
    String.raw`\b(?:todos os|todos los|tous les) `,
  ].join('|'),
  'i',
);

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
  if (orders.some((order) => EVERY_PAGE.test(order))) return core;
  // Whoever is told to read an indexed bank starts at its index, which sends them on.
  if (orders.length === 0 || isIndexed) return [];
  const named = core.filter(({ path }) => others.includes(baseName(path)));
  return named.length > 0 ? named : core;
}
