// What leads to the bank's pages from the rest of the project follows them, or is named in a note.
import { mentionsBank } from '../../agents/existingInstructions';
import { saysItIsGenerated } from '../../agents/generators';
import { ruleFilesOf } from '../../agents/ruleFiles';
import type { Bank } from '../../bank/bank';
import { applyEdits } from '../../base/edits';
import { wordSet } from '../../base/grouping';
import { message } from '../../base/message';
import {
  baseName,
  extensionOf,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  relativePath,
} from '../../base/paths';
import type { Files } from '../../base/ports';
import { contains, lineStartsOf, positionAt } from '../../base/range';
import type { Draft } from '../../changes/draft';
import { ownershipOf } from '../../changes/generatedFile';
import { findBlock } from '../../changes/managedBlock';
import { parseDocument } from '../../markdown/parse';
import { AGENT_ENTRIES, isForeignFolder, isSourceFile, PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import { keepingAnchors } from './anchors';
import { mentionFinder, type Mention, type Renaming } from './mentions';

/** Beside the agents' own folders: where pages are listed for an agent to read, or to keep out of. */
const SETTINGS = wordSet(`.vscode .continue .kiro .aider.conf.yml kilo.json kilo.jsonc .aiderignore .aiexclude
  .clineignore .codeiumignore .cursorignore .cursorindexingignore .geminiignore .kilocodeignore .rooignore`);

/** These tell of the past, when the old names were right. */
const HISTORY =
  /(?:^|\/)(?:\.specstory\/|(?:\.aider\.chat\.history|change-?log|changes|history|news|release-?notes)\.\w+$)/i;

/** It no longer covers a page that goes into a folder. */
const ALL_PAGES = '*.md';

const isSetting = (path: string): boolean =>
  !isSourceFile(path) && path.split('/').some((name) => AGENT_ENTRIES.has(name) || SETTINGS.has(name));

const isProse = (path: string): boolean => PROSE_EXTENSIONS.has(extensionOf(path));

async function filesBelow(files: Files, folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const { name, kind, link } of await files.list(folder)) {
    const path = joinPath(folder, name);
    if (kind === 'file') found.push(path);
    // A work tree is another checkout, with a bank of its own.
    else if (!link && !isForeignFolder(name) && name !== 'worktrees')
      found.push(...(await filesBelow(files, path)));
  }
  return found;
}

/** Agents read their personal settings too, which git ignores. */
async function filesToSearch(project: Project): Promise<string[]> {
  const tree = await project.tree();
  const personal = tree.ignoredFolders.filter(
    (folder) => isSetting(folder) && baseName(folder) !== 'worktrees',
  );
  return [
    ...tree.files,
    ...tree.ignoredFiles.filter((path) => isProse(path) || isSetting(path)),
    ...(await Promise.all(personal.map((folder) => filesBelow(project.workspace.files, folder)))).flat(),
    ...(await ruleFilesOf(project)),
  ].filter((path) => !path.split('/').some(isForeignFolder));
}

async function renamingOf(
  draft: Draft,
  project: Project,
  { dir }: Bank,
  moves: Map<string, string>,
): Promise<Renaming> {
  const tree = await project.tree();
  const names: Renaming['names'] = new Map(
    [...moves].map(([path, place]) => [relativePath(dir, path), relativePath(dir, place)]),
  );
  for (const folder of new Set([...moves.keys()].flatMap(foldersAbove)))
    if (!isInside(folder, dir) && (await filesBelow(draft, folder)).length === 0)
      names.set(relativePath(dir, folder), undefined);
  if ([...moves].some(([path, place]) => folderOf(path) === dir && folderOf(place) !== dir))
    names.set(ALL_PAGES, undefined);
  return { dir, names, stays: (path) => tree.hasFile(path) && !moves.has(path) };
}

/** A bare name means a page only in an agent's rules, and a pattern matters only to a program. */
function isReference(
  path: string,
  text: string,
  { name, start, certainty }: Mention,
  isRule: boolean,
): boolean {
  if (HISTORY.test(path)) return /\]\(\S*$|\]: *\S*$/.test(text.slice(Math.max(0, start - 500), start));
  if (name === ALL_PAGES && (isRule || isProse(path))) return false;
  return certainty !== 'bare' || isRule || isSetting(path);
}

/** Programs are not ours to edit, and an edit to generated text would stop its upgrades or be overwritten. */
function mendablePlacesOf(path: string, text: string, isRule: boolean): (mention: Mention) => boolean {
  const isWritten = ownershipOf(text) === 'foreign' && !saysItIsGenerated(text);
  const block = findBlock(text);
  return ({ start }) =>
    isWritten &&
    (isRule || isProse(path) || isSetting(path)) &&
    !('range' in block && contains(block.range, { start, end: start }));
}

export async function mendReferences(
  draft: Draft,
  project: Project,
  bank: Bank,
  moves: Map<string, string>,
): Promise<void> {
  if (moves.size === 0) return;
  const [renaming, tree] = [await renamingOf(draft, project, bank, moves), await project.tree()];
  const mentionsIn = mentionFinder(renaming);
  const rules = new Set((await ruleFilesOf(project)).map(draft.realPath));
  const seen = new Set(bank.files.map(({ path }) => draft.realPath(path)));
  for (const found of await filesToSearch(project)) {
    const path = draft.realPath(found);
    const place = moves.get(path);
    if (place && path !== found)
      draft.note(message('{0} is a link to {1}. Point it at {2}.', found, path, place));
    if (seen.has(path)) continue;
    seen.add(path);
    await project.workspace.pause?.();
    const [content, isRule] = [await draft.read(path), rules.has(path)];
    if (content.kind === 'unreadable' && (isRule || isProse(path)))
      draft.note(message('{0} cannot be read, so it is left alone.', path));
    if (content.kind !== 'text') continue;

    const { text } = content;
    const mentions = mentionsIn(path, text).filter((mention) => isReference(path, text, mention, isRule));
    if (mentions.length === 0) continue;
    // Instructions about the bank list its pages by name alone.
    const isAboutBank = (isRule || isProse(path)) && mentionsBank(text);
    const isMeant = ({ certainty, name }: Mention): boolean =>
      certainty === 'sure' ||
      (certainty === 'bare' && isAboutBank && !tree.endingIn(name).some(renaming.stays));
    const isMendable = mendablePlacesOf(path, text, isRule);
    const wanted = mentions.flatMap((each) =>
      each.edit && isMeant(each) && isMendable(each) ? each.edit : [],
    );
    const edits = isProse(path)
      ? await keepingAnchors(project, bank, { path, document: parseDocument(text) }, wanted)
      : wanted;
    if (edits.length > 0) await draft.write(path, applyEdits(text, edits));
    const left = mentions.filter(({ edit }) => !edit || !edits.includes(edit));
    if (!left[0]) continue;
    const changes = [...new Set(left.map(({ name }) => name))].map((name) =>
      [name, renaming.names.get(name) ?? []].flat().join(' → '),
    );
    const { line } = positionAt(lineStartsOf(text), left[0].start);
    draft.note(
      message('{0}:{1} still names what has moved. Correct it by hand: {2}', path, line, changes.join(', ')),
    );
  }
}
