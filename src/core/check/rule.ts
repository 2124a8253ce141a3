import type { Instructions } from '../agents/pages/instructionFiles';
import type { Bank } from '../bank/bank';
import type { Severity } from '../bank/config';
import type { Review } from '../bank/reviews';
import type { Message } from '../base/message';
import { lineRange, type Range } from '../base/range';
import type { Page, Scope } from '../claims/claim';
import type { Document } from '../markdown/document';
import type { Assessment } from '../verdicts/assessment';
import type { Fix, Location } from './finding';

export interface TextFile {
  path: string;
  document: Document;
}

/** A readable file of a bank. */
export interface BankPage extends Page {
  core: boolean;
}

/** What a rule looks at: a set of pages, and the project's facts, which it asks for in batches. */
export interface PageScope extends Scope {
  assessments: Promise<Assessment[]>;
}

/** For the rules on a bank's own shape and age. */
export interface RuleScope extends PageScope {
  bank: Bank;
  pages: BankPage[];
  reviews: Promise<Record<string, Review>>;
}

/** For the rules on how instruction files load. */
export interface InstructionScope extends PageScope {
  pageSet: Instructions;
  banks: Bank[];
}

export interface Place {
  file: { path: string; document?: Document };
  range: Range;
  /** It is about the whole file, and the range only where that is shown. */
  isWholeFile?: boolean;
}

export interface Problem extends Place {
  /** `likely` is reported as info, whatever severity the user has set for the rule. */
  level: Severity | 'likely';
  /** Its line is in a language that we have no words for. */
  isUnread?: boolean;
  message: Message;
  cause?: Message;
  related?: Place[];
  /** Of a verdict: its statement's id, and the code that it cites. */
  statement?: string;
  cited?: Location[];
  fixes?: Fix[];
}

export interface Rule<Looked extends PageScope = RuleScope> {
  name: string;
  /** It leaves history and plans alone, which it knows by their words, so in another language it only gives hints. */
  readsWording?: boolean;
  check: (scope: Looked) => Problem[] | Promise<Problem[]>;
}

/** It serves every page, of a bank or not. */
export type PageRule = Rule<PageScope>;

/** Where a problem of the whole file is shown: its first heading, or else its first line. */
export function titleOf(file: TextFile): Place {
  const { text, lineStarts, blocks } = file.document;
  const range = blocks.find(({ kind }) => kind === 'heading')?.range ?? lineRange(text, lineStarts, 1);
  return { file, range, isWholeFile: true };
}

/** Where a problem of a front matter key is shown: its line, or else the title. */
export function settingOf(page: Page, key: string): Place {
  const found = new RegExp(`^${key}:[^\\r\\n]*`, 'm').exec(page.document.text);
  return found
    ? { file: page, range: { start: found.index, end: found.index + found[0].length } }
    : titleOf(page);
}
