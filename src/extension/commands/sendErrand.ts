import { CancellationError, l10n } from 'vscode';
import { clipboard, PASTING } from '../handover/clipboard';
import type { Errand, Route } from '../handover/route';
import { askForRoute, availableRoutes, rememberedRoute } from '../handover/routes';
import { inform, warn, type Sentence } from '../ui/notifications';
import { explainAsSentence, forLog } from '../ui/wording';
import { offer, type Command, type Services } from './command';

export type Choice = 'remembered' | 'asked';

interface Way {
  route: Route;
  hasOthers: boolean;
}

export async function chooseRoute(
  { choices }: Services,
  choice: Choice = 'remembered',
  errand?: Errand,
): Promise<Way> {
  const routes = await availableRoutes(errand);
  const known = choice === 'remembered' ? rememberedRoute(routes, choices) : undefined;
  const hasOthers = routes.length > 1;
  return { route: known ?? (hasOthers ? await askForRoute(routes, choices) : clipboard), hasOthers };
}

/** Gives the errand to the user's agent and waits for its work. `done` says what the command did before. */
export async function sendErrand(
  services: Services,
  errand: Errand,
  done: Sentence[] = [],
  choice?: Choice,
): Promise<void> {
  const way = await chooseRoute(services, choice, errand);
  await sendBy(services, way, errand, done, () => sendErrand(services, errand, [], 'asked'));
}

/** For a brief that was made to fit its route. `resend` lets the user choose another. */
export async function sendBy(
  services: Services,
  { route, hasOthers }: Way,
  errand: Errand,
  done: Sentence[],
  resend: () => Promise<void>,
): Promise<void> {
  const { followUps, log } = services;
  const change = l10n.t('Use Another Agent');

  // An agent can start to write before its route has returned.
  await errand.project.settled();
  const before = errand.project.report;
  const followUp = followUps.start(errand);
  try {
    const delivery = await route.send(errand, services);
    if (delivery.kind === 'written') return followUp.conclude({ draftedOn: before });
    followUp.waitFor(delivery.usersPart);
    const sentences = [...done, ...delivery.sentences];
    if (hasOthers) offer(services, sentences, change, resend);
    else void inform(sentences);
  } catch (error) {
    if (error instanceof CancellationError || route === clipboard) {
      followUps.withdraw(errand.project);
      throw error;
    }
    log.error(forLog(error));
    await clipboard.send(errand, services);
    followUp.waitFor(PASTING);
    const reason = l10n.t('{0} failed: {1}', route.label, explainAsSentence(error));
    const instead = l10n.t("Copied the request instead. Paste it into your agent's chat.");
    offer(services, [...done, reason, instead], change, resend, warn);
  }
}

export const chooseAgent: Command = async ({ choices }) => {
  await askForRoute(await availableRoutes(), choices);
};
