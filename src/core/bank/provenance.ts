import type { Pair } from 'yaml';
import type { TextEdit } from '../base/edits';
import { yaml } from '../base/parsers';
import { baseName } from '../base/paths';
import { lineEndingOf } from '../base/range';
import type { Document } from '../markdown/document';
import { frontMatterText } from '../markdown/frontMatter';
import { shortId } from '../project/history';
import type { Project } from '../project/project';

const GENERATION = 'compaction_generation';
const LINEAGE = 'lineage';

export interface Provenance {
  generation: number;
  lineage: string[];
}

/** Undefined for a file whose front matter has neither key. */
export function provenanceOf({ frontMatter }: Document): Provenance | undefined {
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

function rangeOf(node: unknown): { start: number; end: number } | undefined {
  const range = yaml().isScalar(node) || yaml().isSeq(node) ? node.range : undefined;
  return range ? { start: range[0], end: range[1] } : undefined;
}

function lineEnd(text: string, from: number): number {
  return from + (/^[^\r\n]*/.exec(text.slice(from))?.[0].length ?? 0);
}

function generationEdits({ value }: Pair, header: string, generation: number): TextEdit[] {
  const range = rangeOf(value);
  if (!range) return [];
  const gap = header[range.start - 1] === ':' ? ' ' : '';
  return [{ ...range, text: `${gap}${generation}${header[range.end] === '#' ? ' ' : ''}` }];
}

function lineageEdits({ key, value }: Pair, header: string, added: string[]): TextEdit[] {
  const [name, range] = [rangeOf(key), rangeOf(value)];
  if (!name || !range) return [];
  const rows = (lead: string, entries: string[]): string =>
    entries.map((entry) => `${lineEndingOf(header)}${lead}${entry}`).join('');
  const last = yaml().isSeq(value) ? rangeOf(value.items.at(-1)) : undefined;
  if (yaml().isSeq(value) && last) {
    if (value.flow) return [insertion(last.end, added.map((entry) => `, ${entry}`).join(''))];
    const lead = /[ \t]*- +$/.exec(header.slice(0, last.start))?.[0] ?? '  - ';
    return [insertion(lineEnd(header, last.end), rows(lead, added))];
  }
  if (yaml().isSeq(value) && value.items.length > 0) return [];
  // An empty list or a lone entry gives way to a block list, below any comment on its line.
  const lone = yaml().isSeq(value) ? '' : header.slice(range.start, range.end);
  const afterColon = header.indexOf(':', name.end) + 1;
  return [
    ...(range.end > range.start ? [{ start: afterColon, end: range.end, text: '' }] : []),
    insertion(lineEnd(header, range.end), rows('  - ', [...(lone ? [lone] : []), ...added])),
  ];
}

/** Raises the generation and adds the ancestors that the file lacks. Every other byte stays. */
export function provenanceEdits(document: Document, wanted: Provenance): TextEdit[] {
  const { text, frontMatter } = document;
  if (!frontMatter) return [];
  const now = provenanceOf(document) ?? { generation: 0, lineage: [] };
  const header = text.slice(0, text.lastIndexOf('---', frontMatter.range.end - 3));
  const { contents } = yaml().parseDocument(header, { schema: 'failsafe', logLevel: 'error' });
  if (!yaml().isMap(contents) || contents.flow) return [];
  const pairOf = (name: string): Pair | undefined =>
    contents.items.find(({ key }) => yaml().isScalar(key) && key.value === name);
  const [generation, lineage] = [pairOf(GENERATION), pairOf(LINEAGE)];
  const added = wanted.lineage.filter((entry) => !now.lineage.includes(entry)).map(scalar);
  const append = (...rows: string[]): TextEdit[] => [
    insertion(header.length, rows.map((row) => row + lineEndingOf(header)).join('')),
  ];
  const edits: TextEdit[] = [];
  if (now.generation < wanted.generation) {
    edits.push(
      ...(generation
        ? generationEdits(generation, header, wanted.generation)
        : append(`${GENERATION}: ${wanted.generation}`)),
    );
  }
  if (added.length > 0) {
    edits.push(
      ...(lineage
        ? lineageEdits(lineage, header, added)
        : append(`${LINEAGE}:`, ...added.map((entry) => `  - ${entry}`))),
    );
  }
  return edits;
}
