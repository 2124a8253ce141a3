import fixTemplate from '../../../../templates/fix-brief.md';
import template from '../../../../templates/update-brief.md';
import texts from '../../../../templates/update.json';
import { budgetOf } from '../../agents/budget/budget';
import { noBankError } from '../../bank/absence';
import type { Bank } from '../../bank/bank';
import { inEnglish, message, UserError } from '../../base/message';
import { baseName } from '../../base/paths';
import { asFolder, asRow, fenced, listSection } from '../../base/quoting/fencing';
import { textOfLine } from '../../base/range';
import { mayHoldSecret } from '../../base/secrets/possibleSecrets';
import { fillTemplate } from '../../base/template';
import { checkProject, documentAt, type Report } from '../../check/check';
import type { Finding } from '../../check/finding';
import { shortId } from '../../project/history';
import type { Project } from '../../project/project';
import { isAllRecorded, unrecordedOf, type Area, type Unrecorded } from './unrecorded';
import { KEY, rowsOf, startOf, wrongLinesOf, type WrongLine } from './wrongLines';

/** Characters of a whole batch, which a chat link can carry. */
const BATCH = 8000;
/** Characters for each list of what is unrecorded. Git has whatever they leave out. */
const ROOM = { commits: 1400, areas: 700, shifts: 800, files: 500 };
/** For the heading and fence of the wrong lines, and the closing sentence. */
const MARGIN = 300;

export interface UpdateBatchOptions {
  /** Who gets the next batch: the agent by a command or a tool, or the user. */
  pace: keyof typeof texts.more;
  /** The `next` of an earlier batch. */
  from?: string;
}

export interface UpdateBatch {
  brief: string;
  bank: Bank;
  /** Where the next batch starts. Absent for the last. */
  next?: string;
}

/** What is left to say of one bank. */
interface Backlog {
  bank: Bank;
  start: string;
  wrong: WrongLine[];
  /** Only for its first batch. */
  unrecorded?: Unrecorded;
}

function areaRow({ folder, commits, uncommitted }: Area): string {
  const names = uncommitted.slice(0, 3).map(baseName).join(', ') + (uncommitted.length > 3 ? ', …' : '');
  const parts = [
    commits.length > 0 && `commits: ${commits.length}`,
    uncommitted.length > 0 && `uncommitted: ${names}`,
  ];
  return `${folder || '.'}/ ${parts.filter(Boolean).join('; ')}`;
}

function unrecordedSections({ commits, areas, shifts, files }: Unrecorded): string[] {
  const subjects = commits.map(
    (commit) =>
      `${commit.date} ${shortId(commit)} ${mayHoldSecret(commit.subject) ? '(subject left out)' : commit.subject}`,
  );
  const ages = files
    .filter((file) => file.commits > 0)
    .map((file) => `${baseName(file.path)}: reviewed ${file.reviewed}; code commits since: ${file.commits}`);
  return [
    ...listSection(`Unrecorded commits (${commits.length})`, subjects, ROOM.commits),
    ...listSection('Where the code changed', areas.map(areaRow), ROOM.areas),
    ...listSection(
      'Unrecorded dependencies, scripts and folders',
      shifts.map((shift) => inEnglish(shift.message) + (shift.file ? ` (${shift.file})` : '')),
      ROOM.shifts,
    ),
    ...listSection('How far behind each file is', ages, ROOM.files),
  ];
}

/** The banks that need an update from that place on. With none, the bank there or else the main one can still learn from the conversation. */
async function backlogsOf(project: Project, report: Report, from = ''): Promise<Backlog[]> {
  const all = await Promise.all(
    report.banks.map(async (bank, at) => ({
      bank,
      start: startOf(at),
      wrong: wrongLinesOf(report, at).filter(({ key }) => key >= from),
      unrecorded: startOf(at) >= from ? await unrecordedOf(project, report, bank) : undefined,
    })),
  );
  const due = all.filter(
    ({ wrong, unrecorded }) => wrong.length > 0 || (unrecorded && !isAllRecorded(unrecorded)),
  );
  return due.length > 0 ? due : [...all.filter(({ start }) => start === from), ...all].slice(0, 1);
}

