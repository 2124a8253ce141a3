import { Option, type Command } from 'commander';
import { inEnglish } from '../core/base/message';
import { toCheckResult } from '../core/check/checkResult';
import { isInDoubt } from '../core/check/fix';
import { severitiesOf, type Diagnosis } from '../core/setup/doctor/doctor';
import type { Ailment } from '../core/setup/doctor/examination';
import { examine } from '../workflows/health';
import { annotationsOf, asCommands } from './annotations';
import { budgetRows } from './budgetText';
import { acting } from './frontEnd';
import { oneLine, say } from './output';
import { failsWith, lineOf, tallyOf } from './reportText';
import { verificationOf } from './summaryText';

function rowsOf(check: string, { severity, message, remedy, file, line }: Ailment): string[] {
  const place = [file ?? 'project', line].filter(Boolean).join(':');
  return [`${place}  ${severity}  ${inEnglish(message)}  [${check}]`, `  → ${inEnglish(remedy)}`].map(
    oneLine,
  );
}

function summaryOf(diagnosis: Diagnosis): string {
  const { report } = diagnosis;
  return `${tallyOf(severitiesOf(diagnosis))}.${report.banks.length > 0 ? ` ${verificationOf(report)}` : ''}`;
}

function asText(diagnosis: Diagnosis): string {
  const { report, checks, startup } = diagnosis;
  const passed = checks.filter(({ ailments }) => ailments.length === 0).map(({ name }) => name);
  const findings = report.findings.flatMap((finding) => {
    const [fix] = isInDoubt(finding) ? [] : finding.fixes;
    return [
      lineOf(finding),
      ...(fix
        ? [oneLine(`  → ${inEnglish(fix.title)}${fix.safe ? ' ("mb check --fix" does it)' : ''}`)]
        : []),
    ];
  });
  const hasUnfixed = report.findings.some((finding) => finding.fixes.length === 0 || isInDoubt(finding));
  const sections = [
    [
      ...findings,
      ...(hasUnfixed ? ['"mb update" briefs your agent on these.'] : []),
      ...report.notices.map((notice) => `Note: ${inEnglish(notice)}`),
    ],
    checks.flatMap(({ name, ailments }) => ailments.flatMap((each) => rowsOf(name, each))),
    ...startup.map((each) => [
      ...budgetRows(each.dir, each),
      `Loaded though stale: ${each.stale.join(', ') || 'none'}.`,
    ]),
    [...(passed.length > 0 ? [`✓ ${passed.join(', ')}`] : []), summaryOf(diagnosis)],
  ];
  return sections
    .map((rows) => rows.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** Scripts rely on this shape: keys may be added, but none renamed or removed. */
function asJson({ report, checks, startup }: Diagnosis): string {
  const problemOf = (each: Ailment): object => ({
    ...each,
    message: inEnglish(each.message),
    remedy: inEnglish(each.remedy),
  });
  const result = {
    ...toCheckResult(report),
    checks: checks.map(({ name, ailments }) => ({ name, problems: ailments.map(problemOf) })),
    startup: startup.map(({ dir, total, limit, parts, before, stale }) => ({
      dir,
      tokens: total,
      budget: limit,
      files: parts,
      tokensBefore: before?.total,
      stale,
    })),
  };
  return JSON.stringify(result, null, 2);
}

function asAnnotations(diagnosis: Diagnosis, root: string): string {
  const own = diagnosis.checks.flatMap(({ name, ailments }) =>
    ailments.map((each) => ({
      severity: each.severity,
      title: name,
      text: `${inEnglish(each.message)} ${inEnglish(each.remedy)}`,
      place: each,
    })),
  );
  return [...asCommands([...annotationsOf(diagnosis.report), ...own], root), summaryOf(diagnosis)].join('\n');
}

const FORMATS = { text: asText, json: asJson, github: asAnnotations };

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check the bank and its whole set-up, and say how to mend each problem')
    .addOption(
      new Option('--format <format>', 'how to print the result')
        .choices(Object.keys(FORMATS))
        .default('text'),
    )
    .option('--only <names>', 'only these checks and rules')
    .option('--strict', 'exit with 1 on warnings too')
    .action(run);
}

async function run(flags: { format: keyof typeof FORMATS; only?: string; strict?: boolean }): Promise<void> {
  const front = acting();
  const names = flags.only?.split(',').map((name) => name.trim());
  const diagnosis = await examine(front, names);
  say(FORMATS[flags.format](diagnosis, front.root));
  if (failsWith(severitiesOf(diagnosis), flags.strict)) process.exitCode = 1;
}
