import { l10n, window, type QuickPickItem } from 'vscode';
import { updateBrief } from '../../core/upkeep/update/brief';
import { planOfSteps, updateSteps, type UpdateStep } from '../../core/upkeep/update/steps';
import type { Preview } from '../providers/preview';
import { whileReading } from '../ui/notifications';
import { translate } from '../ui/wording';
import { filesOf } from './changeText';
import { chooseProjectWithBank, type Target } from './choices';
import { answered, type Command } from './command';
import { sendErrand } from './sendErrand';
import { offerUpgrade } from './upgrade';

export const update: Command<Target> = {
  name: 'update',
  needsTrust: true,
  async run(services, target) {
    const project = await chooseProjectWithBank(services.projects, target);
    await offerUpgrade(services, project);
    const steps = await whileReading(l10n.t('Checking the memory bank…'), (signal) =>
      updateSteps(project.open(signal)),
    );
    const plan = planOfSteps(steps.length > 0 ? await chooseSteps(services.preview, steps) : []);
    const isWriting = plan.changes.length > 0;
    if (isWriting) await project.apply(plan);

    const brief = await whileReading(l10n.t('Gathering what changed…'), (signal) =>
      updateBrief(project.open(signal)),
    );
    const done = isWriting ? [l10n.t('Wrote {0}.', filesOf(plan))] : [];
    await sendErrand(services, { project, brief, draftable: true }, done);
  },
};

/** The diff follows the ticks. */
async function chooseSteps(preview: Preview, steps: UpdateStep[]): Promise<UpdateStep[]> {
  const pick = window.createQuickPick<QuickPickItem & { step: UpdateStep }>();
  pick.title = l10n.t('Update Memory Bank: what needs no agent');
  pick.placeholder = l10n.t('Untick any change that you do not want');
  pick.canSelectMany = true;
  pick.ignoreFocusOut = true;
  pick.items = steps.map((step) => ({
    step,
    label: translate(step.title),
    description: `${step.path}:${step.line}`,
  }));
  pick.selectedItems = pick.items;
  const ticked = (): UpdateStep[] =>
    steps.filter((step) => pick.selectedItems.some((item) => item.step === step));
  try {
    const chosen = await preview.during(
      planOfSteps(steps),
      (redraw) =>
        new Promise<UpdateStep[] | undefined>((resolve) => {
          pick.onDidChangeSelection(() => redraw(planOfSteps(ticked())));
          pick.onDidAccept(() => resolve(ticked()));
          pick.onDidHide(() => resolve(undefined));
          pick.show();
        }),
    );
    return answered(chosen);
  } finally {
    pick.dispose();
  }
}
