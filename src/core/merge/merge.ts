// Merges two versions of a bank page by section and entry.
import type { Setting } from './additions';
import { align } from './alignment';
import { raiseDoubts } from './doubts';
import { readVersion } from './entries';
import { chunksOf } from './layout';
import { narrowed } from './lines';
import { bySide, changedOf, type Chunk, type Sides, type Versions } from './pieces';
import { withOneIndex } from './signposts';
import { piecesOf, stretchesIn } from './weave';

export interface MergeOptions {
  path: string;
  labels?: Sides<string>;
  markerSize?: number;
}

export interface MergedPage {
  text: string;
  conflicts: number;
}

const BOM = '\uFEFF';

function homeOf(path: string): Setting['home'] {
  if (/(?:^|\/)archive\/[^/]+$/.test(path)) return 'archive';
  return /(?:^|\/)topics\/[^/]+$/.test(path) ? 'topic' : undefined;
}

const isCrlf = (text: string): boolean => text.includes('\r\n') && !/(?<!\r)\n/.test(text);

/** A file with mixed line endings keeps them. */
function plainOf(text: string): string {
  const plain = (isCrlf(text) ? text.replaceAll('\r\n', '\n') : text).replace(/^\uFEFF/, '');
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}

function mergeTexts(texts: Versions<string>, home: Setting['home']): Chunk[] {
  if (texts.ours === texts.base || texts.theirs === texts.base) return [changedOf(texts)];
  // Two pages that were written apart are two versions of everything.
  if (texts.base === '' && !home) return narrowed(texts);
  const read = (sides: Sides<string>): Sides<ReturnType<typeof readVersion>> =>
    bySide((side) => readVersion(sides[side], home === 'archive'));
  const base = readVersion(texts.base, home === 'archive');
  let sides = read(texts);
  const joined = base.entries.some(({ signpost }) => signpost === 'index') ? undefined : withOneIndex(sides);
  if (joined) sides = read(joined);
  const aligned = { base: base.entries, ...bySide((side) => align(base.entries, sides[side].entries)) };
  const stretches = stretchesIn(aligned, home);
  raiseDoubts(stretches, aligned);
  const tail = changedOf({ base: base.tail, ...bySide((side) => sides[side].tail) });
  return [...chunksOf(stretches.flatMap((stretch) => piecesOf(stretch, aligned))), tail];
}

/** What cannot be settled is left between git's conflict markers. */
export function mergePage(
  texts: Versions<string>,
  { path, labels = { ours: 'ours', theirs: 'theirs' }, markerSize = 7 }: MergeOptions,
): MergedPage {
  const each = <T>(read: (text: string) => T): Versions<T> => ({
    base: read(texts.base),
    ...bySide((side) => read(texts[side])),
  });
  const chunks = mergeTexts(each(plainOf), homeOf(path));
  const [open, divide, close] = [...'<=>'].map((sign) => sign.repeat(markerSize));
  const marked = ({ ours, theirs }: Sides<string>): string =>
    `${open} ${labels.ours}\n${ours}${divide}\n${theirs}${close} ${labels.theirs}\n`;
  const conflicts = chunks.filter((chunk) => typeof chunk !== 'string').length;
  let text = chunks.map((chunk) => (typeof chunk === 'string' ? chunk : marked(chunk))).join('');
  if (changedOf(each(isCrlf))) text = text.replace(/\r?\n/g, '\r\n');
  if (conflicts === 0 && changedOf(each((whole) => /[^\n]$/.test(whole)))) text = text.replace(/\r?\n$/, '');
  return { text: (changedOf(each((whole) => whole.startsWith(BOM))) ? BOM : '') + text, conflicts };
}
