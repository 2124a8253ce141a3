import { message } from '../../base/message';
import { lineRange, type Range } from '../../base/range';
import type { Block, Document } from '../../markdown/document';
import type { Project } from '../../project/project';
import type { Fix } from '../finding';
import { mergeSides, type Marker as MarkedLine } from '../fixes/mergeSides';
import type { Problem, PageRule, TextFile } from '../rule';

interface Marker extends MarkedLine {
  range: Range;
}

/** Git writes its markers in the first column, wherever they fall. */
const MARKER = /^([<|=>])\1{6}(?:[ \t](.*))?$/;
/** What git puts after a closing marker: a branch, a path, a commit with its subject, or a stash. */
const GIT_LABEL = /^(?:[^\s>]*[^\s>.!?]|(?:parent of )?[a-f\d]{7,40}\b.*|Stashed changes)$/;
/** Agents' edit formats borrow the markers, and manuals name their branches like this. */
const EXAMPLE_LABEL =
  /^(?:SEARCH|REPLACE|ORIGINAL|UPDATED|[<[{].*|(?:your|their|other)[ -]branch|branch[ -]name)$/;
const SPEAKS_OF_CONFLICTS = /conflict|conflit|marker|конфликт|コンフリクト|競合|衝突|冲突/i;

/** The markers of each conflict. A divider counts only inside one: alone, it underlines a heading. */
function markersByConflict({ text, lineStarts }: Document): Marker[][] {
  const conflicts: Marker[][] = [];
  let open: Marker[] | undefined;
  for (let line = 1; line <= lineStarts.length; line += 1) {
    const range = lineRange(text, lineStarts, line);
    if (text[range.start] === '\uFEFF') range.start += 1;
    const [, sign, label = ''] = MARKER.exec(text.slice(range.start, range.end)) ?? [];
    if (!sign) continue;
    const marker = { sign, label: label.trim(), line, range };
    if (sign === '<') conflicts.push((open = [marker]));
    else if (open) open.push(marker);
    else if (sign === '>') conflicts.push([marker]);
    if (sign === '>') open = undefined;
  }
  return conflicts.map((markers) => (markers.at(-1)?.sign === '>' ? markers : markers.slice(0, 1)));
}

/** Seven signs alone may be a decoration or a deep quote. */
function isLeftover({ text, lineStarts }: Document, { sign, label, line }: Marker): boolean {
  if (sign === '<') return label !== '' && !/<<|>>/.test(label);
  const isQuoted = (other: number): boolean => text[lineStarts[other - 1] ?? -1] === '>';
  return GIT_LABEL.test(label) && !isQuoted(line - 1) && !isQuoted(line + 1);
}

/** Which code blocks show conflicts on purpose is told by the text around them. */
function codeByLine({ blocks }: Document): Map<number, { block: Block; isExplained: boolean }> {
  const code = new Map<number, { block: Block; isExplained: boolean }>();
  blocks.forEach((block, at) => {
    if (block.kind !== 'code') return;
    const after = blocks[at + 1]?.kind === 'paragraph' ? blocks[at + 1] : undefined;
    const isExplained =
      ['diff', 'patch'].includes(block.language ?? '') ||
      [block.parent, blocks[at - 1], after].some(
        (near) => near && near.kind !== 'code' && SPEAKS_OF_CONFLICTS.test(near.text.slice(-500)),
      );
    for (let line = block.line; line <= block.lastLine; line += 1) code.set(line, { block, isExplained });
  });
  return code;
}

/** A merge leaves the lines that both sides share around its markers; an example tends to be nothing else. */
function fillsBlock(block: Block, first: Marker, last: Marker): boolean {
  const isAll = first.range.start === block.range.start && last.range.end === block.range.end;
  return isAll && !/[├└]/.test(block.text);
}

/** With a common ancestor or a second divider between the markers, it is not plain what the two sides are. */
function removeMarkers({ text, lineStarts }: Document, markers: Marker[]): Fix[] {
  if (markers.length > 3 || markers.some(({ sign }) => sign === '|')) return [];
  const title =
    markers.length === 1 ? message('Remove this marker') : message('Remove the markers and keep both sides');
  const edits = markers.map(({ range, line }) => ({
    start: range.start,
    end: lineStarts[line] ?? text.length,
    text: '',
  }));
  return [{ title, safe: false, edits }];
}

const mayHoldMarker = ({ text }: { text: string }): boolean => /<{7}|>{7}/.test(text);

export function conflictsIn(file: TextFile): Problem[] {
  const { document } = file;
  if (!mayHoldMarker(document)) return [];
  const code = codeByLine(document);
  return markersByConflict(document).flatMap((markers): Problem[] => {
    const [first, ...others] = markers;
    if (!first || (others.length === 0 && !isLeftover(document, first))) return [];
    const last = others.at(-1) ?? first;
    const home = code.get(first.line);
    const isFenced = home !== undefined && home.block === code.get(last.line)?.block;
    if (first.label === 'SEARCH' || last.label === 'REPLACE') return [];
    if (
      isFenced &&
      (home.isExplained || EXAMPLE_LABEL.test(last.label) || fillsBlock(home.block, first, last))
    )
      return [];
    return [
      {
        file,
        range: first.range,
        level: 'error',
        message:
          others.length === 0
            ? message('This marker is left over from a merge conflict.')
            : message(
                'A merge conflict is unresolved from here to line {0}, so the agent reads both sides.',
                last.line,
              ),
        related: others.map(({ range }) => ({ file, range })),
        fixes: removeMarkers(document, markers),
      },
    ];
  });
}

/** The merge is one fix for the whole page, which each of its conflicts offers first. */
async function withMerge(project: Project, file: TextFile): Promise<Problem[]> {
  const problems = conflictsIn(file);
  if (problems.length === 0) return [];
  const reported = markersByConflict(file.document).filter(([first]) =>
    problems.some(({ range }) => range.start === first?.range.start),
  );
  const merge = await mergeSides(project, file, reported);
  return problems.map((problem) => ({ ...problem, fixes: [...merge, ...(problem.fixes ?? [])] }));
}

export const conflictMarker: PageRule = {
  name: 'conflict-marker',
  check: async ({ project, pages }) =>
    (await Promise.all(pages.map((page) => withMerge(project, page)))).flat(),
};
