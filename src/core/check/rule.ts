import type { Bank, Role } from '../bank/bank';
import type { Severity } from '../bank/config';
import type { Review } from '../bank/reviews';
import type { Message } from '../base/message';
import { lineRange, type Range } from '../base/range';
import type { Claims } from '../claims/claim';
import type { Document } from '../markdown/document';
import type { Project } from '../project/project';
import type { Fix } from './finding';

export interface TextFile {
  path: string;
  document: Document;
}

/** An agent's rule file. It is parsed only once `document` is read, so a rule first looks at the text. */
export interface RuleFile extends TextFile {
  text: string;
}

/** A readable file of a bank. */
export interface Page extends TextFile {
  role: Role;
  core: boolean;
  claims: Claims;
}

/** What a rule looks at: one bank, and the project's facts, which it asks for in batches. */
export interface Scope {
  project: Project;
  bank: Bank;
  pages: Page[];
  ruleFiles: RuleFile[];
  reviews: Promise<Record<string, Review>>;
}

export interface Place {
  file: { path: string; document?: Document };
  range: Range;
}

export interface Problem extends Place {
  /** `likely` is reported as info, whatever severity the user has set for the rule. */
  level: Severity | 'likely';
  message: Message;
  related?: Place[];
  fixes?: Fix[];
}

export interface Rule {
  name: string;
  /** It leaves history and plans alone, which it knows by their words. */
  readsWording?: boolean;
  check(scope: Scope): Problem[] | Promise<Problem[]>;
}

/** Where a problem of the whole file is shown: its first heading, or else its first line. */
export function titleOf(file: TextFile): Place {
  const { text, lineStarts, blocks } = file.document;
  return {
    file,
    range: blocks.find(({ kind }) => kind === 'heading')?.range ?? lineRange(text, lineStarts, 1),
  };
}

/** Where a problem of a front matter key is shown: its line, or else the title. */
export function settingOf(page: Page, key: string): Place {
  const found = new RegExp(`^${key}:[^\\r\\n]*`, 'm').exec(page.document.text);
  return found
    ? { file: page, range: { start: found.index, end: found.index + found[0].length } }
    : titleOf(page);
}
