import type { TextEdit } from '../base/edits';
import { message, type Message } from '../base/message';
import { lineRange, lineStartsOf, type Range } from '../base/range';
import { fenceAfter } from '../markdown/fences';
import { isCurrent, isNewer, partHashOf, STAMP, stampOf, standsFor } from './stamp';

const BEGIN = /^(?:<!--|#)\s*memory-bank:begin\b/;
const END = /^(?:<!--|#)\s*memory-bank:end\b/;
const WHOLE_BEGIN = new RegExp(`^(?:<!--|#) memory-bank:begin ${STAMP}(?: -->)?$`);
const WHOLE_END = /^(?:<!-- memory-bank:end -->|# memory-bank:end)$/;
const PART = /^<!-- memory-bank:part hash=([0-9a-f]+) -->[ \t]*$/m;

/** Markdown may come in parts, each with its own hash, so that branches which change different parts merge. */
export type BlockText = string | string[];

/** Markdown, or a file whose comments start with `#`, such as TOML and .gitignore. */
export type Syntax = 'markdown' | 'hash';

/** Why a file's block must not be touched. */
export type Obstacle = 'edited' | 'newer' | 'broken' | 'open-fence';

/** A range runs from the opening marker to the end of the closing one, without its line ending. */
export type ManagedBlock =
  { state: 'absent' | 'open-fence' | 'broken' } | { state: 'intact' | 'edited' | 'newer'; range: Range };

/** No edits and no obstacle means that the file is already as wanted. */
export interface BlockChange {
  edits: TextEdit[];
  obstacle?: Obstacle;
}

export function findBlock(text: string): ManagedBlock {
  const { markers, endsInFence } = markersOf(text);
  const [begin, end] = markers;
  if (!begin) return { state: endsInFence ? 'open-fence' : 'absent' };
  if (!end || markers.length > 2 || !BEGIN.test(begin.text) || !END.test(end.text))
    return { state: 'broken' };

  const range = { start: begin.start, end: end.end };
  if (isNewer(begin.text)) return { state: 'newer', range };
  const { first, later } = partsIn(text.slice(begin.end, end.start));
  const intact =
    WHOLE_BEGIN.test(begin.text) &&
    WHOLE_END.test(end.text) &&
    standsFor(begin.text, first) &&
    later.every((part) => part.hash === partHashOf(part.text));
  return { state: intact ? 'intact' : 'edited', range };
}

/** Replaces the block, or adds one at the end. */
export function writeBlock(text: string, body: BlockText, syntax: Syntax = 'markdown'): BlockChange {
  const block = findBlock(text);
  if (block.state === 'absent') {
    const ending = lastLineEnding(text);
    const added = render(body, ending, syntax);
    const at = { start: text.length, end: text.length };
    if (text === '') return { edits: [{ ...at, text: added + ending }] };
    // A missing final line ending stays missing, which is how removal knows to take two endings back.
    const padded = text.endsWith(ending) ? ending + added + ending : ending + ending + added;
    return { edits: [{ ...at, text: padded }] };
  }
  if (block.state !== 'intact') return { edits: [], obstacle: block.state };

  const current = text.slice(block.range.start, block.range.end);
  if (holds(current, body, syntax)) return { edits: [] };
  return { edits: [{ ...block.range, text: render(body, lastLineEnding(current), syntax) }] };
}

/** Takes back the block and the line endings that came with it. */
export function removeBlock(text: string): BlockChange {
  const block = findBlock(text);
  if (block.state === 'absent' || block.state === 'open-fence') return { edits: [] };
  if (block.state !== 'intact') return { edits: [], obstacle: block.state };

  const after = /^(?:\r\n?|\n)/.exec(text.slice(block.range.end))?.[0] ?? '';
  const before =
    text.slice(Math.max(0, block.range.start - 4), block.range.start).match(/\r\n?|\n|./gs) ?? [];
  const [lineEnd = '', blankLine = ''] = before.slice(-2);
  const followsBlankLine = /[\r\n]/.test(lineEnd) && blankLine !== '';
  const padding = followsBlankLine ? (after ? '' : lineEnd) + blankLine : '';
  return {
    edits: [{ start: block.range.start - padding.length, end: block.range.end + after.length, text: '' }],
  };
}

export function explainObstacle(path: string, obstacle: Obstacle): Message {
  switch (obstacle) {
    case 'edited':
      return message(
        'The generated block in {0} was edited, so it is left alone. For a fresh one, delete it with its markers.',
        path,
      );
    case 'newer':
      return message('The block in {0} comes from a newer Memory Bank Keeper, so it is left alone.', path);
    case 'broken':
      return message(
        'The memory-bank markers in {0} are not one begin and one end, so it is left alone.',
        path,
      );
    case 'open-fence':
      return message(
        '{0} ends inside a code fence, so it is left alone. Close the fence and try again.',
        path,
      );
  }
}

function partsIn(text: string): { first: string; later: { hash: string; text: string }[] } {
  const [first = '', ...rest] = text.split(PART);
  const later = rest.flatMap((hash, at) => (at % 2 === 0 ? [{ hash, text: rest[at + 1] ?? '' }] : []));
  return { first, later };
}

/** Whether an intact block has the hashes that `body` would get. */
function holds(block: string, body: BlockText, syntax: Syntax): boolean {
  const [first = '', ...later] = [body].flat();
  const hashes = partsIn(block).later.map(({ hash }) => hash);
  return isCurrent(block, first, syntax === 'markdown') && hashes.join() === later.map(partHashOf).join();
}

function render(body: BlockText, ending: string, syntax: Syntax): string {
  const [first = '', ...later] = [body].flat();
  const marker = (words: string): string =>
    syntax === 'markdown' ? `<!-- memory-bank:${words} -->` : `# memory-bank:${words}`;
  const pieces = [
    marker(`begin ${stampOf(first, syntax === 'markdown')}`),
    first,
    ...later.flatMap((part) => [marker(`part hash=${partHashOf(part)}`), part]),
    marker('end'),
  ];
  return pieces
    .map((piece) => linesOf(piece).join(ending))
    .join(ending.repeat(syntax === 'markdown' ? 2 : 1));
}

function linesOf(body: string): string[] {
  return body.trim().split(/\r\n?|\n/);
}

/** The last one, since an LF added after a lone CR would merge with it. */
function lastLineEnding(text: string): string {
  return text.match(/\r\n?|\n/g)?.at(-1) ?? '\n';
}

/** Markers count only at the start of a line and outside code fences; elsewhere they are examples. */
function markersOf(text: string): { markers: (Range & { text: string })[]; endsInFence: boolean } {
  const markers: (Range & { text: string })[] = [];
  const starts = lineStartsOf(text);
  let fence = '';
  for (let line = 1; line <= starts.length; line++) {
    const range = lineRange(text, starts, line);
    const content = text.slice(range.start, range.end).trimEnd();
    fence = fenceAfter(fence, content);
    if (!fence && (BEGIN.test(content) || END.test(content))) markers.push({ ...range, text: content });
  }
  return { markers, endsInFence: fence !== '' };
}
