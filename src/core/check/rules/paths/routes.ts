import type { Bank } from '../../../bank/bank';
import { message } from '../../../base/message';
import { baseName, folderOf, resolvePath } from '../../../base/paths';
import { overlaps } from '../../../base/range';
import { isPlaceholder } from '../../../claims/judge/paths/lookalikes';
import { pathsOf } from '../../../claims/paths';
import type { FileTree } from '../../../project/fileTree';
import type { Page, Problem } from '../../rule';

/** An indexed bank is read by its routes and index rows, so one that leads nowhere is wrong whatever the words around it. */
export function deadRoutes(bank: Bank, pages: Page[], tree: FileTree, reported: Problem[]): Problem[] {
  if (bank.layout !== 'indexed') return [];
  return pages.flatMap((page) => {
    const isIndex = baseName(page.path) === 'index.md';
    if (page.role !== 'active' && !isIndex) return [];
    const listed = page.document.blocks
      .filter(({ kind, task }) => kind === 'row' || (kind === 'item' && !task))
      .flatMap(pathsOf);
    return listed.flatMap(({ path, range, source, shape }): Problem[] => {
      const isRoute =
        path.startsWith('details/') ||
        path.startsWith(`${bank.dir}/`) ||
        (isIndex && (path.endsWith('.md') || source === 'link'));
      if (
        !isRoute ||
        path === '' ||
        shape === 'unsure' ||
        isPlaceholder(path) ||
        /xxx|yyyy|\.\.\./i.test(path)
      )
        return [];
      if (/^[*<{]/.test(page.document.text.slice(range.end))) return [];
      const readings = [folderOf(page.path), bank.dir, `${bank.dir}/details`, bank.home, ''].flatMap(
        (base) => resolvePath(base, path) ?? [],
      );
      const isThere = readings.some(
        (each) => tree.has(each) || bank.files.some((file) => file.path === each),
      );
      if (isThere || reported.some((other) => other.file === page && overlaps(other.range, range))) return [];
      // Git lists no empty folder, and an ignored one not at all.
      if (shape === 'folder' || readings.some((each) => tree.isIgnored(each) && !tree.isIgnored(bank.dir)))
        return [];
      return [
        {
          file: page,
          range,
          level: 'warning',
          message: message('This leads the agent to {0}, which does not exist.', path),
        },
      ];
    });
  });
}
