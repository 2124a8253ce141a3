import { CodeAction, CodeActionKind, l10n, languages, workspace } from 'vscode';
import type { Disposable, Range, TextDocument } from 'vscode';
import { baseName } from '../../core/base/paths';
import type { ChangePlan } from '../../core/changes/plan';
import { causeIdOf, commonFixOf, fixableOf, sharedCauses } from '../../core/check/causes';
import type { Report } from '../../core/check/check';
import type { Finding, Fix } from '../../core/check/finding';
import { ignoreHere, isInDoubt, planFix } from '../../core/check/fix';
import { planMoveToWhatWorks } from '../../core/upkeep/finishedStep/move';
import { hasLine } from '../../core/upkeep/review/items';
import { AGE_RULES } from '../../core/upkeep/update/reviewed';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { buttonsFor } from '../ui/remedies';
import { translate } from '../ui/wording';
import { diagnosticOf, rangeOf } from './diagnostics';

/** Commands that answer every finding of a rule in a file at once. */
const REMEDIES = [
  { rules: AGE_RULES, command: 'memoryBank.update', title: l10n.t('Update Memory Bank') },
  { rules: AGE_RULES, command: 'memoryBank.markReviewed', title: l10n.t('Mark as Reviewed') },
];

/** Each action runs a command rather than carrying an edit, so that it goes through the one writer. */
export function offerQuickFixes(projects: Projects): Disposable {
  const provideCodeActions = async (document: TextDocument, range: Range): Promise<CodeAction[]> => {
    if (!workspace.isTrusted) return [];
    const actions: CodeAction[] = [];
    for (const project of projects.all) {
      const file = project.pathOf(document.uri);
      const inFile = (): Finding[] =>
        projects.folderOf(project)?.findings.filter((finding) => finding.file === file) ?? [];
      if (inFile().length === 0) continue;
      // A fix is planned against the checked text, which has to catch up with the typing first.
      await project.settled();
      const here = inFile().filter((finding) => rangeOf(finding).intersection(range));
      const { report, facts } = project.state;
      if (!report || !facts) continue;
      const moves = await Promise.all(here.map((finding) => planMoveToWhatWorks(facts, report, finding)));
      actions.push(...actionsFor(project, report, here, moves));
    }
    return actions;
  };
  return languages.registerCodeActionsProvider(
    { scheme: 'file' },
    { provideCodeActions },
    { providedCodeActionKinds: [CodeActionKind.QuickFix] },
  );
}

