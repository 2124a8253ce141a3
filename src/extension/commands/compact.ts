import { l10n } from 'vscode';
import type { Cleaning } from '../../core/upkeep/clean/clean';
import * as compacting from '../../workflows/compact';
import { describeMoves } from '../split/wording';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { numberOf } from '../ui/figures';
import { about, inform, textOf, warn, type Sentence } from '../ui/notifications';
import { translate } from '../ui/wording';
import type { Target } from './choices';
import { offer, reportingFailure, type Command } from './command';
import { job, type Editor } from './job';
import { reviewRuleFiles } from './ruleFiles';

/** No bank meets it, so every entry that may move does. */
const SMALLEST_BUDGET = 1;

export const condense = job('bank', (editor) => compacting.condense(editor));

export const compact: Command<Target> = job('bank', async (editor) => {
  const { services, project } = editor;
  const cleaning = await compacting.compactOrSplit(editor, (choice) =>
    services.split.ask(project.folder.name, choice),
  );
  if (cleaning.result === 'declined') return;
  if (!cleaning.fits) return offerWhatHelps(editor, cleaning);
  // One file can be long with old entries while the whole bank still fits.
  const canShrink =
    cleaning.result === 'unwritten' &&
    (await compacting.findOldEntries(editor, { budget: SMALLEST_BUDGET })).plan.changes.length > 0;
  const sentences = describe(project, cleaning, l10n.t('That is within the budget.'));
  if (!canShrink) return void inform(sentences);
  offer(services, sentences, l10n.t('Archive Old Entries Anyway'), async () => {
    // Planned anew, as the button can be clicked much later.
    const all = await compacting.compact(editor, { budget: SMALLEST_BUDGET });
    if (all.result !== 'declined') void inform(describe(project, all));
  });
});

async function offerWhatHelps(editor: Editor, cleaning: Cleaning): Promise<void> {
  const { services, project } = editor;
  const { split, obstacles } = cleaning;
  const savings = await compacting.findRuleSavings(editor);
  const steps = new Map<string, Command<Target>>();
  if (split) steps.set(l10n.t('Split…'), compact);
  if (savings) steps.set(l10n.t('Review Rule Files'), reviewRuleFiles);
  steps.set(l10n.t('Ask Agent to Condense'), condense);
  const fit =
    split || obstacles.length > 0
      ? l10n.t('That is still over the budget.')
      : l10n.t('That is still over the budget, and nothing more can be moved.');
  const sentences = [
    ...describe(project, cleaning, fit, ...obstacles.map((each) => about(project, each))),
    ...(savings ? [translate(savings.message)] : []),
  ];
  // The command ends at once, as the buttons may never be clicked.
  void reportingFailure(services, async () => {
    const answer = await warn(sentences, ...steps.keys());
    if (answer) await steps.get(answer)?.(services, { project });
  });
}

function describe(project: CheckedProject, cleaning: Cleaning, ...fit: Sentence[]): Sentence[] {
  const { plan, before, after, cautions, topics, rules } = cleaning;
  const [was, now, saved] = [numberOf(before), numberOf(after), numberOf(before - after)];
  const said = [...fit, ...cautions.map((each) => about(project, each))];
  const rest = new Map(said.map((each) => [textOf(each), each])).values();
  if (topics.length + rules.length > 0)
    return [
      ...describeMoves(cleaning),
      l10n.t('Each task now loads {0} tokens instead of {1}.', now, was),
      ...rest,
    ];
  if (plan.changes.length > 0)
    return [
      l10n.t('Archiving saved {0} tokens: each task loads {1} instead of {2}.', saved, now, was),
      ...rest,
    ];
  // The figures count the unsaved text of every page.
  for (const { files } of project.report?.banks ?? [])
    for (const { path } of files) noteIfUnsaved(project.uriOf(path));
  return [l10n.t('Nothing was moved. Each task loads {0} tokens.', now), ...rest];
}
