import { CancellationError, l10n } from 'vscode';
import { clipboard } from '../handover/clipboard';
import type { Errand } from '../handover/route';
import { askForRoute, availableRoutes, rememberedRoute } from '../handover/routes';
import { inform, warn } from '../ui/notifications';
import { explainAsSentence, forLog } from '../ui/wording';
import { offer, type Command, type Services } from './command';

/** Gives the errand to the user's agent and waits for its edits. `done` says what the command did before. */
export async function sendErrand(
  services: Services,
  errand: Errand,
  done: string[] = [],
  choice: 'remembered' | 'asked' = 'remembered',
): Promise<void> {
  const { choices, followUps, log } = services;
  const routes = await availableRoutes(errand);
  const known = choice === 'remembered' ? rememberedRoute(routes, choices) : undefined;
  const route = known ?? (routes.length > 1 ? await askForRoute(routes, choices) : clipboard);
  const change = l10n.t('Use Another Agent');
  const resend = (): Promise<void> => sendErrand(services, errand, [], 'asked');

  // An agent can start to write before its route has returned.
  await errand.project.settled();
  const before = errand.project.report;
  const earlier = followUps.of(errand.project);
  const followUp = followUps.start(errand);
  try {
    const delivery = await route.send(errand, services);
    if (delivery.kind === 'written') return followUp.conclude(before);
    const sentences = [...done, ...delivery.sentences];
    if (routes.length > 1) offer(services, sentences, change, resend);
    else void inform(sentences);
  } catch (error) {
    if (error instanceof CancellationError || route === clipboard) {
      if (followUp !== earlier) followUps.end(errand.project);
      throw error;
    }
    log.error(forLog(error));
    await clipboard.send(errand, services);
    const reason = l10n.t('{0} failed: {1}', route.label, explainAsSentence(error));
    const instead = l10n.t("Copied the brief instead. Paste it into your agent's chat.");
    offer(services, [...done, reason, instead], change, resend, warn);
  }
}

export const chooseAgent: Command = async ({ choices }) => {
  await askForRoute(await availableRoutes(), choices);
};
