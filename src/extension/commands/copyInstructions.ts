import { env, l10n, workspace } from 'vscode';
import { customInstructions } from '../../core/setup/agentRules';
import { planUserRules } from '../../core/setup/userRules';
import type { CheckedProject } from '../state/checkedProject';
import { applyForUser } from '../state/userSettings';
import { inform } from '../ui/notifications';
import { describeApplied } from './changeText';
import { chooseProject, type Target } from './choices';
import { offer, type Command } from './command';

export const copyInstructions: Command<Target> = {
  name: 'copyInstructions',
  needsTrust: false,
  async run(services, target) {
    const checked = await chooseProject(services.projects, target, 'with a bank');
    await env.clipboard.writeText(await customInstructions(checked.open()));
    const confirmation = [
      l10n.t(
        "Copied the instructions. Cline has no Custom Instructions box any more: paste them into a rule in its Rules panel, or into Cursor's User Rules.",
      ),
    ];
    if (!workspace.isTrusted) return void inform(confirmation);
    offer(services, confirmation, l10n.t('Install as Global Cline Rule'), () => installGlobally(checked));
  },
};

async function installGlobally(checked: CheckedProject): Promise<void> {
  const plan = await applyForUser((site) => planUserRules(site, checked.open(), { agents: ['cline'] }));
  void inform(describeApplied(plan, l10n.t('The global Cline rule is up to date.')));
}