/** Enter takes the first, so sure fixes come before asking, asking before guesses, and those before silencing. */
function actionsFor(
  project: CheckedProject,
  report: Report,
  findings: Finding[],
  moves: (ChangePlan | undefined)[],
): CodeAction[] {
  const action = (title: string, command: string, details: object, about: Finding[]): CodeAction => {
    const result = new CodeAction(title, CodeActionKind.QuickFix);
    result.command = { title, command, arguments: [{ project, ...details }] };
    result.diagnostics = about.map((finding) => diagnosticOf(project, finding));
    return result;
  };
  const previewing = (finding: Finding, plan: ChangePlan): CodeAction =>
    action(`${translate(plan.title)}…`, 'memoryBank.previewFix', { plan }, [finding]);
  const applying = (finding: Finding, fix: Fix): CodeAction => {
    const plan = planFix(report, finding, fix);
    return fix.needsPreview
      ? previewing(finding, plan)
      : action(translate(fix.title), 'memoryBank.applyFix', { plan }, [finding]);
  };
  const hasSafeFix = ({ fixes }: Finding): boolean => fixes.some(({ safe }) => safe);

  const offered = (finding: Finding): CodeAction[] =>
    finding.fixes.map((fix) => Object.assign(applying(finding, fix), { isPreferred: fix.safe }));

  const mending = findings.filter((finding) => !isInDoubt(finding)).flatMap(offered);
  const guessing = findings.filter(isInDoubt).flatMap(offered);
  for (const cause of sharedCauses(report.findings)) {
    const about = findings.filter((finding) => causeIdOf(finding) === cause.id && commonFixOf(finding));
    if (about.length === 0 || fixableOf(cause) < 2) continue;
    const title = l10n.t('Fix {0} findings with this cause…', fixableOf(cause));
    mending.push(action(title, 'memoryBank.fixCause', { cause: cause.id }, about));
  }
  if (findings.some(hasSafeFix) && report.findings.filter(hasSafeFix).length > 1) {
    const title = l10n.t('Apply all safe fixes in the memory bank');
    mending.push(action(title, 'memoryBank.fixAll', {}, findings.filter(hasSafeFix)));
  }
  const moving = findings.flatMap((finding, at) => (moves[at] ? [previewing(finding, moves[at])] : []));
  const onStatements = (title: string, command: string, some: Finding[]): CodeAction[] =>
    some.flatMap((finding) =>
      finding.statement ? [action(title, command, { ids: [finding.statement] }, [finding])] : [],
    );
  const due = findings.filter(({ rule }) => rule === 'evidence-changed');
  const verifying = onStatements(l10n.t('Verify this statement again'), 'memoryBank.verify', due);
  const confirming = onStatements(l10n.t('This is right'), 'memoryBank.confirm', findings);
  // Without a bank there is nothing to update or compact.
  const hasBank = report.banks.length > 0;
  const remedies = (hasBank ? REMEDIES : []).flatMap(({ rules, command, title }) => {
    const about = findings.filter(({ rule }) => rules.includes(rule));
    return about[0] ? [action(title, command, { file: about[0].file }, about)] : [];
  });
  // Restore stands among the three ways to settle a loss.
  const advised = findings
    .filter(({ rule }) => rule !== 'content-lost' && (hasBank || rule !== 'oversized'))
    .flatMap((finding) =>
      buttonsFor(finding.message).map(({ title, command, on }) => action(title, command, on, [finding])),
    );
  const settling = findings
    .filter(({ rule }) => rule === 'content-lost')
    .flatMap((finding) => {
      // The finding of a deleted file stands in another.
      const [file] = finding.message.args;
      if (typeof file !== 'string') return [];
      const name = baseName(file);
      return [
        action(l10n.t('Compare {0} with its earlier text', name), 'memoryBank.compareLoss', { file }, [
          finding,
        ]),
        action(l10n.t('Restore {0}', name), 'memoryBank.restoreLoss', { file }, [finding]),
        action(l10n.t('Keep {0} as it is', name), 'memoryBank.keepLoss', { file }, [finding]),
      ];
    });
  const asking = findings.map((finding) => {
    const title =
      findings.length > 1 ? l10n.t('Ask Agent to Fix {0}', finding.rule) : l10n.t('Ask Agent to Fix');
    // The brief for one line cannot shrink a whole bank.
    const command = finding.rule === 'oversized' && hasBank ? 'memoryBank.condense' : 'memoryBank.askAgent';
    return action(title, command, { report, finding }, [finding]);
  });
  const ignoring = findings.flatMap((finding) => {
    const fix = ignoreHere(report, finding);
    return fix ? [applying(finding, fix)] : [];
  });
  const turningOff = [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const about = findings.filter((finding) => finding.rule === rule);
    return action(l10n.t('Turn off {0} in this project', rule), 'memoryBank.turnRuleOff', { rule }, about);
  });
  const others = report.findings.filter((finding) => hasLine(report, finding));
  const reviewing =
    findings.length > 0 && others.length > 1
      ? [action(l10n.t('Review all findings…'), 'memoryBank.review', {}, findings)]
      : [];
  return [
    ...settling,
    ...mending,
    ...moving,
    ...verifying,
    ...remedies,
    ...new Map(advised.map((each) => [each.title, each])).values(),
    ...asking,
    ...guessing,
    ...reviewing,
    ...confirming,
    ...ignoring,
    ...turningOff,
  ];
}
