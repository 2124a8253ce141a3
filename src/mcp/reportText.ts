import texts from '../../templates/mcp.json';
import { inEnglish } from '../core/base/message';
import { asRow, fenced, listSection } from '../core/base/quoting/fencing';
import type { Finding } from '../core/check/finding';
import type { Report } from '../core/check/report';
import { describeVerification } from '../core/check/verification';
import type { Hit } from '../core/recall/query/query';
import { isDue } from '../core/verdicts/assessment';

/** Claude Code takes 25,000 tokens of a tool's output. */
export const ROOM = 20_000;

const rowOf = ({ file, line, severity, rule, message }: Finding): string =>
  `${file}:${line} ${severity} [${rule}] ${inEnglish(message)}`;

/** The worst first, since the end may be cut off. Nothing without findings. */
export function findingsSection(findings: Finding[]): string[] {
  const sorted = findings.toSorted((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
  return listSection('Findings', sorted.map(rowOf), ROOM);
}

/** How much was checked, and the way to go on. */
export const verificationOf = ({ assessments }: Report): string =>
  inEnglish(describeVerification(assessments)) + (assessments.some(isDue) ? ` ${texts.goOn}` : '');

export function hitsSection(hits: Hit[]): string | undefined {
  const title = hits.every(({ partial }) => partial) ? 'Sections with some of the words' : 'Sections';
  const rows = hits.flatMap(({ file, line, headings, text, address, archived }) => [
    `- ${asRow(`${file}:${line} (${headings.join(' > ')}${archived ? ', archived' : ''}) ${text}`)}`,
    `  show: ${asRow(address)}`,
  ]);
  return hits.length > 0 ? `## ${title}\n\n${fenced(rows.join('\n'))}` : undefined;
}
