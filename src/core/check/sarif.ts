// Findings as SARIF 2.1.0, for code scanning.
import { version } from '../../../package.json';
import { inEnglish } from '../base/message';
import type { Report } from './check';
import type { Location } from './finding';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

const placeOf = ({ file, line, column, endLine, endColumn }: Location): object => ({
  physicalLocation: {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  },
});

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({
  text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
});

export function toSarif({ findings, notices }: Report): object {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Memory Bank Keeper', version, rules: rules.map((id) => ({ id })) } },
        columnKind: 'utf16CodeUnits',
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: notices.map((notice) => ({
              level: 'note',
              message: plain(inEnglish(notice)),
            })),
          },
        ],
        results: findings.map((finding) => ({
          ruleId: finding.rule,
          ruleIndex: rules.indexOf(finding.rule),
          level: LEVELS[finding.severity],
          message: plain(inEnglish(finding.message)),
          locations: [placeOf(finding)],
          relatedLocations: finding.related.map((place, id) => ({ id, ...placeOf(place) })),
        })),
      },
    ],
  };
}
