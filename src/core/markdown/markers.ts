import type { Range } from '../base/range';

/** The comments that our commands leave in a bank. Later releases read these, so each carries its format's version. */
export type MarkerKind = 'archive' | 'reviewed' | 'topic' | 'topics';

export function marker(kind: MarkerKind, ...details: string[]): string {
  return `<!-- memory-bank:${[kind, 'v1', ...details].join(' ')} -->`;
}

/** Matches every marker of the kind, of any version. Its group holds the details. */
export function markerPattern(kind: MarkerKind): RegExp {
  return new RegExp(`<!-- memory-bank:${kind} v\\d+ ?([^<>\\r\\n]{0,200}?) ?-->`, 'g');
}

/** The words in the comments around a block: the user's notes, the agent's part of an index, and our generated text. */
const BLOCKS = {
  user: ['USER_BLOCK_START', 'USER_BLOCK_END'],
  machine: ['MACHINE_BLOCK_START', 'MACHINE_BLOCK_END'],
  managed: ['memory-bank:begin', 'memory-bank:end'],
} as const;

type BlockKind = keyof typeof BLOCKS;

/** People and other tools write these too, so the spacing is free. */
const comment = (word: string): string => String.raw`<!--\s*${word}`;

export const blockStart = (kind: BlockKind): RegExp => new RegExp(comment(BLOCKS[kind][0]));

export const blockEnd = (kind: BlockKind): RegExp => new RegExp(comment(BLOCKS[kind][1]));

/** Its groups are the text within and the closing marker. A block that is never closed runs to the end of the file. */
const block = (kind: BlockKind): string =>
  `${blockStart(kind).source}(?:[^<>]{0,200}-->)?([^]*?)(?:(${blockEnd(kind).source})|$)`;

export const USER_BLOCK = new RegExp(block('user'), 'g');

export const MANAGED_BLOCK = new RegExp(block('managed'), 'g');

export const managedRangesIn = (text: string): Range[] =>
  [...text.matchAll(MANAGED_BLOCK)].map(({ index, 0: whole }) => ({
    start: index,
    end: index + whole.length,
  }));

/** A line that we wrote: a summary of commits by an earlier release, the link to the archive, or a question. */
export const OUR_LINE = /<!-- memory-bank:(?:summary|archive) |^(?:> )?❓/;

/** What a split wrote: a heading with the marked line below it, or an entry of the index. */
export const SIGNPOST =
  /^#+ .*[\r\n]+.*<!-- memory-bank:topics? .*|^[-*+] \[[^\]\r\n]*\]\((?:\.\.\/)?topics\/.*/gm;

/** The blocks that no edit of ours to a page may touch. */
export const FENCED_OFF = new RegExp(`${block('user')}|${block('managed')}`, 'g');
