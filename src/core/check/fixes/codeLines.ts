// Which lines can leave a code block, and what has to be mended then. Charts and snippets of programs keep all of theirs.
import type { TextEdit } from '../../base/edits';
import { overlaps, positionAt, textOfLine } from '../../base/range';
import type { Claim } from '../../claims/claim';
import { pathsOf } from '../../claims/reading/paths';
import { commandsIn, isDiagram, isPlainCode, isShell } from '../../claims/reading/shell';
import { treeOf } from '../../claims/reading/trees';
import type { Block, Document } from '../../markdown/document';
import { indentOf, withoutLines } from './looseLines';

/** A line of a code block. Lines outside the block read as undefined. */
interface CodeLine {
  document: Document;
  line: number;
  textAt: (line: number) => string | undefined;
}

const replacing = ({ document }: CodeLine, line: number, column: number, text: string): TextEdit => {
  const start = (document.lineStarts[line - 1] ?? 0) + column;
  return { start, end: start + 1, text };
};

/** The branches that are not the last of their folder. */
const FORK = /[├┣|+]/;
const BRANCH = /[├└┣┗╰]|[|`+\\](?=--)/;

/** Where a row's words start; Infinity for a row of lines alone. */
function depthOf(row: string): number {
  const at = row.replaceAll('\t', '    ').search(/[^\s│|┃┆├└┣┗╰─━`+\\-]/);
  return at < 0 ? Infinity : at;
}

/** An entry leaves with all that is drawn under it. If it was the last of its folder, the one before it becomes that. */
function removalFromTree(place: CodeLine): TextEdit[] {
  const { document, line, textAt } = place;
  const own = textAt(line) ?? '';
  // Hand-drawn trees are often a column out.
  const isBelow = (at: number): boolean => depthOf(textAt(at) ?? '.') > depthOf(own) + 1;
  let last = line;
  for (let at = line + 1; isBelow(at); at += 1) if (depthOf(textAt(at) ?? '') < Infinity) last = at;
  let sibling = line - 1;
  while (isBelow(sibling)) sibling -= 1;
  if (textAt(line - 1) === undefined && !textAt(last + 1)?.trim()) return [];
  const edits = [withoutLines(document, line, last)];
  const column = own.search(BRANCH);
  const [mark = '', siblingMark = ''] = [own[column], textAt(sibling)?.[column]];
  const isLast = column >= 0 && !FORK.test(mark);
  if (!isLast || textAt(sibling)?.search(BRANCH) !== column || !FORK.test(siblingMark)) return edits;
  edits.push(replacing(place, sibling, column, mark));
  for (let at = sibling + 1; at < line; at += 1)
    if (/[│|┃┆]/.test(textAt(at)?.[column] ?? '')) edits.push(replacing(place, at, column, ' '));
  return edits;
}

