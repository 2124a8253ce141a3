import { message, UserError, type Message } from '../base/message';
import { isInside, joinPath } from '../base/paths';
import type { Document } from '../markdown/document';

export type CoreRole = 'brief' | 'product' | 'patterns' | 'tech' | 'active' | 'progress';

/** A `reference` page describes the project as it is; a `record` (journal, task, archive) as it was. */
export type Role = CoreRole | 'reference' | 'record';

export type LayoutName = 'cline' | 'kilo' | 'roo' | 'pmb' | 'indexed' | 'older-indexed';

export interface BankFile {
  path: string;
  role: Role;
  /** One of the files that the layout asks for. */
  core: boolean;
  /** Absent when the file is unreadable. */
  document?: Document;
  unreadable?: Message;
  tokens: number;
}

export interface MissingFile {
  /** Where it belongs, spelt like its neighbours. */
  path: string;
  role: CoreRole;
}

export interface Bank {
  dir: string;
  /** The folder of the package or project that the bank describes. */
  home: string;
  layout: LayoutName;
  /** The core files in the order of their hierarchy, then the rest by path. */
  files: BankFile[];
  missing: MissingFile[];
  tokens: number;
}

/** The bank that holds the path, else that of the nearest package above it, else the main one. */
export function bankFor(banks: Bank[], path: string): Bank | undefined {
  const nearest = banks
    .filter(({ home }) => isInside(home, path))
    .sort((a, b) => b.home.length - a.home.length);
  const holder = nearest.find(({ dir, home }) => dir !== home && isInside(dir, path));
  return holder ?? nearest[0] ?? banks[0];
}

export interface CorePage {
  path: string;
  role: Role;
  document: Document;
}

export const corePagesOf = ({ files }: Bank): CorePage[] =>
  files.flatMap(({ path, role, core, document }) => (core && document ? [{ path, role, document }] : []));

export const archiveFolderOf = (bank: Bank): string =>
  joinPath(bank.dir, bank.layout === 'indexed' ? 'details/archive' : 'archive');

export const noBankError = (): UserError =>
  new UserError(message('There is no memory bank here. "mb init" creates one.'));
