// Reached from Compact, since the rule files are often the larger part of what a task loads.
import { l10n, window } from 'vscode';
import {
  describeReview,
  placeName,
  remarkOnConcern,
  remarkOnRepeat,
  type Remark,
} from '../../core/upkeep/ruleWeight/review';
import { readRules, scopeRules, trimRules } from '../../workflows/ruleFiles';
import type { CheckedProject } from '../state/checkedProject';
import { numberOf } from '../ui/figures';
import { inform } from '../ui/notifications';
import { goTo } from '../ui/opening';
import { translate } from '../ui/wording';
import { reportingFailure } from './command';
import { job } from './job';

const trim = job('bank', trimRules);

async function showPlaces(project: CheckedProject, remarks: Remark[]): Promise<void> {
  const items = remarks.map((remark) => ({
    remark,
    label: placeName(remark),
    description: l10n.t('{0} tokens', numberOf(remark.tokens)),
    detail: translate(remark.message),
  }));
  const chosen = await window.showQuickPick(items, { matchOnDetail: true });
  if (chosen) await goTo(project.uriOf(chosen.remark.path), chosen.remark.line);
}

export const reviewRuleFiles = job('bank', async (editor) => {
  const { services, project } = editor;
  const first = await readRules(editor);
  const isScoped = (await scopeRules(editor, first)) === 'written';
  const review = isScoped ? await readRules(editor) : first;
  const remarks = [
    ...review.repeats.map(remarkOnRepeat),
    ...[...review.scopings, ...review.leads].map(remarkOnConcern),
  ];
  const sentences = [...editor.news(), ...describeReview(review).map(translate)];
  if (remarks.length === 0) return void inform(isScoped ? editor.news() : sentences);
  const [show, ask] = [l10n.t('Show Places'), l10n.t('Ask Agent to Trim')];
  // The command ends at once, as the buttons may never be clicked.
  void reportingFailure(services, async () => {
    const answer = await inform(sentences, show, ask);
    if (answer === show) await showPlaces(project, remarks);
    if (answer === ask) await trim(services, { project });
  });
});
