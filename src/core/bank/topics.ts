import { isInside, joinPath } from '../base/paths';
import { linksOf } from '../markdown/links';
import { markedSourceOf, topicIndexOf } from '../markdown/signposts';
import { readablePagesOf, type Bank, type BankFile, type CorePage } from './bank';
import { JOURNAL_NAMES } from './layouts';

export const TOPICS_FOLDER = 'topics';

export const topicsFolderOf = ({ dir }: { dir: string }): string => joinPath(dir, TOPICS_FOLDER);

function indexedBy({ path, document }: BankFile): string[] {
  const lines = document && topicIndexOf(document)?.entries.map(({ line }) => line);
  return lines ? linksOf(path, document).flatMap((link) => (lines.includes(link.line) ? link.path : [])) : [];
}

/** The pages that each task reads and that can have topics: the core pages, and the journal. */
export const isSplittable = ({ path, core }: BankFile, dir: string): boolean =>
  core || JOURNAL_NAMES.some((name) => path === joinPath(dir, name));

/** What a topic's marker calls its page. It outlasts a change of the bank's layout. */
export const sourceNameOf = ({ core, role }: BankFile): string => (core ? role : 'journal');

/** A topic is read as a part of the page that its marker names, or else of the one whose index lists it. */
export function withTopics(files: BankFile[], dir: string): BankFile[] {
  const sources = files
    .filter((file) => isSplittable(file, dir))
    .map((page) => ({ page, listed: indexedBy(page) }));
  return files.map((file) => {
    if (file.core || !isInside(topicsFolderOf({ dir }), file.path)) return file;
    const named = file.document && markedSourceOf(file.document);
    const source =
      sources.find(({ page }) => sourceNameOf(page) === named) ??
      sources.find(({ listed }) => listed.includes(file.path));
    return source ? { ...file, role: source.page.role, topicOf: source.page.path } : file;
  });
}

/** The page that a file is a part of: a topic's source, or else itself. */
export const wholePageOf = ({ path, topicOf }: BankFile): string => topicOf ?? path;

/** Each of these pages, followed by the topics that hold the rest of it. */
export const withTheirTopics = <Page extends BankFile>(bank: Bank, pages: Page[]): (Page | CorePage)[] =>
  pages.flatMap((page) => [page, ...readablePagesOf(bank).filter(({ topicOf }) => topicOf === page.path)]);
