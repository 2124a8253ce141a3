import { IMPORT } from '../../agents/loading';
import { provenanceOf } from '../../bank/provenance';
import type { TextEdit } from '../../base/edits';
import { baseName, folderOf, relativePath, resolvePath } from '../../base/paths';
import { overlaps } from '../../base/range';
import { pathsOf } from '../../claims/reading/paths';
import type { Document } from '../../markdown/document';
import { openPlacesOf } from '../../markdown/insertion';
import { linksOf, linkTarget, matchesOutsideCode } from '../../markdown/links';
import type { FileTree } from '../../project/fileTree';

/** What makes each link, @import and name of a moved page lead where it did. A user block stays as it is. */
export function relinkingEdits(
  path: string,
  document: Document,
  moves: Map<string, string>,
  dir: string,
  tree: FileTree,
): TextEdit[] {
  const place = moves.get(path) ?? path;
  const links = linksOf(path, document).flatMap(({ start, written, path: target }): TextEdit[] => {
    const isKnown = moves.has(target) || tree.has(target);
    if (!isKnown || written === '' || written.startsWith('/') || (place === path && !moves.has(target)))
      return [];
    const to = moves.get(target) ?? target;
    return [{ start, end: start + written.length, text: linkTarget(place, to) || baseName(to) }];
  });
  const imports = matchesOutsideCode(document, IMPORT).flatMap(({ 1: written = '', index }): TextEdit[] => {
    const [nearby = '', rooted = ''] = [folderOf(path), ''].map((folder) => resolvePath(folder, written));
    const target = moves.get(nearby) ?? (place !== path && tree.hasFile(nearby) ? nearby : undefined);
    const text = target ? relativePath(folderOf(place), target) : moves.get(rooted);
    return text ? [{ start: index + 1, end: index + 1 + written.length, text }] : [];
  });
  const renamed = (name: string): string | undefined => {
    const base = ['', dir, folderOf(path)].find(
      (folder) => moves.has(resolvePath(folder, name) ?? '') && (folder === '' || !tree.has(name)),
    );
    const to = base === undefined ? undefined : moves.get(resolvePath(base, name) ?? '');
    return to && (base === '' ? to : relativePath(dir, to));
  };
  const names = document.blocks.flatMap(pathsOf).flatMap(({ path: name, range, source }): TextEdit[] => {
    const text = source === 'code' || source === 'prose' ? renamed(name) : undefined;
    return text ? [{ ...range, text }] : [];
  });
  const ancestors = (provenanceOf(document)?.lineage ?? []).flatMap((entry): TextEdit[] => {
    const [name = '', start] = [entry.split('@')[0], document.text.indexOf(entry)];
    const text = start < 0 ? undefined : renamed(name);
    return text ? [{ start, end: start + name.length, text }] : [];
  });
  const isOpen = openPlacesOf(document);
  const edits = [...links, ...imports, ...names, ...ancestors].filter((range) => isOpen({ range }));
  return edits.filter((edit, at) => !edits.slice(0, at).some((earlier) => overlaps(earlier, edit)));
}
