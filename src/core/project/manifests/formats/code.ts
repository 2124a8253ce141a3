// Manifests that are programs are never run: only their literal parts are read, each in one pass.

const LONGEST_LINE = 1000;

/** Lines are cut short, which bounds the time that any pattern can take on one. */
export function cutLines(text: string): string[] {
  return text.split('\n').map((line) => line.slice(0, LONGEST_LINE));
}

const isQuote = (character: string | undefined): boolean => character === '"' || character === "'";

function endOf(text: string, closer: string, from: number): number {
  const index = text.indexOf(closer, from);
  return index < 0 ? text.length : index + closer.length;
}

/** The offset after the string that opens at `start`. An unclosed one ends with its line. */
function endOfString(text: string, start: number): number {
  const quote = text.charAt(start);
  if (text.startsWith(quote.repeat(3), start)) return endOf(text, quote.repeat(3), start + 3);
  let index = start + 1;
  while (index < text.length && text[index] !== quote && text[index] !== '\n') {
    index += text[index] === '\\' ? 2 : 1;
  }
  return index + 1;
}

/** The style `//` includes block comments. */
export function codeIn(text: string, style: '#' | '//'): string {
  const kept: string[] = [];
  let from = 0;
  for (let index = 0; index < text.length;) {
    const block = style === '//' && text.startsWith('/*', index);
    if (block || text.startsWith(style, index)) {
      kept.push(text.slice(from, index), block ? ' ' : '\n');
      from = index = block ? endOf(text, '*/', index + 2) : endOf(text, '\n', index);
    } else {
      index = isQuote(text[index]) ? endOfString(text, index) : index + 1;
    }
  }
  return kept.join('') + text.slice(from);
}

/** The contents of the string literals, and the code that is left without them. */
export function literalsIn(code: string): { strings: string[]; rest: string } {
  const strings: string[] = [];
  let rest = '';
  for (let index = 0; index < code.length;) {
    if (isQuote(code[index])) {
      const end = endOfString(code, index);
      strings.push(code.slice(index + 1, end - 1));
      index = end;
    } else {
      rest += code.charAt(index++);
    }
  }
  return { strings, rest };
}

/** What stands between the bracket that ends each match of `opening` and its partner. */
export function bracketsAfter(code: string, opening: RegExp): { match: RegExpExecArray; inside: string }[] {
  const found = [];
  const search = new RegExp(opening, 'g');
  for (let match = search.exec(code); match; match = search.exec(code)) {
    let index = search.lastIndex;
    for (let depth = 1; index < code.length;) {
      const character = code.charAt(index);
      if ('([{'.includes(character)) depth++;
      if (')]}'.includes(character) && --depth === 0) break;
      index = isQuote(character) ? endOfString(code, index) : index + 1;
    }
    found.push({ match, inside: code.slice(search.lastIndex, index) });
    search.lastIndex = index;
  }
  return found;
}
