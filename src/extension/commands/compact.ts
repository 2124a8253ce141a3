import { l10n } from 'vscode';
import { planClean, type Cleaning } from '../../core/upkeep/clean/clean';
import { condenseBrief, planProvenance } from '../../core/upkeep/condense';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { numberOf } from '../ui/figures';
import { inform, warn, whileReading } from '../ui/notifications';
import { translate } from '../ui/wording';
import { chooseProjectWithBank, type Target } from './choices';
import { offer, type Command, type Services } from './command';
import { consentTo } from './consent';
import { sendErrand } from './sendErrand';

/** No bank meets it, so every entry that may move does. */
const SMALLEST_BUDGET = 1;

export const compact: Command<Target> = {
  name: 'compact',
  needsTrust: true,
  async run(services, target) {
    const project = await chooseProjectWithBank(services.projects, target);
    const cleaning = await findOldEntries(project);
    const result = await archive(services, project, cleaning);
    const remarks = cleaning.cautions.map(translate);
    if (!cleaning.fits) {
      const sentences = [
        result,
        l10n.t('That is still over the budget, and nothing more can be archived.'),
        ...remarks,
      ];
      return offer(
        services,
        sentences,
        l10n.t('Ask Agent to Condense'),
        () => askToCondense(services, project),
        warn,
      );
    }

    const sentences = [result, l10n.t('That is within the budget.'), ...remarks];
    // One file can be long with old entries while the whole bank still fits.
    const canShrink =
      cleaning.plan.changes.length === 0 &&
      (await findOldEntries(project, SMALLEST_BUDGET)).plan.changes.length > 0;
    if (!canShrink) return void inform(sentences);
    offer(services, sentences, l10n.t('Archive Old Entries Anyway'), async () => {
      // Planned anew, as the button can be clicked much later.
      const all = await findOldEntries(project, SMALLEST_BUDGET);
      void inform([await archive(services, project, all), ...all.cautions.map(translate)]);
    });
  },
};

export const condense: Command<Target> = {
  name: 'condense',
  needsTrust: true,
  run: async (services, target) =>
    askToCondense(services, await chooseProjectWithBank(services.projects, target)),
};

function findOldEntries(project: CheckedProject, budget?: number): Promise<Cleaning> {
  return whileReading(l10n.t('Looking for old entries…'), (signal) =>
    planClean(project.open(signal), { budget }),
  );
}

/** Asks first, and returns the sentence that says what came of it. */
async function archive(
  { preview }: Services,
  project: CheckedProject,
  { plan, before, after }: Cleaning,
): Promise<string> {
  await project.vet(plan);
  const [was, now, saved] = [numberOf(before), numberOf(after), numberOf(before - after)];
  if (plan.changes.length === 0) {
    noteUnsavedPages(project);
    return l10n.t('Nothing was moved. Each task loads {0} tokens.', now);
  }
  await consentTo(preview, plan, {
    question: l10n.t('Move these old entries to the archive, word for word?'),
    consent: l10n.t('Archive them'),
    detail: l10n.t('Each task then loads {0} tokens instead of {1}.', now, was),
    refusal: l10n.t('Leave them'),
  });
  await project.apply(plan);
  return l10n.t('Archiving saved {0} tokens: each task loads {1} instead of {2}.', saved, now, was);
}

/** The figures count the unsaved text of every page. */
function noteUnsavedPages(project: CheckedProject): void {
  for (const { files } of project.report?.banks ?? [])
    for (const { path } of files) noteIfUnsaved(project.uriOf(path));
}

async function askToCondense(services: Services, project: CheckedProject): Promise<void> {
  const brief = await whileReading(l10n.t('Measuring the memory bank…'), (signal) =>
    condenseBrief(project.open(signal)),
  );
  await sendErrand(services, {
    project,
    brief,
    draftable: true,
    finish: (before) => planProvenance(project.open(), before),
  });
}