const JSON_ENTRY = /^\s*"[^"]+"\s*:\s*"(?:[^"\\]|\\.)*"(,?)\s*$/;

/** The entry before a last one loses its comma. */
function removalFromJson(place: CodeLine, comma: string): TextEdit[] {
  const { document, line, textAt } = place;
  const above = textAt(line - 1)?.trimEnd() ?? '';
  const removal = withoutLines(document, line);
  if (comma) return /^\s*,/.test(textAt(line + 1) ?? '') ? [] : [removal];
  if (!/^\s*(?:\}|$)/.test(textAt(line + 1) ?? '')) return [];
  if (above.endsWith('{')) return [removal];
  return /["\]}\w],$/.test(above) ? [removal, replacing(place, line - 1, above.length - 1, '')] : [];
}

/** Lines that are one whole entry of a manifest or a list of settings, once a comment is cut off. */
const WHOLE_ENTRIES = [
  /^[\w-]+\s*=\s*(?:"[^"]*"|\{[^{}]*\})$/,
  /^(?:- )?(["']?)[\w.-]+(?:\[[\w,-]+\])?(?:,?[=<>~!]=?[\w.*]+)+\1,?$/,
  /^<Package\w+ [^<>]*\/>$/,
  /^(?:require )?[\w./-]+ v\d\S*$/,
  /^\w+[ (]+["'][\w.:-]+["']\)?$/,
  /^gem .*["']$/,
  /^\w+: \^\d\S*$/,
  /^(?:export +)?[A-Z][A-Z\d_]*=(?:[^\s"'\\]*|"[^"]*"|'[^']*')$/,
];

/** A line of such a script may be the only one of its branch, or text that a command is fed. */
const SHELL_GRAMMAR = /<<|^\s*(?:if|for|while|case|until)\b|[{(]\s*$/m;
const RUNS_ON = /(?:[\\`^|]|&&)\s*$/;

function isWholeCommand({ line, textAt }: CodeLine, { block }: Claim): boolean {
  const [above = '', own = '', below = ''] = [line - 1, line, line + 1].map(textAt);
  const hasOutput = /^\s*[$>%] /.test(own) && /^\s*[^\s$>%#]/.test(below);
  return (
    (isShell(block) || isPlainCode(block)) &&
    !SHELL_GRAMMAR.test(block.text) &&
    ![above, own].some((row) => RUNS_ON.test(row)) &&
    !hasOutput &&
    !/["']/.test(own.replace(/"[^"]*"|'[^']*'|\s#.*/g, '')) &&
    !/^\s*(?:export +)?\w+=/.test(own) &&
    commandsIn({ text: own, start: 0 }).length === 1
  );
}

const isComment = (row = ''): boolean => /^\s*(?:#(?!!)|\/\/)/.test(row);

/** A comment that was only about this line goes along. Nothing is offered that would leave the block empty. */
function removalOfEntry({ document, line, textAt }: CodeLine, block: Block): TextEdit[] {
  const isAlone = !textAt(line + 1)?.trim() || isComment(textAt(line + 1));
  const first = isAlone && isComment(textAt(line - 1)) && !isComment(textAt(line - 2)) ? line - 1 : line;
  // The later steps would have the wrong numbers.
  if (first < line && /^\W*(?:step )?\d+[.):]/i.test(textAt(first) ?? '')) return [];
  const removal = withoutLines(document, first, line);
  const rest =
    document.text.slice(block.range.start, removal.start) + document.text.slice(removal.end, block.range.end);
  return rest.trim() === '' ? [] : [removal];
}

export function removalFromCode(document: Document, claim: Claim): TextEdit[] {
  const { block, range } = claim;
  const lineOf = (offset: number): number => positionAt(document.lineStarts, offset).line;
  const [first, line, last] = [block.range.start, range.start, block.range.end].map(lineOf) as [
    number,
    number,
    number,
  ];
  const textAt = (at: number): string | undefined =>
    at < first || at > last ? undefined : textOfLine(document, at);
  const place = { document, line, textAt };
  const own = textAt(line) ?? '';
  const paths = pathsOf(block).filter((other) => lineOf(other.range.start) === line);
  const isQuoted = /^\s*>/.test(textOfLine(document, block.line));
  if (isQuoted || paths.some((other) => !overlaps(other.range, range))) return [];
  const entries = treeOf(block);
  if (entries) {
    const isEntry = entries.some((entry) => entry.range.start === range.start);
    const rest = own.slice(range.end - (document.lineStarts[line - 1] ?? 0));
    return isEntry && !/^(?:,| [/&+] | [\w-]+\.\w)/.test(rest) ? removalFromTree(place) : [];
  }
  if (isDiagram(block)) return [];
  const [, comma] = JSON_ENTRY.exec(own) ?? [];
  if (comma !== undefined) return removalFromJson(place, comma);
  const isEntry = WHOLE_ENTRIES.some((entry) => entry.test(own.replace(/\s(?:#|\/\/).*/, '').trim()));
  const holdsMore = indentOf(textAt(line + 1) ?? '') > indentOf(own);
  const isArgument = paths.some(({ source }) => source === 'argument');
  const isLoose = isEntry
    ? !RUNS_ON.test(textAt(line - 1) ?? '')
    : !isArgument && isWholeCommand(place, claim);
  return isLoose && !holdsMore ? removalOfEntry(place, block) : [];
}
