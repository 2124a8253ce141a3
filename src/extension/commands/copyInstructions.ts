import { env, l10n, workspace } from 'vscode';
import { customInstructions } from '../../core/features/agentRules';
import { planUserRules } from '../../core/features/userRules';
import type { CheckedProject } from '../model/checkedProject';
import { applyForUser } from '../model/userSettings';
import { inform } from '../notifications';
import { chooseProject, type Target } from './choices';
import { offer, type Command } from './command';
import { describeApplied } from './changeText';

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
