import type { Range } from '../../base/range';
import type { Page } from '../../claims/claim';
import type { Block } from '../../markdown/document';

/** A block, or a sentence or line of one. */
export interface Part {
  block: Block;
  range: Range;
  /** As it is written. */
  text: string;
  form: 'prose' | 'code' | 'tree' | 'chart';
  /** Within the block, what it cannot be read without: its folders in a tree, its nodes' labels in a chart. */
  leads: string[];
}

/** The smallest part of a page that says something about the project as it is, or lists work as open. Some fields are getters, so never spread one. */
export interface Statement extends Part {
  /** Statements that say the same share it, and so share their verdict. */
  id: string;
  page: Page;
  line: number;
  endLine: number;
  isOpen: boolean;
}
