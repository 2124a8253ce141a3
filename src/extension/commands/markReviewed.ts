import { l10n, window } from 'vscode';
import { AGE_RULES, planMarkReviewed } from '../../core/upkeep/update/reviewed';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { ageOf, joined } from '../ui/figures';
import { inform } from '../ui/notifications';
import { answered } from './command';
import { job } from './job';

export const markReviewed = job('bank', async ({ project }, target) => {
  const paths = target?.file ? [target.file] : await chooseFiles(project);
  if (paths.length === 0) return void inform([l10n.t('No file was chosen, so nothing was written.')]);
  const plan = await planMarkReviewed(project.open(), paths);
  if (plan.changes.length === 0) {
    for (const path of paths) noteIfUnsaved(project.uriOf(path));
    return void inform([l10n.t('That is already marked as reviewed.')]);
  }
  await project.apply(plan);
  void inform([
    l10n.t('Marked {0} as reviewed. Commit the mark, and teammates and CI see it too.', paths.join(', ')),
  ]);
});

/** Only the file in view is ticked: a review is a claim to have read it. */
async function chooseFiles(project: CheckedProject): Promise<string[]> {
  const { banks = [], findings = [], reviews = {} } = project.report ?? {};
  const isDue = (path: string): boolean =>
    findings.some(({ file, rule }) => file === path && AGE_RULES.includes(rule));
  const items = banks
    .flatMap(({ files }) => files)
    .filter(({ document }) => document)
    .map(({ path }) => ({
      label: path,
      description: joined(ageOf(reviews[path]), isDue(path) ? l10n.t('review due') : undefined),
      picked: path === project.activePath,
    }));
  const chosen = await window.showQuickPick(items, {
    title: l10n.t('Mark as Reviewed'),
    placeHolder: l10n.t('Which files have you read and found still true?'),
    canPickMany: true,
  });
  return answered(chosen).map(({ label }) => label);
}
