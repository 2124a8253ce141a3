import { hasPages } from '../../agents/pages/pages';
import { noBankError } from '../../bank/absence';
import { doubtAbout } from '../../bank/authority';
import { type PageFile } from '../../bank/bank';
import { message, UserError } from '../../base/message';
import { checkProject } from '../../check/check';
import type { Report } from '../../check/report';
import { maskedLinesOf, maskedName } from '../../markdown/masking';
import type { Project } from '../../project/project';
import { CLOSING, defused, labelOf, OPENING, tidied } from '../context/excerpts';
import { marksOf } from '../context/marks';
import { isArchived, passagesOf, type Passage } from '../context/passages';
import { onePage, oneSection, pagesMeantBy, passageAt } from './lookup';

export interface ShowOptions {
  /** The project path of the folder that the caller works in. */
  cwd?: string;
  /** The text stops at the first line past so many characters, and says where it goes on. */
  limit?: number;
  /** The line at which an earlier call stopped. */
  from?: number;
}

/** The page, and the section's own passage unless all of the page is meant. */
function placeOf(
  address: string,
  report: Report,
  cwd: string,
): { file: PageFile; start?: Passage<PageFile> } {
  // A page's name may hold `#` too, so one after an extension goes first. A heading may name a file.
  const ends = [/(?<=\.md)(?:#|:\d+$|$)/i, /#|:\d+$|$/].map((pattern) => address.search(pattern));
  const end =
    ends.find((at) => at >= 0 && pagesMeantBy(address.slice(0, at), report, cwd).length > 0) ?? ends[1];
  const [page, rest] = [onePage(address.slice(0, end), report, cwd), address.slice(end)];
  if (!page.document) throw new UserError(message('{0} cannot be read.', maskedName(page.path)));
  if (/^#*\s*$/.test(rest)) return { file: page };
  // A heading is still found under its page's name once a split has moved it.
  const topics = report.banks.flatMap(({ files }) => files.filter(({ topicOf }) => topicOf === page.path));
  const start = rest.startsWith('#')
    ? oneSection(rest, [page, ...topics])
    : passageAt(page, Number(rest.slice(1)));
  if (!start) throw new UserError(message('{0} has no line {1}.', maskedName(page.path), rest.slice(1)));
  return { file: start.file, start };
}

/** One page, or one section with its subsections, masked and marked as in `mb context`. */
export async function show(project: Project, address: string, options: ShowOptions = {}): Promise<string> {
  const { cwd = '', limit = Infinity, from = 1 } = options;
  const report = await checkProject(project);
  if (!hasPages(report)) throw await noBankError(project);
  const { file, start } = placeOf(address.trim(), report, cwd);
  const own = start?.headings.at(-1)?.line;
  const passages = passagesOf(file).filter(
    ({ line, headings }) => !start || line === start.line || headings.some((heading) => heading.line === own),
  );
  const [first, last] = [passages[0], passages.at(-1)];
  const lines = file.document ? maskedLinesOf(file.document) : [];
  const end = last ? last.line + last.lines.length : 0;
  const marksAt = marksOf(report);
  const rows: string[] = [];
  const opening = Math.max(from, first?.line ?? 1);
  let line = opening;
  for (let size = 0; line < end && size < limit; line++) {
    const text = lines[line - 1]?.trimEnd() ?? '';
    rows.push(text && text + marksAt(file.path, line));
    size += (rows.at(-1)?.length ?? 0) + 1;
  }
  const archived = report.banks.some((bank) => bank.files.some((it) => it === file && isArchived(bank, it)));
  const doubt = file.document && doubtAbout(file.document);
  const remarks = [...(archived ? ['archived'] : []), ...(doubt ? [`marked ${doubt}`] : [])];
  const label = labelOf(defused(maskedName(file.path)), opening, start, remarks);
  const rest = line < end ? `[It goes on. Call again with "from": ${line}.]\n` : '';
  return `${OPENING}${label}${tidied(rows).trimEnd()}\n${rest}${CLOSING}`;
}
