import { indexBy } from '../base/grouping';
import { baseName } from '../base/paths';
import type { Block } from '../markdown/document';
import { parseDocument } from '../markdown/parse';
import { linesOf, type Line } from './wording';

const DECISIONS =
  /decision|\badrs?\b|decisi[oó]n|decis[õã]|décision|entscheidung|решени|決定|决策|决定|決策|결정/i;

/** One decision, with its details. */
export type Decision = Line[];

/** The items and paragraphs under a heading about decisions, or anywhere in a file that is named for them. */
export function decisionsOf(path: string, text: string): Decision[] {
  const isLog = DECISIONS.test(baseName(path));
  if (!isLog && !DECISIONS.test(text)) return [];
  const entries = new Map<Block, Decision>();
  for (const block of parseDocument(text).blocks) {
    if (block.kind === 'heading') continue;
    const chain = [block];
    for (let above = block.parent; above; above = above.parent) chain.unshift(above);
    if (!isLog && !chain.some(({ kind, text }) => kind === 'heading' && DECISIONS.test(text))) continue;
    const entry = chain.find(({ kind }) => kind === 'item') ?? block;
    entries.set(entry, [...(entries.get(entry) ?? []), ...linesOf(block.text)]);
  }
  return [...entries.values()].filter((lines) => lines.length > 0);
}

/** A decision lives on in a new line that opens like it or shares much with it, going by the words that no other decision has. */
export function rewordingTest(
  decisions: Decision[],
  before: string,
  after: string,
): (decision: Decision) => boolean {
  const old = new Set(linesOf(before).map(String));
  const added = linesOf(after).filter((line) => !old.has(String(line)));
  const users = indexBy(decisions, (lines) => [...new Set(lines.flat())]);
  return (decision) => {
    const own = new Set(decision.flat().filter((word) => users.get(word)?.length === 1));
    return added.some((line) => {
      const shared = new Set(line.filter((word) => own.has(word))).size;
      const opensAlike = line.slice(0, 2).every((word, at) => own.has(word) && word === decision[0]?.[at]);
      return shared >= 2 && (opensAlike || shared >= Math.min(own.size, line.length) / 2);
    });
  };
}
