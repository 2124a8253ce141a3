import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type TextEdit } from '../base/edits';
import { baseName } from '../base/paths';
import { lineEndingOf } from '../base/range';
import type { Document } from '../markdown/document';
import { frontMatterText, readFrontMatter } from '../markdown/frontMatter';
import type { Versions } from '../merge/pieces';
import { shortId } from '../project/history';
import type { Project } from '../project/project';

const GENERATION = 'compaction_generation';
const LINEAGE = 'lineage';

type Page = Pick<Document, 'text' | 'frontMatter'>;

export interface Provenance {
  generation: number;
  lineage: string[];
}

/** Undefined for a file whose front matter has neither key. */
export function provenanceOf({ frontMatter }: Page): Provenance | undefined {
  if (!frontMatter || !(GENERATION in frontMatter.data || LINEAGE in frontMatter.data)) return undefined;
  const generation = /^\d+$/.exec(frontMatterText(frontMatter, GENERATION) ?? '')?.[0] ?? '0';
  const lineage = [frontMatter.data[LINEAGE]].flat();
  return {
    generation: Number(generation),
    lineage: lineage.filter((entry): entry is string => typeof entry === 'string' && entry !== ''),
  };
}

/** How far back to look for the version that was condensed, since the agent may have committed its work. */
const VERSIONS_SEARCHED = 5;

/** Names a version of a file: by the commit that holds it, else by the last commit, else by today's date. */
export async function ancestorOf(project: Project, path: string, text: string): Promise<string> {
  const touches = (await project.history())?.touches(path).slice(0, VERSIONS_SEARCHED) ?? [];
  const texts = await project.blobs(touches.map(({ change }) => change.newBlob));
  const isSame = (other = ''): boolean => other.replaceAll('\r', '') === text.replaceAll('\r', '');
  const touch = touches.find(({ change }) => isSame(texts.get(change.newBlob))) ?? touches[0];
  return `${baseName(path)}@${touch ? shortId(touch.commit) : project.workspace.today}`;
}

const insertion = (at: number, text: string): TextEdit => ({ start: at, end: at, text });

/** Some tools read these lines without a YAML parser, so quotes are used only where they must be. */
const scalar = (text: string): string =>
  /^[\p{L}\d][\p{L}\d .@_-]*$/u.test(text) ? text : JSON.stringify(text);

/** Where a key's colon and its line end, and the value between them, without a comment. */
function entryOf(key: string, header: string): { start: number; value: string; end: number } | undefined {
  const found = new RegExp(`^(["']?${key}["']? *:)(.*)`, 'm').exec(header);
  if (!found) return undefined;
  const [line, name = '', rest = ''] = found;
  const value = rest.replace(/\s#.*/, '').trimEnd();
  return { start: found.index + name.length, value, end: found.index + line.length };
}

function generationEdits(header: string, generation: number): TextEdit[] {
  const entry = entryOf(GENERATION, header);
  if (!entry) return [insertion(header.length, `${GENERATION}: ${generation}${lineEndingOf(header)}`)];
  const { start, value } = entry;
  return [{ start, end: start + value.length, text: `${/^\s+/.exec(value)?.[0] ?? ' '}${generation}` }];
}

/** Each matches a list up to its last item: `[a, b` after the colon, or the rows below the key. */
const FLOW_ITEMS = /^\s*\[[^\]]*?[^\s,\]](?=[\s,]*\])/;
const BLOCK_ITEMS = /^(?:(?:\s|#.*(?=[\r\n]))*?[\r\n]([ \t]*- +).*)+/;

function lineageEdits(header: string, added: string[]): TextEdit[] {
  const ending = lineEndingOf(header);
  const rows = (entries: string[], lead = '  - '): string =>
    entries.map((entry) => `${ending}${lead}${entry}`).join('');
  const entry = entryOf(LINEAGE, header);
  if (!entry) return [insertion(header.length, `${LINEAGE}:${rows(added)}${ending}`)];
  const { start, value, end } = entry;
  const [flow] = FLOW_ITEMS.exec(header.slice(start)) ?? [];
  if (flow) return [insertion(start + flow.length, added.map((item) => `, ${item}`).join(''))];
  const [block, lead] = BLOCK_ITEMS.exec(header.slice(end)) ?? [];
  if (block) return [insertion(end + block.length, rows(added, lead))];
  // An empty list or a lone entry gives way to a block list, below any comment on its line.
  const lone = /^\s*(?:\[|""|''|$)/.test(value) ? [] : [value.trim()];
  return [{ start, end: start + value.length, text: '' }, insertion(end, rows([...lone, ...added]))];
}

/** Raises the generation and adds the ancestors that the file lacks. Every other byte stays. */
export function provenanceEdits(document: Page, wanted: Provenance): TextEdit[] {
  const { text, frontMatter } = document;
  if (!frontMatter) return [];
  const now = provenanceOf(document) ?? { generation: 0, lineage: [] };
  const header = text.slice(0, text.lastIndexOf('---', frontMatter.range.end - 3));
  const added = wanted.lineage.filter((entry) => !now.lineage.includes(entry));
  // YAML has more forms than these edits know, so the parser has the last word.
  const ifItGives = (values: object, edits: TextEdit[]): TextEdit[] =>
    isDeepStrictEqual(readFrontMatter(applyEdits(text, edits))?.data, { ...frontMatter.data, ...values })
      ? edits
      : [];
  const { generation } = wanted;
  return [
    ...(now.generation < generation
      ? ifItGives({ [GENERATION]: String(generation) }, generationEdits(header, generation))
      : []),
    ...(added.length > 0
      ? ifItGives({ [LINEAGE]: [...now.lineage, ...added] }, lineageEdits(header, added.map(scalar)))
      : []),
  ];
}

/** Where two branches condensed one page: both get the higher generation and every ancestor, so that these merge. */
export function withSharedProvenance(texts: Versions<string>): Versions<string> {
  const headerOf = (text: string): Page => {
    const frontMatter = readFrontMatter(text);
    return { text: text.slice(0, frontMatter?.range.end ?? 0), frontMatter };
  };
  const raised = (header: Page, wanted: Provenance): string =>
    applyEdits(header.text, provenanceEdits(header, wanted));
  const [base, ours, theirs] = [headerOf(texts.base), headerOf(texts.ours), headerOf(texts.theirs)];
  const other = provenanceOf(theirs);
  // Their header gives way, so it must hold no other change, and none that ours cannot take.
  if (!other || theirs.text === base.text || raised(base, other) !== theirs.text) return texts;
  const shared = raised(ours, other);
  const { generation = -1, lineage = [] } = provenanceOf(headerOf(shared)) ?? {};
  const tookAll = generation >= other.generation && other.lineage.every((entry) => lineage.includes(entry));
  const keptAll = provenanceOf(base)?.lineage.every((entry) => provenanceOf(ours)?.lineage.includes(entry));
  if (!tookAll || !keptAll) return texts;
  return {
    base: texts.base,
    ours: shared + texts.ours.slice(ours.text.length),
    theirs: shared + texts.theirs.slice(theirs.text.length),
  };
}
