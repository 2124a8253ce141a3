import type { Message } from '../base/message';
import { isInside, joinPath } from '../base/paths';
import type { Document } from '../markdown/document';

export type CoreRole = 'brief' | 'product' | 'patterns' | 'tech' | 'active' | 'progress';

/**
 * A `reference` page describes the project as it is; a `record` (journal, task, archive) as it was. Outside a bank,
 * `instructions` are an agent's rules, and a `procedure` is a skill or command, which is often written for any project.
 */
export type Role = CoreRole | 'reference' | 'record' | 'instructions' | 'procedure';

export type LayoutName = 'cline' | 'kilo' | 'roo' | 'pmb' | 'indexed' | 'older-indexed';

/** A file that an agent reads: one of a bank, or an instruction file. */
export interface PageFile {
  path: string;
  role: Role;
  /** The folder of the package or project that it describes, where its paths start. */
  home: string;
  /** Absent when the file is unreadable. */
  document?: Document;
  unreadable?: Message;
  tokens: number;
}

export interface BankFile extends PageFile {
  /** One of the files that the layout asks for. */
  core: boolean;
  /** For a topic, the core page or journal that it is a part of. It has that page's role. */
  topicOf?: string;
}

/** Pages that are checked in one batch: a bank, or all the instruction files. */
export interface PageSet<File extends PageFile = PageFile> {
  files: File[];
}

export interface MissingFile {
  /** Where it belongs, spelt like its neighbours. */
  path: string;
  role: CoreRole;
}

export interface Bank extends PageSet<BankFile> {
  dir: string;
  /** The folder of the package or project that the bank describes. */
  home: string;
  layout: LayoutName;
  /** The core files in the order of their hierarchy, then the rest by path. */
  files: BankFile[];
  missing: MissingFile[];
  tokens: number;
}

export const isBank = (pageSet: PageSet): pageSet is Bank => 'layout' in pageSet;

export const readablePagesOf = <File extends PageFile>({
  files,
}: PageSet<File>): (File & { document: Document })[] =>
  files.filter((file): file is File & { document: Document } => file.document !== undefined);

/** The bank that holds the path, else that of the nearest package above it, else the main one. */
export function bankFor(banks: Bank[], path: string): Bank | undefined {
  const nearest = banks
    .filter(({ home }) => isInside(home, path))
    .sort((a, b) => b.home.length - a.home.length);
  const holder = nearest.find(({ dir, home }) => dir !== home && isInside(dir, path));
  return holder ?? nearest[0] ?? banks[0];
}

export type CorePage = BankFile & { document: Document };

export const corePagesOf = (bank: Bank): CorePage[] => readablePagesOf(bank).filter(({ core }) => core);

export const archiveFolderOf = (bank: Bank): string =>
  joinPath(bank.dir, bank.layout === 'indexed' ? 'details/archive' : 'archive');
