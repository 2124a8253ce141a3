import phrases from '../../../templates/hooks.json';
import { inEnglish } from '../base/message';
import { listSection } from '../base/quoting/fencing';
import { lineRange } from '../base/range';
import { hashOf } from '../changes/stamp';
import type { Finding } from '../check/finding';
import { documentAt, identityOf, type Report } from '../check/report';
import type { Project } from '../project/project';

/** What an edit can cause and the agent can mend. Guesses are left out, and so are verdicts: recording shows those. */
const TOLD_RULES = /^(?:stale-|secret$|content-lost$|hidden-text$|conflict-marker$|garbled$|unreadable$)/;

const ROOM = 3000;

function lineOf(report: Report, { file, line }: Finding): string {
  const document = documentAt(report, file);
  const range = document && lineRange(document.text, document.lineStarts, line);
  return range ? document.text.slice(range.start, range.end).trim() : '';
}

/** The findings that an agent is told of, each under a key that survives the moving of its line. A reworded line or a new message is news. */
export function faultsOf(report: Report): Map<string, Finding> {
  const told = report.findings.filter(({ rule, severity }) => severity !== 'info' && TOLD_RULES.test(rule));
  const keyOf = (finding: Finding): string =>
    hashOf([identityOf(report, finding), inEnglish(finding.message), lineOf(report, finding)].join('\n'));
  return new Map(told.map((finding) => [keyOf(finding), finding]));
}

/** For a session that is first seen after an edit: the faults on lines that the last commit has too. */
export async function committedFaults(project: Project, report: Report): Promise<string[]> {
  const faults = [...faultsOf(report)].filter(([, { rule }]) => rule !== 'content-lost');
  const texts = await project.blobs(faults.map(([, { file }]) => `HEAD:./${file}`));
  const isCommitted = (finding: Finding): boolean =>
    texts
      .get(`HEAD:./${finding.file}`)
      ?.split(/\r\n?|\n/)
      .some((row) => row.trim() === lineOf(report, finding)) ?? false;
  return faults.flatMap(([key, finding]) => (isCommitted(finding) ? [key] : []));
}

export function feedbackOn(
  findings: Pick<Finding, 'file' | 'line' | 'rule' | 'message'>[],
): string | undefined {
  if (findings.length === 0) return undefined;
  const rows = findings.map(
    ({ file, line, rule, message }) => `${file}:${line} [${rule}] ${inEnglish(message)}`,
  );
  const advice = findings.some(({ rule }) => rule === 'content-lost') ? [phrases.lost] : [];
  return [`${phrases.tag} ${phrases.feedback}`, ...listSection('Problems', rows, ROOM), ...advice].join(
    '\n\n',
  );
}
