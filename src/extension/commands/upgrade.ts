import { l10n, window } from 'vscode';
import { planShimRetirement, pmbVersionOf } from '../../core/agents/pmb';
import { targetBank, type NewLayout } from '../../core/setup/init/targetBank';
import { planMigration } from '../../core/setup/migrate/migrate';
import { planUpgrade } from '../../core/setup/upgrade';
import { packTargetOf } from '../../node/install/packTarget';
import { comparisonsOf } from '../providers/preview';
import type { CheckedProject } from '../state/checkedProject';
import { inform, whileReading } from '../ui/notifications';
import { translate } from '../ui/wording';
import { filesOf, describeApplied } from './changeText';
import { chooseProject, chooseProjectWithBank, type Target } from './choices';
import { answered, offer, type Command, type Services } from './command';
import { consentTo } from './consent';

/** As a step of the update. It is silent when there is nothing to do, and leaves obstacles to the command below. */
export async function offerUpgrade({ preview }: Services, checked: CheckedProject): Promise<void> {
  const { plan } = (await planUpgrade(packTargetOf(checked.open())).catch(() => undefined)) ?? {};
  if (!plan?.changes.length) return;
  await checked.vet(plan);
  const yes = { label: translate(plan.title), description: filesOf(plan) };
  const answer = await preview.during(plan, () =>
    window.showQuickPick([yes, { label: l10n.t('Not now') }], { ignoreFocusOut: true }),
  );
  if (answered(answer) === yes) await checked.apply(plan);
}

export const upgrade: Command<Target> = {
  name: 'upgrade',
  needsTrust: true,
  async run(services, target) {
    const checked = await chooseProject(services.projects, target, 'with a bank');
    const { files } = checked.open().workspace;
    const [retirement, version] = await Promise.all([planShimRetirement(files), pmbVersionOf(files)]);
    if (retirement) {
      const yes = { label: translate(retirement.title), description: retirement.changes[0]?.path };
      if (answered(await window.showQuickPick([yes, { label: l10n.t('Not now') }])) === yes)
        await checked.apply(retirement);
    }
    const { plan, withheld } = await planUpgrade(packTargetOf(checked.open()));
    await checked.apply(plan);
    const outcome = [
      ...describeApplied(plan, l10n.t('The generated files are up to date.')),
      ...(version ? [translate(version.summary)] : []),
    ];
    if (withheld.length === 0) return void inform(outcome);
    offer(services, outcome, l10n.t('Compare'), () =>
      services.preview.show(
        l10n.t('Your edits ↔ a fresh copy'),
        comparisonsOf({ ...plan, changes: withheld }),
      ),
    );
  },
};

export const migrate: Command<Target> = {
  name: 'migrate',
  needsTrust: true,
  async run({ projects, preview }, target) {
    const checked = await chooseProjectWithBank(projects, target);
    const to: NewLayout = (await targetBank(checked.open())).layout === 'indexed' ? 'cline' : 'indexed';
    const plan = await whileReading(l10n.t('Reading the project…'), (signal) =>
      planMigration(checked.open(signal), to),
    );
    await checked.vet(plan);
    await consentTo(preview, plan, {
      question: l10n.t('Every line moves with its page. Go ahead?'),
      refusal: l10n.t('Not now'),
    });
    await checked.apply(plan);
    void inform(describeApplied(plan, l10n.t('Nothing was changed.')));
  },
};
