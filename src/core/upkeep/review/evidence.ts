// What shows that a finding is true, beyond its own sentence.
import { pageSetsOf } from '../../agents/pages/pages';
import type { Message } from '../../base/message';
import { lineRange, lineStartsOf } from '../../base/range';
import { withoutSecrets } from '../../base/secrets/mask';
import { textIn } from '../../base/textIn';
import type { Location } from '../../check/finding';
import type { Report } from '../../check/report';
import type { Destination, Remark } from '../../claims/claim';
import type { Project } from '../../project/project';
import { hoverAt } from '../../recall/navigation/hover';
import { rowsAt, type Row } from './excerpts';
import type { Item } from './items';

export interface Exhibit {
  text?: Message;
  at?: Destination;
  /** The lines at that place. */
  rows: Row[];
}

export interface Evidence {
  exhibits: Exhibit[];
  /** Other places of the notes that the finding is about. */
  elsewhere: Exhibit[];
}

const MOST_PLACES = 5;

async function rowsOf(
  project: Project,
  path: string,
  lines: [number, number],
  context: number,
): Promise<Row[]> {
  const text = await textIn(project.workspace.files, path);
  if (text === undefined) return [];
  const lineStarts = lineStartsOf(text);
  const { start } = lineRange(text, lineStarts, lines[0]);
  const { end } = lineRange(text, lineStarts, lines[1]);
  return rowsAt(text, withoutSecrets(text), { start, end }, context).map((row) => ({
    ...row,
    pieces: row.pieces.map((piece) => ({ text: piece.text })),
  }));
}

/** What the hover on the marked words says. */
async function remarksOn(
  project: Project,
  report: Report,
  { finding, document, range }: Item,
): Promise<Remark[]> {
  if (!finding.rule.startsWith('stale-')) return [];
  for (const pageSet of pageSetsOf(report)) {
    const file = pageSet.files.find(({ path }) => path === finding.file);
    if (!file) continue;
    const hover = await hoverAt(
      project,
      { ...file, document, pageSet },
      Math.floor((range.start + range.end) / 2),
    );
    return hover?.status === 'contradicted' ? hover.remarks : [];
  }
  return [];
}

export async function evidenceFor(project: Project, report: Report, item: Item): Promise<Evidence> {
  const { statement, related } = item.finding;
  const ofRemark = async ({ text, at }: Remark): Promise<Exhibit> => ({
    text,
    at,
    rows: at?.line === undefined ? [] : await rowsOf(project, at.path, [at.line, at.line], 1),
  });
  const ofPlace = async ({ file, line, endLine }: Location): Promise<Exhibit> => ({
    at: { path: file, line },
    rows: await rowsOf(project, file, [line, endLine], statement ? 2 : 0),
  });
  const remarks = await Promise.all((await remarksOn(project, report, item)).map(ofRemark));
  const places = await Promise.all(related.slice(0, MOST_PLACES).map(ofPlace));
  return statement ? { exhibits: places, elsewhere: [] } : { exhibits: remarks, elsewhere: places };
}
