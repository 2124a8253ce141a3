// What a bare model can do in a project: read and search.
import texts from '../../../../templates/verify-tools.json';
import { baseName, isInside, resolvePath } from '../../base/paths';
import { fenced } from '../../base/quoting/fencing';
import { fillTemplate } from '../../base/template';
import { textIn } from '../../base/textIn';
import { maskedName, maskedText, shortened } from '../../markdown/masking';
import { isCode } from '../../project/fileKinds';
import { grep } from '../../project/grep';
import { isTable } from '../../project/manifests/formats/data';
import type { Project } from '../../project/project';
import { readableFilesOf } from './readable';

/** Characters of one result. */
const ROOM = { read: 8000, search: 4000 };
const LONGEST_LINE = 400;
const MOST = { names: 10, hitsInFile: 5, filesSearched: 2000 };

export interface Tool {
  name: string;
  description: string;
  /** A JSON schema. */
  inputSchema: object;
}

export interface ToolCall {
  name: string;
  input: unknown;
}

const argument = (name: keyof typeof texts.arguments, type = 'string'): object => ({
  [name]: { type, description: texts.arguments[name] },
});

export const CODE_TOOLS: Tool[] = [
  {
    name: 'read',
    description: texts.read,
    inputSchema: {
      type: 'object',
      properties: { ...argument('path'), ...argument('line', 'integer') },
      required: ['path'],
    },
  },
  {
    name: 'search',
    description: texts.search,
    inputSchema: {
      type: 'object',
      properties: { ...argument('text'), ...argument('folder') },
      required: ['text'],
    },
  },
];

/** Undefined for a path that leaves the project. */
const pathOf = (given: string): string | undefined =>
  resolvePath('', given.replaceAll('\\', '/').normalize());

/** The whole file is masked, since a value is known for a secret by what stands around it. */
function linesOf(project: Project, path: string): Promise<string[] | undefined> {
  return project.once(`masked lines of ${path}`, async () => {
    const { files } = project.workspace;
    const readable = await readableFilesOf(project);
    const isOpen = [path, files.realPath?.(path) ?? path].every((each) => readable.hasFile(each));
    const text = isOpen ? await textIn(files, path) : undefined;
    return text === undefined ? undefined : maskedText(text).split('\n');
  });
}

function fitting(rows: string[], room: number): string[] {
  let size = 0;
  return rows.filter((row) => (size += row.length + 1) <= room);
}

async function list(project: Project, folder: string): Promise<string> {
  const readable = await readableFilesOf(project);
  const all = readable.childrenOf(folder).map((path) => baseName(path) + (readable.hasFile(path) ? '' : '/'));
  if (all.length === 0) return texts.closed;
  const shown = fitting(all.sort(), ROOM.read).map(maskedName);
  return fenced(
    [...shown, ...(shown.length < all.length ? [`and ${all.length - shown.length} more`] : [])].join('\n'),
  );
}

async function read(project: Project, path: string, first: number): Promise<string> {
  const lines = await linesOf(project, path);
  if (!lines) return list(project, path);
  const rows = lines.map((line, at) => `${at + 1}: ${shortened(line, LONGEST_LINE)}`);
  const shown = fitting(rows.slice(first - 1), ROOM.read);
  const next = first + shown.length;
  const rest = fillTemplate(texts.readOn, { count: String(lines.length), line: String(next) });
  return [fenced(shown.join('\n')), ...(next <= lines.length ? [rest] : [])].join('\n');
}

/** Git narrows the files down. A hit counts only in the masked text, or a search could spell a secret out. */
async function search(project: Project, text: string, folder: string): Promise<string> {
  const hasIt = (within: string): boolean => within.toLowerCase().includes(text);
  const files = (await readableFilesOf(project)).files.filter((path) => isInside(folder, path));
  const holders = await grep(project, [text], 'name');
  const candidates = files.filter((path) => (holders ? holders.get(text)?.has(path) : isCode(path)));
  const names = files.filter(hasIt);
  const rows = names.slice(0, MOST.names).map(maskedName).filter(hasIt);
  let isCut = names.length > MOST.names || candidates.length > MOST.filesSearched;
  for (const path of candidates.slice(0, MOST.filesSearched)) {
    if (rows.join('\n').length > ROOM.search) break;
    await project.workspace.pause?.();
    const hits = ((await linesOf(project, path)) ?? []).flatMap((line, at) =>
      hasIt(line) ? [`${maskedName(path)}:${at + 1}: ${shortened(line.trim(), LONGEST_LINE)}`] : [],
    );
    rows.push(...hits.slice(0, MOST.hitsInFile));
    isCut ||= hits.length > MOST.hitsInFile;
  }
  const shown = fitting(rows, ROOM.search);
  const found = shown.length > 0 ? fenced(shown.join('\n')) : texts.noMatch;
  return isCut || shown.length < rows.length ? `${found}\n${texts.moreMatches}` : found;
}

/** A call that makes no sense gets a result that says so, which lets the model correct it. */
export async function resultOf(project: Project, { name, input }: ToolCall): Promise<string> {
  const { path, line, text, folder } = isTable(input) ? input : {};
  const given = name === 'read' ? path : (folder ?? '.');
  if (typeof given !== 'string') return texts.badCall;
  const place = pathOf(given);
  if (place === undefined) return texts.closed;
  if (name === 'read') return read(project, place, Math.max(1, Math.floor(Number(line)) || 1));
  const [wanted] = (typeof text === 'string' && /[^\s\0][^\r\n\0]*/.exec(text)) || [];
  if (name !== 'search' || !wanted) return texts.badCall;
  return search(project, wanted.trim().slice(0, LONGEST_LINE).toLowerCase(), place);
}
