import type { Bank, PageFile, PageSet } from '../../bank/bank';
import { configOf } from '../../bank/config';
import { readPage } from '../../bank/discovery';
import { isNamedAsRecord } from '../../bank/roles';
import { compareText } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { baseName, extensionOf, folderOf, isInside, resolvePath } from '../../base/paths';
import { ownershipOf } from '../../changes/generatedFile';
import type { Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { MANAGED_BLOCK } from '../../markdown/markers';
import { isForeignFolder, PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import { IMPORT_HOPS, importsIn } from '../loading';
import { placesOf, type Place } from './places';

export interface InstructionFile extends PageFile, Place {
  /** All of its text is ours. It makes no claims, and is read only for what may have been slipped into it. */
  isGenerated: boolean;
}

export type Instructions = PageSet<InstructionFile>;

function isAllOurs(document: Document): boolean {
  const { text } = document;
  if (!text.includes('memory-bank:')) return false;
  const rest = text.slice(headerEndOf(document)).replace(MANAGED_BLOCK, '');
  return ownershipOf(text) !== 'foreign' || !hasLetter(rest);
}

/** A command or a skill can name files too, but only a rule's imports are loaded as rules. */
export const expandsImports = ({ role, agents }: Place): boolean =>
  role !== 'procedure' && agents.some((agent) => agent.expandsImports);

function importedBy(project: Project, file: InstructionFile): Place[] {
  const { path, home, agents, document } = file;
  if (!document || !expandsImports(file)) return [];
  return importsIn(document.text).flatMap(({ target }): Place[] => {
    const named = resolvePath(folderOf(path), target);
    if (!named || !PROSE_EXTENSIONS.has(extensionOf(named)) || named.split('/').some(isForeignFolder))
      return [];
    const role = isNamedAsRecord(baseName(named)) ? 'record' : 'instructions';
    return [{ path: project.workspace.files.realPath?.(named) ?? named, role, home, agents }];
  });
}

/** The rules, skills and commands of all agents, and what they import, without the banks' own pages. Their text is read anew on each call. */
export async function findInstructions(project: Project, banks: Bank[]): Promise<Instructions> {
  const { instructionFiles, exclude } = await configOf(project);
  if (!instructionFiles) return { files: [] };
  const { realPath } = project.workspace.files;
  const seen = new Set(banks.flatMap(({ files }) => files.map(({ path }) => realPath?.(path) ?? path)));
  const files: InstructionFile[] = [];
  let places = await placesOf(project);
  for (let hops = 0; hops <= IMPORT_HOPS; hops += 1) {
    const read: InstructionFile[] = [];
    for (const place of places) {
      if (seen.has(place.path) || exclude.some((folder) => isInside(folder, place.path))) continue;
      seen.add(place.path);
      const content = await readPage(project, place.path);
      if (!content) continue;
      const isGenerated = !!content.document && isAllOurs(content.document);
      read.push({ ...place, ...content, isGenerated, role: isGenerated ? 'record' : place.role });
    }
    files.push(...read);
    places = read.flatMap((file) => importedBy(project, file));
  }
  return { files: files.sort((a, b) => compareText(a.home, b.home) || compareText(a.path, b.path)) };
}
