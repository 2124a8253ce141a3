// What a split writes to lead from a core page to its topics, and back.
import { rememberingFor } from '../base/remembering';
import type { Block, Document } from './document';
import { markerPattern } from './markers';

/** A core page's list of its topics. */
export interface TopicIndex {
  /** The sentence that bears the marker. */
  intro: Block;
  /** One a topic: its link, and what it covers. */
  entries: Block[];
}

const OPENS_WITH_LINK = /^\[[^\]]*\]\(/;

function markedIn({ text, blocks }: Document, kind: 'topic' | 'topics'): { at: number; details: string } {
  if (!text.includes(`memory-bank:${kind} `)) return { at: -1, details: '' };
  const markOf = (block?: Block): RegExpExecArray | null =>
    block && block.kind !== 'code' ? new RegExp(`${markerPattern(kind).source}\\s*$`).exec(block.text) : null;
  const at = blocks.findIndex(markOf);
  return { at, details: markOf(blocks[at])?.[1] ?? '' };
}

export function topicIndexOf(document: Document): TopicIndex | undefined {
  const { at } = markedIn(document, 'topics');
  const intro = document.blocks[at];
  if (!intro) return undefined;
  const below = document.blocks.slice(at + 1);
  const end = below.findIndex(({ kind }) => kind !== 'item');
  const list = end < 0 ? below : below.slice(0, end);
  return { intro, entries: list.filter(({ text }) => OPENS_WITH_LINK.test(text)) };
}

export const topicMarkerOf = (document: Document): Block | undefined =>
  document.blocks[markedIn(document, 'topic').at];

/** What a topic's marker says it came from. */
export const markedSourceOf = (document: Document): string => markedIn(document, 'topic').details;

/** The index, and a topic's title. They repeat words that are checked where they stand, so only their links count. */
export const signpostsOf = rememberingFor((document: Document): Set<Block> => {
  const index = topicIndexOf(document);
  const title = document.blocks[markedIn(document, 'topic').at - 1];
  return new Set([...(index ? [index.intro, ...index.entries] : []), ...(title?.isTitle ? [title] : [])]);
});