/** At least one, so that each batch gets further. */
function countFitting(wrong: WrongLine[], room: number): number {
  let size = 0;
  const over = wrong.findIndex(({ findings }) => {
    for (const row of rowsOf(findings)) size += `- ${asRow(row)}\n`.length;
    return size > room;
  });
  return over < 0 ? wrong.length : Math.max(over, 1);
}

/** One batch of what is wrong or unrecorded, on one bank. Following `next` reaches every finding, corrected or not. */
export async function updateBatchOf(
  project: Project,
  report: Report,
  { pace, from }: UpdateBatchOptions,
): Promise<UpdateBatch> {
  if (from !== undefined && !KEY.test(from))
    throw new UserError(message('"{0}" names no batch. Leave it out to start from the first.', asRow(from)));
  const [backlog, later] = await backlogsOf(project, report, from);
  if (!backlog) throw await noBankError(project);
  const { bank, wrong, unrecorded } = backlog;
  const { total, limit } = await budgetOf(project, bank);
  const textOf = (sections: string[]): string =>
    fillTemplate(unrecorded ? template : texts.further, {
      folder: asFolder(bank.dir),
      tokens: String(total),
      budget: String(limit),
      sections: sections.join('\n\n') || (unrecorded ? texts.nothing : texts.noMore),
    });
  const rest = unrecorded ? unrecordedSections(unrecorded) : [];
  const count = countFitting(wrong, BATCH - MARGIN - textOf(rest).length);
  const rows = rowsOf(wrong.slice(0, count).flatMap(({ findings }) => findings));
  const next = wrong[count]?.key ?? later?.start;
  const closing = next ? fillTemplate(texts.more[pace], { from: next }) : texts.last[pace];
  return {
    brief: `${textOf([...listSection('Wrong, and why', rows, Infinity), ...rest])}\n${closing}\n`,
    bank,
    next,
  };
}

/** For an agent that asks for each batch itself. */
export async function updateBrief(
  project: Project,
  options: UpdateBatchOptions & { folder?: string },
): Promise<string> {
  return (await updateBatchOf(project, await checkProject(project, options.folder), options)).brief;
}

/** These lines must not reach a model. */
const UNQUOTED_RULES = ['secret', 'hidden-text'];

export function describeForAgent(report: Report, finding: Finding): string {
  const document = UNQUOTED_RULES.includes(finding.rule) ? undefined : documentAt(report, finding.file);
  const related = finding.related
    .slice(0, 20)
    .map((place) => `${place.file === finding.file ? 'line' : place.file} ${place.line}`);
  const rows = [
    ...rowsOf([finding]),
    document && `The line: ${textOfLine(document, finding.line)}`,
    related.length > 0 && `Also: ${related.join(', ')}`,
  ];
  return rows.flatMap((row) => (row ? [asRow(row)] : [])).join('\n');
}

export const fixBrief = (report: Report, finding: Finding): string =>
  fillTemplate(fixTemplate, { report: fenced(describeForAgent(report, finding)) });

/** A model is not shown this text, or would have to create a file or read the history. */
const BEYOND_A_DRAFT = [
  ...UNQUOTED_RULES,
  'missing-file',
  'unreadable',
  'content-lost',
  'interrupted-change',
];

/** The bank that holds all the findings, and whether edits to its text are enough for them. */
export function reachOf(report: Report, findings: Finding[]): { bank?: string; draftable: boolean } {
  const bank = report.banks.find(({ files }) =>
    findings.every(({ file }) => files.some(({ path }) => path === file)),
  );
  return {
    bank: bank?.dir,
    draftable: !!bank && findings.every(({ rule }) => !BEYOND_A_DRAFT.includes(rule)),
  };
}
