import type { Range } from '../base/range';

export interface FrontMatter {
  range: Range;
  /** Every scalar is a string. */
  data: Record<string, unknown>;
}

export interface Section {
  /** Without Markdown marks. */
  title: string;
  level: number;
  /** The heading's line, from 1. */
  line: number;
  /** From the heading to the next one of the same or a higher level. */
  range: Range;
  children: Section[];
}

export type TaskState = 'done' | 'open' | 'doing';

export interface Task {
  state: TaskState;
  /** Without its mark. */
  text: string;
  /** The checkbox or emoji. */
  mark: Range;
}

/** Inline markup. The range holds the content of a code span or strike-through, or a link's target. */
export interface Span extends Range {
  kind: 'code' | 'link' | 'struck';
}

/** A heading, paragraph, list item's own text, table row, code block or piece of HTML. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'code' | 'html';
  /** Without list, quote and heading marks or fence lines. */
  range: Range;
  /** The source text of `range`. */
  text: string;
  /** The first and last line, fences included. */
  line: number;
  lastLine: number;
  spans: Span[];
  /** What introduces it: the parent item, the table's header row, a lead-in line or the heading. */
  parent?: Block;
  task?: Task;
  /** The first heading, when it is of level 1: it names the page, not a topic. */
  isTitle?: boolean;
  /** A code block's language, in lower case. */
  language?: string;
}

export interface Document {
  text: string;
  lineStarts: number[];
  frontMatter?: FrontMatter;
  tags: string[];
  /** The outermost sections. */
  sections: Section[];
  blocks: Block[];
  /** The lines that give reference links their targets. They show nothing, so they stand apart. */
  definitions: Block[];
  /** The first line that is nested beyond the parser's limit. Text from there on may be in no block. */
  tooDeepAt?: number;
  /** The line of a fence that runs on to the end of the file. */
  unclosedFenceAt?: number;
}
