import fixTemplate from '../../../../templates/fix-brief.md';
import template from '../../../../templates/update-brief.md';
import { budgetOf } from '../../agents/budget/budget';
import { noBankError, type Bank } from '../../bank/bank';
import { inEnglish } from '../../base/message';
import { baseName } from '../../base/paths';
import { asFolder, asRow, fenced, listSection } from '../../base/quoting/fencing';
import { textOfLine } from '../../base/range';
import { mayHoldSecret } from '../../base/secrets/possibleSecrets';
import { fillTemplate } from '../../base/template';
import { checkProject, documentAt, type Report } from '../../check/check';
import type { Finding } from '../../check/finding';
import { shortId } from '../../project/history';
import type { Project } from '../../project/project';
import { isAboutBank } from './outcome';
import { AGE_RULES } from './reviewed';
import { isAllRecorded, unrecordedOf, type Area, type Unrecorded } from './unrecorded';

/** Characters for each list. With the instructions, a brief stays under 8,000, which a chat link can carry. */
const ROOM = { findings: 3000, commits: 1400, areas: 700, shifts: 800, files: 500 };
const BANKS_BRIEFED = 3;

const rowOf = ({ file, line, severity, message: reason }: Finding): string =>
  `${file}:${line}${severity === 'info' ? ' (perhaps)' : ''} ${inEnglish(reason)}`;

function areaRow({ folder, commits, uncommitted }: Area): string {
  const names = uncommitted.slice(0, 3).map(baseName).join(', ') + (uncommitted.length > 3 ? ', …' : '');
  const parts = [
    commits.length > 0 && `commits: ${commits.length}`,
    uncommitted.length > 0 && `uncommitted: ${names}`,
  ];
  return `${folder || '.'}/ ${parts.filter(Boolean).join('; ')}`;
}

/** The file ages have a list of their own. */
function findingsOf(report: Report, bank: Bank): Finding[] {
  const ownerOf = (file: string): Bank | undefined =>
    report.banks.find(({ files }) => files.some(({ path }) => path === file)) ?? report.banks[0];
  return report.findings
    .filter(isAboutBank)
    .filter(({ file, rule }) => ownerOf(file) === bank && !AGE_RULES.includes(rule))
    .sort((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
}

async function briefFor(
  project: Project,
  bank: Bank,
  findings: Finding[],
  unrecorded: Unrecorded,
  share: number,
): Promise<string> {
  const { commits, areas, shifts, files } = unrecorded;
  const { total, limit } = await budgetOf(project, bank);
  const subjects = commits.map(
    (commit) =>
      `${commit.date} ${shortId(commit)} ${mayHoldSecret(commit.subject) ? '(subject left out)' : commit.subject}`,
  );
  const ages = files
    .filter((file) => file.commits > 0)
    .map((file) => `${baseName(file.path)}: reviewed ${file.reviewed}; code commits since: ${file.commits}`);
  const sections = [
    ...listSection('Wrong, and why', findings.map(rowOf), ROOM.findings * share),
    ...listSection('Unrecorded commits', subjects, ROOM.commits * share),
    ...listSection('Where the code changed', areas.map(areaRow), ROOM.areas * share),
    ...listSection(
      'Unrecorded dependencies, scripts and folders',
      shifts.map((shift) => inEnglish(shift.message) + (shift.file ? ` (${shift.file})` : '')),
      ROOM.shifts * share,
    ),
    ...listSection('How far behind each file is', ages, ROOM.files * share),
  ];
  return fillTemplate(template, {
    folder: asFolder(bank.dir),
    tokens: String(total),
    budget: String(limit),
    sections: sections.join('\n\n') || 'Nothing was found wrong or unrecorded.',
  });
}

/** The banks that need an update, or else the main one. */
export async function briefOf(project: Project, report: Report): Promise<{ brief: string; banks: Bank[] }> {
  const all = await Promise.all(
    report.banks.map(async (bank) => ({
      bank,
      findings: findingsOf(report, bank),
      unrecorded: await unrecordedOf(project, report, bank),
    })),
  );
  if (all.length === 0) throw noBankError();
  const due = all.filter(({ findings, unrecorded }) => findings.length > 0 || !isAllRecorded(unrecorded));
  const chosen = due.length > 0 ? due.slice(0, BANKS_BRIEFED) : all.slice(0, 1);
  const share = chosen.length === 1 ? 1 : 0.6 / chosen.length;
  const briefs = await Promise.all(
    chosen.map(({ bank, findings, unrecorded }) => briefFor(project, bank, findings, unrecorded, share)),
  );
  return { brief: briefs.join('\n'), banks: chosen.map(({ bank }) => bank) };
}

/** What changed since the bank did, for the user's agent. */
export async function updateBrief(project: Project, folder?: string): Promise<string> {
  return (await briefOf(project, await checkProject(project, folder))).brief;
}

/** These lines must not reach a model. */
const UNQUOTED_RULES = ['secret', 'hidden-text'];

export function fixBrief(report: Report, finding: Finding): string {
  const document = UNQUOTED_RULES.includes(finding.rule) ? undefined : documentAt(report, finding.file);
  const related = finding.related
    .slice(0, 20)
    .map((place) => `${place.file === finding.file ? 'line' : place.file} ${place.line}`);
  const rows = [
    rowOf(finding),
    document && `The line: ${textOfLine(document, finding.line)}`,
    related.length > 0 && `Also: ${related.join(', ')}`,
  ];
  return fillTemplate(fixTemplate, {
    report: fenced(rows.flatMap((row) => (row ? [asRow(row)] : [])).join('\n')),
  });
}
