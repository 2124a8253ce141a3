import { isInside, joinPath } from '../base/paths';
import { linksOf } from '../markdown/links';
import { sourceRoleOf, topicIndexOf } from '../markdown/signposts';
import type { BankFile } from './bank';

export const TOPICS_FOLDER = 'topics';

export const topicsFolderOf = ({ dir }: { dir: string }): string => joinPath(dir, TOPICS_FOLDER);

function indexedBy({ path, document }: BankFile): string[] {
  const lines = document && topicIndexOf(document)?.entries.map(({ line }) => line);
  return lines ? linksOf(path, document).flatMap((link) => (lines.includes(link.line) ? link.path : [])) : [];
}

/** A topic is read as a part of the core page that its marker names, or else of the one whose index lists it. */
export function withTopics(files: BankFile[], dir: string): BankFile[] {
  const sources = files.filter(({ core }) => core).map((page) => ({ page, listed: indexedBy(page) }));
  return files.map((file) => {
    if (file.core || !isInside(topicsFolderOf({ dir }), file.path)) return file;
    const named = file.document && sourceRoleOf(file.document);
    const source =
      sources.find(({ page }) => page.role === named) ??
      sources.find(({ listed }) => listed.includes(file.path));
    return source ? { ...file, role: source.page.role, topicOf: source.page.path } : file;
  });
}
