import { l10n, QuickPickItemKind, Range, window, workspace, type QuickPickItem } from 'vscode';
import { hasPages } from '../../core/agents/pages/pages';
import { message, type Message } from '../../core/base/message';
import { checkProject } from '../../core/check/check';
import { toCheckResult } from '../../core/check/checkResult';
import type { Report } from '../../core/check/report';
import { toSarif } from '../../core/check/sarif';
import { newSince } from '../../core/check/since';
import { describeVerification } from '../../core/check/verification';
import type { Diagnosis } from '../../core/setup/doctor/doctor';
import { isDue } from '../../core/verdicts/assessment';
import { read } from '../../workflows/frontEnd';
import { examine, readStatus } from '../../workflows/health';
import { press } from '../ui/notifications';
import { buttonsFor, type Button } from '../ui/remedies';
import { translate, withoutIcons } from '../ui/wording';
import { answered } from './command';
import { job } from './job';
import { verify } from './verify';

const SIGNAL_ICONS = { good: 'pass', bad: 'error', unused: 'dash' };

type Row = QuickPickItem & { file?: string; line?: number; verifies?: boolean; button?: Button };

const heading = (label: string): Row => ({ label, kind: QuickPickItemKind.Separator });

const labelOf = (icon: string, text: string): string => `$(${icon}) ${withoutIcons(text)}`;

/** A row of their own, so that choosing the problem still opens its file. */
const remedyRows = (said: Message): Row[] =>
  buttonsFor(said).map((button) => ({ label: labelOf('arrow-right', button.title), button }));

function verificationRows(report: Report): Row[] {
  if (!hasPages(report)) return [];
  const { assessments } = report;
  const verifies = assessments.some(isDue);
  const label = labelOf(verifies ? 'unverified' : 'verified', translate(describeVerification(assessments)));
  return [{ label, description: verifies ? l10n.t('Choose this to verify them') : undefined, verifies }];
}

export const showStatus = job('with a bank', async (editor) => {
  const { report, signals, attention } = await readStatus(editor);
  const rows: Row[] = [
    ...signals.flatMap(({ state, summary }) => [
      { label: labelOf(SIGNAL_ICONS[state], translate(summary)) },
      ...remedyRows(summary),
    ]),
    ...verificationRows(report),
    heading(l10n.t('Needs attention')),
    ...attention.flatMap((each) => [{ label: labelOf('warning', translate(each)) }, ...remedyRows(each)]),
  ];
  const { verifies, button } = answered(
    await window.showQuickPick(rows, {
      title: l10n.t('Memory Bank Status'),
      placeHolder: l10n.t('Press Enter for a full examination'),
    }),
  );
  if (button) return press(button, editor.project);
  await (verifies ? verify : doctor)(editor.services, { project: editor.project });
});

function rowsOf({ report, checks, startup }: Diagnosis): Row[] {
  const placeOf = (file?: string, line?: number): Omit<Row, 'label'> => ({
    file,
    line,
    description: withoutIcons([file, line].filter(Boolean).join(':')),
  });
  const passed = checks.filter(({ ailments }) => ailments.length === 0).map(({ name }) => name);
  return [
    heading(l10n.t('Set-up')),
    ...checks
      .flatMap(({ ailments }) => ailments)
      .flatMap(({ severity, message, remedy, file, line }) => [
        {
          label: labelOf(severity, translate(message)),
          detail: withoutIcons(translate(remedy)),
          ...placeOf(file, line),
        },
        ...[message, remedy].flatMap(remedyRows),
      ]),
    { label: labelOf('pass', l10n.t('Checks passed: {0}', passed.length)), description: passed.join(', ') },
    heading(l10n.t('Findings')),
    ...verificationRows(report),
    ...report.findings.flatMap(({ severity, message, file, line }) => [
      { label: labelOf(severity, translate(message)), ...placeOf(file, line) },
      ...remedyRows(message),
    ]),
    heading(l10n.t('Loaded for each task')),
    ...startup.map(({ dir, total, limit, parts, stale }) => ({
      label: labelOf(
        'dashboard',
        l10n.t(
          '{0}: {1} of {2} tokens, in {3} files; stale: {4}',
          dir ?? l10n.t('Instruction files'),
          total,
          limit,
          parts.length,
          stale.length,
        ),
      ),
      detail: withoutIcons(parts.map(({ path, tokens }) => `${path} ${tokens}`).join(' · ')),
      file: parts[0]?.path,
    })),
  ];
}

export const doctor = job('with a bank', async (editor) => {
  const diagnosis = await examine(editor);
  const options = {
    title: l10n.t('Check the Setup'),
    placeHolder: l10n.t('Choose a problem to open its file'),
    matchOnDescription: true,
  };
  const {
    file,
    line = 1,
    verifies,
    button,
  } = answered(await window.showQuickPick(rowsOf(diagnosis), options));
  if (button) await press(button, editor.project);
  if (verifies) await verify(editor.services, { project: editor.project });
  if (file && (await editor.project.open().workspace.files.kindOf(file)) === 'file')
    await window.showTextDocument(editor.project.uriOf(file), {
      selection: new Range(line - 1, 0, line - 1, 0),
    });
});

export const exportFindings = job('pages', async (editor) => {
  const title = l10n.t('Export Findings');
  const formats = [
    { label: 'JSON', convert: toCheckResult },
    { label: 'SARIF', convert: toSarif },
  ];
  const { convert } = answered(await window.showQuickPick(formats, { title }));
  const prompt = l10n.t(
    'A commit or branch, for only what became stale since. Leave it empty for all findings.',
  );
  const ref = answered(await window.showInputBox({ title, prompt })).trim();
  const report = await read(editor, message('Checking the memory bank…'), async (project) => {
    const whole = await checkProject(project);
    return ref ? newSince(project, whole, ref) : whole;
  });
  await window.showTextDocument(
    await workspace.openTextDocument({
      language: 'json',
      content: JSON.stringify(convert(report), null, 2),
    }),
  );
});
