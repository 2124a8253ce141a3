import type { Range } from '../../base/range';
import { isDiagram } from '../../claims/reading/shell';
import { treeOf } from '../../claims/reading/trees';
import { linesOf, type Line } from '../../claims/reading/wording';
import type { Block } from '../../markdown/document';
import type { Part } from './statement';
import { wordingOf } from './wording';

// Lengths leave out markup and white space, so that reformatting splits nothing anew.
const SHORT_PARAGRAPH = 240;
const SHORT_ITEM = 400;
const SHORT_CODE = 900;

/** Not after an abbreviation, an initial, or the numeral or letter of a list. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|etc|vs|ex|ej|approx|incl|\d)|(?:^|[\s(])[*_]{0,3}(?:[IVX]{2,5}|[ivx]{2,5}|[A-Za-z])|\.)[.!?][*_)"”]{0,3}(?=\s+[^\sa-z])|[。！？][*_）」]{0,3}/g;
const BRANCH = /^[\s│|┃┆]*(?:[├└┣┗╰]|[|`+\\]--+ )/mu;
const DRAWING = /^(?:[\s│┃┆├└┣┗╰─━]|\||[`+\\]?-{2,}|[-*] )*/u;
/** These draw a chart, and say nothing. */
const CHART_SYNTAX =
  /^(?:(?:graph|flowchart|direction)\b\s*\w{0,2};?|\w+Diagram\S*|end|(?:style|classDef|linkStyle|%%).*)$/;
const CHART_NODE = /\b(\w+)\s*(?:\[.{0,500}?\]|\(.{0,500}?\)|\{.{0,500}?\}|\sas\s.*)/g;

function partAt(block: Block, { start, end }: Range, form: Part['form'], leads: string[] = []): Part {
  const whole = block.text.slice(start - block.range.start, end - block.range.start);
  const text = whole.trim();
  const from = start + whole.length - whole.trimStart().length;
  return { block, range: { start: from, end: from + text.length }, text, form, leads };
}

const rangeOf = ({ start, text }: Line): Range => ({ start, end: start + text.length });

const splitAt = (block: Block, ends: number[], form: Part['form']): Part[] =>
  [...ends, block.range.end].map((end, at) =>
    partAt(block, { start: ends[at - 1] ?? block.range.start, end }, form),
  );

function sentencesOf(block: Block): Part[] {
  const limit = block.kind === 'item' ? SHORT_ITEM : SHORT_PARAGRAPH;
  const isShort = block.text.length <= limit || wordingOf(block.text).length <= limit;
  const ends = (isShort ? [] : [...block.text.matchAll(SENTENCE_END)])
    .map(({ index, 0: mark }) => block.range.start + index + mark.length)
    .filter((end) => !block.spans.some((span) => span.start < end && end <= span.end));
  return splitAt(block, ends, 'prose');
}

function treeLinesOf(block: Block): Part[] {
  const above: { depth: number; name: string }[] = [];
  return linesOf(block).flatMap((line) => {
    const drawing = DRAWING.exec(line.text)?.[0] ?? '';
    if (drawing === line.text) return [];
    const depth = drawing.replaceAll('\t', '    ').length;
    // Hand-drawn trees are often a column out.
    while ((above.at(-1)?.depth ?? -2) >= depth - 1) above.pop();
    const leads = above.map(({ name }) => name);
    const part = partAt(block, { ...rangeOf(line), start: line.start + drawing.length }, 'tree', leads);
    above.push({ depth, name: part.text.split(/\s{2,}|\s+(?:#|\/\/|←|- )/, 1)[0] ?? '' });
    return [part];
  });
}

function chartLinesOf(block: Block): Part[] {
  const nodes = block.language === 'mermaid' ? [...block.text.matchAll(CHART_NODE)].reverse() : [];
  const labels = new Map(nodes.map(([whole, name]) => [name, whole]));
  return linesOf(block)
    .filter(({ text }) => !CHART_SYNTAX.test(text.trim()))
    .map((line) => {
      const leads = (line.text.match(/\w+/g) ?? []).flatMap((name) => labels.get(name) ?? []);
      return partAt(block, rangeOf(line), 'chart', leads);
    });
}

/** A long listing ends at its next blank line, or at any line once it is twice as long. */
function listingsOf(block: Block): Part[] {
  const ends: number[] = [];
  let size = 0;
  for (const { 0: line, index } of block.text.matchAll(/^.*(?:\r\n?|\n)/gm)) {
    const own = line.replace(/\s/g, '').length;
    size += own;
    if (size < (own === 0 ? SHORT_CODE : 2 * SHORT_CODE)) continue;
    ends.push(block.range.start + index + line.length);
    size = 0;
  }
  return splitAt(block, ends, 'code');
}

export function partsOf(block: Block): Part[] {
  if (block.kind === 'row') return [partAt(block, block.range, 'prose')];
  if (block.kind === 'html') return linesOf(block).map((line) => partAt(block, rangeOf(line), 'prose'));
  if (block.kind !== 'code') return BRANCH.test(block.text) ? treeLinesOf(block) : sentencesOf(block);
  if (treeOf(block)) return treeLinesOf(block);
  return isDiagram(block) ? chartLinesOf(block) : listingsOf(block);
}
