// A heading's anchor is made of its words, so a fix in a heading can break the links to it.
import { baseName, extensionOf, percentDecoded, withoutExtension } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { textIn } from '../../base/textIn';
import { lettersOf } from '../../markdown/links';
import { plainText } from '../../markdown/outline';
import { isForeignFolder, PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import type { TextFile } from '../rule';

const FRAGMENT = /#(?=([^\s#][^\r\n)\]"]{0,300}))/g;

/** The letters before and after the `#` of `page.md#anchor` or `[[page#Heading]]`. */
interface Fragment {
  page: string;
  anchor: string;
}

function fragmentsIn(text: string): Fragment[] {
  return [...text.matchAll(FRAGMENT)].map(({ 1: anchor = '', index }) => ({
    page: lettersOf(percentDecoded(text.slice(Math.max(0, index - 200), index)).replace(/\.md\w?$/i, '')),
    anchor: lettersOf(percentDecoded(anchor)),
  }));
}

async function fragmentsOf(project: Project, paths: string[]): Promise<Fragment[]> {
  const fragments: Fragment[][] = [];
  for (const path of paths) {
    fragments.push(fragmentsIn((await textIn(project.workspace.files, path)) ?? ''));
    await project.workspace.pause?.();
  }
  return fragments.flat();
}

function fragmentsInProject(project: Project): Promise<Fragment[]> {
  return project.once('fragments of links', async () => {
    const isPage = (path: string): boolean =>
      PROSE_EXTENSIONS.has(extensionOf(path)) && !path.split('/').some(isForeignFolder);
    return fragmentsOf(project, (await project.tree()).files.filter(isPage));
  });
}

/** A bank's own pages may be unsaved, or ignored by git. */
export type Neighbours = { document?: { text: string } }[];

const fragmentsOfPage = rememberingFor(({ text }: { text: string }) => fragmentsIn(text));

const slugOf = (heading: string): string =>
  plainText(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '');

/** Whether any page may link to the heading as it is, or to another that it would then be mistaken for. */
export async function breaksLinks(
  project: Project,
  neighbours: Neighbours,
  { path, document }: TextFile,
  headings: [before: string, after: string],
): Promise<boolean> {
  const [before, after] = headings.map(slugOf);
  if (before === after) return false;
  const name = lettersOf(withoutExtension(baseName(path)));
  const others = [
    ...neighbours.flatMap((page) => (page.document ? fragmentsOfPage(page.document) : [])),
    ...(await fragmentsInProject(project)),
  ].filter(({ page }) => page.endsWith(name));
  const anchors = [before, after].map((slug = '') => lettersOf(slug));
  return [...fragmentsOfPage(document), ...others].some(({ anchor }) =>
    anchors.some((own) => anchor.startsWith(own)),
  );
}
