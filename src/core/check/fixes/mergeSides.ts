// The merge driver's merge, for a page that git has already left in conflict.
import { withSharedProvenance } from '../../bank/provenance';
import { message } from '../../base/message';
import { editsBetween } from '../../changes/editsBetween';
import { linesOf } from '../../merge/entries';
import { mergePage } from '../../merge/merge';
import type { Versions } from '../../merge/pieces';
import { readBlobs } from '../../project/blobs';
import type { Project } from '../../project/project';
import type { Fix } from '../finding';
import type { TextFile } from '../rule';

export interface Marker {
  sign: string;
  label: string;
  line: number;
}

export const MERGE_TITLE = message('Merge both sides by section and entry');

const PARTS: Record<string, keyof Versions<string>> = { '<': 'ours', '|': 'base', '=': 'theirs' };

/** From the page as it is now, so that what the user has settled or edited meanwhile stays. */
function versionsIn(text: string, markers: Marker[]): Versions<string> {
  const signs = new Map(markers.map(({ line, sign }) => [line, sign]));
  const start = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const versions = { base: start, ours: start, theirs: start };
  let part: keyof typeof versions | undefined;
  linesOf(text.slice(start.length)).forEach((line, at) => {
    const sign = signs.get(at + 1);
    if (sign) part = PARTS[sign];
    else for (const name of part ? [part] : Object.values(PARTS)) versions[name] += line;
  });
  return versions;
}

/** Git keeps it in the index until the page is staged. It is empty for a page that both sides added. */
function ancestorOf(project: Project, path: string): Promise<string | undefined> {
  return project.once(`ancestor of ${path}`, async () => {
    const [git, base, ours] = [await project.git(), `:1:./${path}`, `:2:./${path}`];
    const stages = git && (await readBlobs(git, [base, ours]));
    return stages?.get(base) ?? (stages?.has(ours) ? '' : undefined);
  });
}

function linesInConflict(text: string): number {
  return (text.match(/^\uFEFF?<{7}[^]*?^>{7}/gm) ?? [])
    .flatMap((conflict) => linesOf(conflict.replace(/^\|{7}[^]*?(?=^={7})/m, '')))
    .filter((line) => /[^\s=]/.test(line) && !/^\uFEFF?[<>]{7}/.test(line)).length;
}

/** None without the common ancestor, since two rewrites would look like two additions. */
export async function mergeSides(
  project: Project,
  { path, document: { text } }: TextFile,
  conflicts: Marker[][],
): Promise<Fix[]> {
  const shapes = conflicts.map((markers) => markers.map(({ sign }) => sign).join(''));
  if (/\r(?!\n)/.test(text) || !shapes.every((shape) => /^<\|?=>$/.test(shape))) return [];
  const markers = conflicts.flat();
  const versions = versionsIn(text, markers);
  const showsBase = shapes.every((shape) => shape.includes('|'));
  const base = (await ancestorOf(project, path)) ?? (showsBase ? versions.base : undefined);
  if (base === undefined || linesInConflict(base) > 0) return [];
  const labels = { ours: markers[0]?.label ?? '', theirs: markers.at(-1)?.label ?? '' };
  const merged = mergePage(withSharedProvenance({ ...versions, base }), { path, labels });
  if (merged.conflicts > 0 && linesInConflict(merged.text) >= linesInConflict(text)) return [];
  return [{ title: MERGE_TITLE, safe: false, needsPreview: true, edits: editsBetween(text, merged.text) }];
}
