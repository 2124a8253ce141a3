import type { Report } from '../../src/core/check/check';
import type { Finding } from '../../src/core/check/finding';
import type { Label, Labels } from './labels';

/** A rule can look these up. A stale line of any other kind needs the code to be understood. */
const PROVABLE = ['path', 'version', 'dependency', 'command', 'symbol'];

export const share = (part: number, whole: number): string =>
  `${whole === 0 ? '-' : `${((100 * part) / whole).toFixed(1)}%`} (${part} of ${whole})`;

const staleFindings = (report: Report | undefined, isInfo: boolean): Finding[] =>
  (report?.findings ?? []).filter(
    ({ rule, severity }) => rule.startsWith('stale-') && (severity === 'info') === isInfo,
  );

function rightShare(reports: Map<string, Report>, labels: Labels, isInfo: boolean): string {
  const truths = [...reports].flatMap(([repo, report]) => {
    const byLine = new Map(staleFindings(report, isInfo).map((each) => [`${each.file}:${each.line}`, each]));
    return [...byLine.values()].map((finding) => labels.truthAt(repo, finding));
  });
  const judged = truths.filter((truth) => truth === 'stale' || truth === 'fine');
  return share(judged.filter((truth) => truth === 'stale').length, judged.length);
}

export function scoreOf(reports: Map<string, Report>, labels: Labels): string[] {
  const isWarnedOf = ({ repo, file, line }: Label): boolean =>
    staleFindings(reports.get(repo), false)
      .flatMap((finding) => [finding, ...finding.related])
      .some((place) => place.file === file && place.line === line);
  const foundShare = (kinds: string[]): string => {
    const stale = labels.all.filter(
      ({ repo, kind, verdict }) => reports.has(repo) && verdict === 'stale' && kinds.includes(kind),
    );
    return share(stale.filter(isWarnedOf).length, stale.length);
  };
  return [
    `Warnings right          ${rightShare(reports, labels, false)}`,
    `Infos right             ${rightShare(reports, labels, true)}`,
    `Stale lines warned of   ${foundShare(PROVABLE)}`,
    ...PROVABLE.map((kind) => `  ${kind.padEnd(22)}${foundShare([kind])}`),
  ];
}
