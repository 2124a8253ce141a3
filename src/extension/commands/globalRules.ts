// Instructions for all of a user's projects. They take nothing from a project, so none is asked for.
import os from 'node:os';
import { env, l10n, workspace } from 'vscode';
import { globalInstructions } from '../../core/agents/instructions';
import { customInstructions, type AgentRulesOptions } from '../../core/setup/agentRules';
import type { FrontEnd } from '../../workflows/frontEnd';
import { agentsWithGlobalRule, changeUserRules } from '../../workflows/rules';
import { editorBuffers } from '../state/editorBuffers';
import { inform, type Sentence } from '../ui/notifications';
import { describeApplied } from './changeText';
import type { Target } from './choices';
import { offer, reportingFailure, type Command, type Services } from './command';
import { agrees } from './consent';
import { job } from './job';

/** Undo Last Change looks only at a project, so the notification carries the way back. */
async function changeGlobally(
  services: Services,
  options: AgentRulesOptions,
  unchanged: string,
): Promise<void> {
  const news: Sentence[] = [];
  let isDeclined = false;
  const front: FrontEnd = {
    root: os.homedir(),
    buffers: editorBuffers,
    async ask(question) {
      isDeclined = !(await agrees(services.preview, question));
      return !isDeclined;
    },
    show: (plan) => news.push(...describeApplied(undefined, plan)),
    tell: (told) => news.push(told),
    handOver: () => Promise.resolve(false),
    reading: (_doing, work) => work(),
    writing: (work) => work(),
  };
  const [only, ...others] = services.projects.withBank;
  const undo = await changeUserRules(front, options, others.length === 0 ? only?.open() : undefined);
  if (!undo) return void (isDeclined || inform(news.length > 0 ? news : [unchanged]));
  offer(services, news.splice(0), l10n.t('Undo'), async () => {
    await undo();
    void inform([l10n.t('Your global rules are as they were.'), ...news]);
  });
}

export const removeGlobalRules = (services: Services): Promise<void> =>
  changeGlobally(services, { remove: true }, l10n.t('You have no generated global rule.'));

export const copyForProject = job('with a bank', async ({ project, conclude }) => {
  await env.clipboard.writeText(await customInstructions(project.open()));
  conclude(
    l10n.t(
      "Copied the instructions for {0} alone, with its folder, files and settings. Paste them into one of that project's rules, not into a global one.",
      project.folder.name,
    ),
  );
});

export const copyInstructions: Command<Target> = async (services, target) => {
  await env.clipboard.writeText(globalInstructions());
  const buttons = new Map<string, () => Promise<void> | void>();
  if (workspace.isTrusted && (await agentsWithGlobalRule()).includes('cline'))
    buttons.set(l10n.t('Remove Global Cline Rule'), () =>
      changeGlobally(
        services,
        { remove: true, agents: ['cline'] },
        l10n.t('You have no generated global rule.'),
      ),
    );
  else if (workspace.isTrusted)
    buttons.set(l10n.t('Install as Global Cline Rule'), () =>
      changeGlobally(services, { agents: ['cline'] }, l10n.t('The global Cline rule is up to date.')),
    );
  if (services.projects.all.length > 0)
    buttons.set(l10n.t('Copy for This Project'), () => copyForProject(services, target));
  const text = l10n.t(
    "Copied the instructions for all your projects. Paste them into a global rule, such as Cursor's User Rules. Cline has no Custom Instructions box any more.",
  );
  void reportingFailure(services, async () =>
    buttons.get((await inform([text], ...buttons.keys())) ?? '')?.(),
  );
};
