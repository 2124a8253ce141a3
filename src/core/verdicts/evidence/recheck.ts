import { indexBy } from '../../base/grouping';
import { baseName } from '../../base/paths';
import { lineStartsOf, positionAt, type Position } from '../../base/range';
import type { Project } from '../../project/project';
import { formerPaths, removalOf } from '../../project/removals';
import type { Citation } from '../verdict';
import { absenceOf } from './absence';
import { placeOfQuote } from './quotes';

/** What has become of a citation. It is `unknown` where the file cannot be read, or the code not searched. */
export interface Sighting {
  citation: Citation;
  state: 'intact' | 'broken' | 'unknown';
  /** The file under its present name, or the one that bears a name which was absent. */
  path?: string;
  /** Of a quote that is intact. */
  start?: Position;
  end?: Position;
}

type Seen = Omit<Sighting, 'citation'>;
type FileCitation = Extract<Citation, { path: string }>;

const keyOf = ({ path, quote = '' }: FileCitation): string => `${path}\0${quote}`;

/** A shallow clone, or a file that was never committed, has only its name to go by. */
async function successorOf(project: Project, path: string): Promise<string | undefined> {
  if ((await formerPaths(project)).hasFile(path)) return (await removalOf(project, path)).successor;
  const [namesake, other] = (await project.tree()).named(baseName(path));
  return other === undefined ? namesake : undefined;
}

async function lookInto(project: Project, cited: string, citations: FileCitation[]): Promise<Seen[]> {
  const { files } = project.workspace;
  const tree = await project.tree();
  if (tree.listing.absentFiles.includes(cited))
    return citations.map(({ quote }) => ({ state: quote === undefined ? 'intact' : 'unknown', path: cited }));
  const isUnlisted = (): boolean => tree.isIgnored(cited) || tree.isOutOfSight(cited);
  const exists = tree.has(cited) || (isUnlisted() && (await files.kindOf(cited)) !== undefined);
  const isQuoted = citations.some(({ quote }) => quote !== undefined);
  const path = (!exists && isQuoted ? await successorOf(project, cited) : undefined) ?? cited;
  const content = isQuoted && (exists || path !== cited) ? await files.read(path) : undefined;
  let lineStarts: number[] | undefined;
  return citations.map(({ quote }): Seen => {
    if (quote === undefined) return { state: exists ? 'intact' : 'broken', path: cited };
    if (content?.kind !== 'text')
      return { state: content?.kind === 'unreadable' ? 'unknown' : 'broken', path };
    const place = placeOfQuote(content.text, quote);
    if (!place) return { state: 'broken', path };
    lineStarts ??= lineStartsOf(content.text);
    const [start, end] = [positionAt(lineStarts, place.start), positionAt(lineStarts, place.end)];
    return { state: 'intact', path, start, end };
  });
}

/** Each cited file is read once, and one search serves all the absent names. */
export async function recheck(
  project: Project,
  citations: Citation[],
  isAdmissible: (path: string) => boolean,
): Promise<(citation: Citation) => Sighting> {
  const names = citations.flatMap((citation) => ('absent' in citation ? [citation.absent] : []));
  const inFiles = new Map(citations.flatMap((each) => ('path' in each ? [[keyOf(each), each]] : [])));
  const [absences, seen] = await Promise.all([
    absenceOf(project, names, isAdmissible),
    project.eachOnce('citation', [...inFiles.keys()], async (fresh) => {
      const found = new Map<string, Seen | undefined>();
      const unseen = fresh.flatMap((key) => inFiles.get(key) ?? []);
      for (const [path, own] of indexBy(unseen, ({ path }) => path)) {
        const sightings = await lookInto(project, path, own);
        own.forEach((citation, at) => found.set(keyOf(citation), sightings[at]));
        await project.workspace.pause?.();
      }
      return found;
    }),
  ]);
  return (citation) => {
    if ('path' in citation) {
      const { path = citation.path, ...rest } = seen.get(keyOf(citation)) ?? { state: 'unknown' };
      return isAdmissible(path) ? { citation, path, ...rest } : { citation, path, state: 'broken' };
    }
    const absence = absences.get(citation.absent) ?? { is: 'unknown' };
    if (absence.is === 'present') return { citation, state: 'broken', path: absence.bearer };
    return { citation, state: absence.is === 'absent' ? 'intact' : 'unknown' };
  };
}
