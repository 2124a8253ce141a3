// Findings as SARIF 2.1.0, for code scanning.
import { version } from '../../../package.json';
import summaries from '../../../templates/rule-summaries.json';
import { CONFIG_FILE } from '../bank/layouts';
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

const SUMMARIES: Partial<Record<string, string>> = summaries;

/** GitHub wants all three texts. It takes the short one as an alert's title. */
function describeRule(id: string): object {
  const summary = SUMMARIES[id] ?? id;
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}. The rule checks the notes that an AI coding agent reads.` },
    help: {
      text: `${summary}. "mb check" shows each finding, and "mb check --fix" applies the safe fixes. To change the severity or turn the rule off, set "${id}" under "rules" in ${CONFIG_FILE}.`,
    },
  };
}

export function toSarif({ findings, notices }: Report): object {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Memory Bank Keeper', version, rules: rules.map(describeRule) } },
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
