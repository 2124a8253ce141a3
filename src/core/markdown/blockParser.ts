// markdown-it's block rules, on a state that is quicker to set up and fill. This relies on its internals, hence the pinned version.
import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

const TAB_STOP = 4;

// Inline markup is parsed from source slices instead, which keeps its offsets exact.
export const blockParser = new MarkdownIt({ html: true }).disable([
  'inline',
  'text_join',
  'strip_references',
]);

/** Where each line starts and ends, and its indent in characters and columns. An empty line closes the list. */
function lineMarksOf(src: string): Pick<StateBlock, 'bMarks' | 'eMarks' | 'tShift' | 'sCount'> {
  const [bMarks, eMarks, tShift, sCount]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let start = 0, at = 0, columns = 0; at < src.length;) {
    if (src[at] === ' ' || src[at] === '\t') {
      columns += src[at] === ' ' ? 1 : TAB_STOP - (columns % TAB_STOP);
      at += 1;
      continue;
    }
    const lineBreak = src.indexOf('\n', at);
    const end = lineBreak < 0 ? src.length : lineBreak;
    bMarks.push(start);
    eMarks.push(end);
    tShift.push(at - start);
    sCount.push(columns);
    start = at = end + 1;
    columns = 0;
  }
  for (const marks of [bMarks, eMarks]) marks.push(src.length);
  for (const indents of [tShift, sCount]) indents.push(0);
  return { bMarks, eMarks, tShift, sCount };
}

/** No block but a paragraph, a table or an underlined heading opens with this. */
const PLAIN_OPENING = /[^\d`~>*_+[<#-]|\*\*[^*\s]|`[^`]|\[[ xX]\] /y;
const MAY_UNDERLINE = /[-=|:][-=|: \t]*(?:\n|$)/y;

const paragraphRule = blockParser.block.ruler.getRules('').at(-1);

function startsWith(pattern: RegExp, { src, bMarks, tShift }: StateBlock, line: number): boolean {
  pattern.lastIndex = (bMarks[line] ?? 0) + (tShift[line] ?? 0);
  return pattern.test(src);
}

// Most of a bank is list items of one plain line, and ten other rules would be asked about each.
blockParser.block.ruler.before('table', 'plain_line', (state, line, end) => {
  const isCode = (state.sCount[line] ?? 0) - state.blkIndent >= TAB_STOP;
  if (isCode || !startsWith(PLAIN_OPENING, state, line) || startsWith(MAY_UNDERLINE, state, line + 1))
    return false;
  const known = state.tokens.length;
  if (paragraphRule?.(state, line, end, false) && state.line === line + 1) return true;
  state.tokens.length = known;
  state.line = line;
  return false;
});

blockParser.block.State = class extends blockParser.block.State {
  /** markdown-it would find the lines by looking at every character. */
  constructor(...[src, ...rest]: ConstructorParameters<typeof blockParser.block.State>) {
    super('', ...rest);
    Object.assign(this, lineMarksOf(src));
    this.src = src;
    this.bsCount = new Array<number>(this.bMarks.length).fill(0);
    this.lineMax = this.bMarks.length - 1;
  }

  /** Building markdown-it's own tokens takes half of the parse. Its block rules need only these fields. */
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    if (nesting < 0) this.level -= 1;
    const token = { type, tag, level: this.level, map: null, content: '', info: '', markup: '' } as Token;
    if (nesting > 0) this.level += 1;
    this.tokens.push(token);
    return token;
  }
};
