import { l10n } from 'vscode';
import { planClean } from '../../core/features/clean';
import { condenseBrief, planProvenance } from '../../core/features/condense';
import type { CheckedProject } from '../model/checkedProject';
import { inform, warn, whileReading } from '../notifications';
import { numberOf } from '../views/figures';
import { translate } from '../wording';
import { chooseProjectWithBank, type Target } from './choices';
import { offer, type Command, type Services } from './command';
import { consentTo } from './consent';
import { sendErrand } from './sendErrand';

export const compact: Command<Target> = {
  name: 'compact',
  needsTrust: true,
  async run(services, target) {
    const project = await chooseProjectWithBank(services.projects, target);
    const { plan, cautions, before, after, fits } = await whileReading(
      l10n.t('Looking for old entries…'),
      (signal) => planClean(project.open(signal)),
    );
    const [was, now, saved] = [numberOf(before), numberOf(after), numberOf(before - after)];
    const remarks = cautions.map(translate);
    let result: string;
    if (plan.changes.length > 0) {
      await consentTo(services.preview, plan, {
        question: l10n.t('Move these old entries to the archive, word for word?'),
        consent: l10n.t('Archive them'),
        detail: l10n.t('Each task then loads {0} tokens instead of {1}.', now, was),
        refusal: l10n.t('Leave them'),
      });
      await project.apply(plan);
      result = l10n.t('Archiving saved {0} tokens: each task loads {1} instead of {2}.', saved, now, was);
    } else result = l10n.t('Nothing was moved. Each task loads {0} tokens.', now);

    if (fits) return void inform([result, l10n.t('That is within the budget.'), ...remarks]);
    const sentences = [
      result,
      l10n.t('That is still over the budget, and nothing more can be archived.'),
      ...remarks,
    ];
    offer(services, sentences, l10n.t('Ask Agent to Condense'), () => askToCondense(services, project), warn);
  },
};

export const condense: Command<Target> = {
  name: 'condense',
  needsTrust: true,
  run: async (services, target) =>
    askToCondense(services, await chooseProjectWithBank(services.projects, target)),
};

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
