import { hasLetter, isVariableName } from '../base/names';
import type { Block } from '../markdown/document';
import { technologiesNamed } from '../project/technologies/catalogue';
import type { SymbolMention } from './claim';
import { shapeOf } from './pathWords';
import { commandLinesOf, isDiagram, isPlainCode, isShell } from './shell';
import { linesOf, proseOf, withoutAddresses, type Line } from './wording';

/** Two words or more in one name. A single word is as likely to be English. */
const COMPOUND = /[a-z]{2}[A-Z][a-z]|[a-z]{3}[A-Z]{2}|[A-Za-z\d]_[A-Za-z]/;
const NAMING_STYLE = /(?:camel|pascal|snake|kebab)_?case$/i;
const NAME = /[A-Za-z_][\w]*/g;
const EXPRESSION = /^[@$]?[A-Za-z_]\w*(?:(?:\.|::|->|#)[A-Za-z_]\w*)*(?:<[^<>]*>)?(?:\(.*\))?$/;
const DEFINITION =
  /^\s*(?:\w+ ){0,3}?(?:class|interface|struct|enum|protocol|trait|function|def|fn|func|fun) (\w+)/;
const MERMAID_WORDS = /Diagram$|^(?:classDef|linkStyle|dateFormat|axisFormat|gitGraph)$/;
const SETTING = /^(?:export +)?([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)=/;

const isSymbol = (name: string): boolean =>
  name.length >= 6 && COMPOUND.test(name) && !NAMING_STYLE.test(name) && technologiesNamed(name).length === 0;

function mention(name: string, start: number, source: SymbolMention['source'], block: Block): SymbolMention {
  const offset = start - block.range.start;
  const before =
    block.text
      .slice(Math.max(0, offset - 200), offset)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  // `A`, `B` and `C` share the subject's place.
  const isSubject = block.kind === 'code' ? source === 'code' : !hasLetter(before.replace(/`[^`]+`/g, ''));
  return { name, source, isSubject, block, range: { start, end: start + name.length } };
}

function inCodeSpan({ text, start }: Line, block: Block): SymbolMention[] {
  const code = SETTING.exec(text)?.[1] ?? text;
  if (!EXPRESSION.test(code) || shapeOf(code) === 'file') return [];
  const isOneName = /^(?:[A-Z][a-z]{3,}|[a-z]{4,}\(\))$/.test(code) && technologiesNamed(code).length === 0;
  return [...code.replace(/[(<].*/, '').matchAll(NAME)]
    .filter(([name]) => isOneName || isSymbol(name))
    .map((found) => mention(found[0], start + text.indexOf(code) + found.index, 'code', block));
}

function inRunningText({ text, start }: Line, block: Block): SymbolMention[] {
  if (!COMPOUND.test(text)) return [];
  return [...text.matchAll(/(?<![\w./\\@<{-]|(?<!\w)\[)[A-Za-z]\w*(?![\w/\\-]|\.\w|\*[^*])/g)]
    .filter(([name]) => isSymbol(name))
    .map((found) => {
      const isBold =
        text.slice(0, found.index).endsWith('**') &&
        /^(?:\(\))?:?\*\*/.test(text.slice(found.index + found[0].length));
      return mention(found[0], start + found.index, isBold ? 'bold' : 'prose', block);
    });
}

/** Of a code block, only definitions and settings are read: the rest sketches a pattern with invented names. */
export function symbolsOf(block: Block): SymbolMention[] {
  if (block.kind === 'html') return [];
  if (block.kind !== 'code') {
    if (block.spans.length === 0 && !COMPOUND.test(block.text)) return [];
    return [
      ...commandLinesOf(block).flatMap((span) => inCodeSpan(span, block)),
      ...linesOf(block, proseOf(block)).flatMap((line) => inRunningText(line, block)),
    ];
  }
  if (isDiagram(block)) {
    const names = linesOf(block, withoutAddresses(block.text)).flatMap((line) => inRunningText(line, block));
    // Mermaid's own words and node ids look like code.
    const isNodeId = ({ name }: SymbolMention): boolean =>
      block.language === 'mermaid' &&
      (isVariableName(name) ||
        MERMAID_WORDS.test(name) ||
        new RegExp(`\\b${name}(?:[[{]|\\([^)])|(?:participant|actor) ${name} as`).test(block.text));
    return names.filter((named) => !isNodeId(named));
  }
  const definitions = linesOf(block).flatMap(({ text, start }) => {
    const [whole, name] = DEFINITION.exec(text) ?? [];
    return whole && name && isSymbol(name)
      ? [mention(name, start + whole.length - name.length, 'snippet', block)]
      : [];
  });
  // Some blocks are lists in all but name.
  const entries = linesOf(block).flatMap(({ text, start }) => {
    const [, lead, name] = /^(\s*[-*] )(\w+)(?:\(\))?(?::| -) [A-Z]/.exec(text) ?? [];
    const isList = lead && name && isSymbol(name) && !/ya?ml/.test(block.language ?? '');
    return isList ? [mention(name, start + lead.length, 'code', block)] : [];
  });
  const holdsSettings =
    isShell(block) || isPlainCode(block) || /env|ini|properties/.test(block.language ?? '');
  const settings = (holdsSettings ? linesOf(block) : []).flatMap(({ text, start }) => {
    const name = SETTING.exec(text.trimStart())?.[1];
    return name ? [mention(name, start + text.indexOf(name), 'code', block)] : [];
  });
  return [...definitions, ...entries, ...settings];
}
