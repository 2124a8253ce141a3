// Update and Compact, which may end in an errand for the agent.
import { l10n } from 'vscode';
import type { Cleaning } from '../../core/upkeep/clean/clean';
import * as compacting from '../../workflows/compact';
import * as updating from '../../workflows/update';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { numberOf } from '../ui/figures';
import { inform, warn } from '../ui/notifications';
import { translate } from '../ui/wording';
import { offer } from './command';
import { job } from './job';

/** No bank meets it, so every entry that may move does. */
const SMALLEST_BUDGET = 1;

export const update = job('bank', (editor) => updating.update(editor));

export const condense = job('bank', (editor) => compacting.condense(editor));

export const compact = job('bank', async (editor) => {
  const { services, project } = editor;
  const cleaning = await compacting.compact(editor);
  if (cleaning.result === 'declined') return;
  if (!cleaning.fits) {
    const sentences = describe(
      project,
      cleaning,
      l10n.t('That is still over the budget, and nothing more can be archived.'),
    );
    const act = async (): Promise<void> => condense(services, { project });
    return offer(services, sentences, l10n.t('Ask Agent to Condense'), act, warn);
  }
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

function describe(
  project: CheckedProject,
  { plan, before, after, cautions }: Cleaning,
  ...fit: string[]
): string[] {
  const [was, now, saved] = [numberOf(before), numberOf(after), numberOf(before - after)];
  const rest = [...fit, ...cautions.map(translate)];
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
