import phrases from '../../../../templates/archive.json';
import { baseName, folderOf } from '../../base/paths';
import { fillTemplate } from '../../base/template';
import { languageOf } from '../../language/language';
import { linksOf, linkTarget } from '../../markdown/links';
import type { FileTree } from '../../project/fileTree';
import type { PageLayout, Piece } from './pageLayout';
import { pointerOf, withPointer } from './pointer';
import { preambleOf, relocate, type Move } from './relocate';
import { partRows } from './rows';

/** A page that entries leave, and the archive file that takes them. */
export interface Journal {
  path: string;
  layout: PageLayout;
  pinned: Set<number>;
  archive: { path: string; text: string };
}

/** What goes above the entries: a title, and the way to the previous archive file. With a date in it, two branches that archive the same entries would conflict. */
function openingOf({ path, layout, archive }: Journal): string[] {
  const { document } = layout;
  const { title, earlier } = phrases[languageOf(document.text)];
  const pointer = pointerOf(layout);
  const previous = linksOf(path, document).find(
    (link) => link.line === pointer?.line && folderOf(link.path) === folderOf(archive.path),
  );
  const source = `[${baseName(path)}](${linkTarget(archive.path, path)})`;
  return [
    `# ${fillTemplate(title, { source })}`,
    ...(previous && previous.path !== archive.path
      ? [
          fillTemplate(earlier, {
            name: baseName(previous.path),
            target: linkTarget(archive.path, previous.path),
          }),
        ]
      : []),
  ];
}

/** Moves entries to the archive, and leaves a pointer to it. */
export function move(journal: Journal, pieces: Piece[], tree: FileTree): Move {
  const { path, layout, archive, pinned } = journal;
  const { leaving, staying } = partRows(layout, pieces, pinned);
  const preamble = preambleOf(openingOf(journal), layout.document, archive.text);
  return relocate(
    journal,
    withPointer(layout, staying, linkTarget(path, archive.path)),
    [{ ...archive, preamble, rows: leaving }],
    tree,
  );
}
