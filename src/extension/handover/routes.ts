import { l10n, window, type Memento } from 'vscode';
import { answered } from '../commands/command';
import { cline } from './cline';
import { clipboard } from './clipboard';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { languageModel } from './languageModel';
import type { Errand, Route } from './route';

const ROUTES: Route[] = [cline, cursor, copilot, languageModel, clipboard];
const CHOSEN_ROUTE = 'route';

export async function availableRoutes(errand?: Errand): Promise<Route[]> {
  const found = await Promise.allSettled(ROUTES.map(async (route) => route.isAvailable(errand)));
  return ROUTES.filter((_route, at) => found[at]?.status === 'fulfilled' && found[at].value);
}

export function rememberedRoute(routes: Route[], choices: Memento): Route | undefined {
  return routes.find(({ id }) => id === choices.get(CHOSEN_ROUTE));
}

export async function askForRoute(routes: Route[], choices: Memento): Promise<Route> {
  const current = rememberedRoute(routes, choices);
  const items = routes.map((route) => ({
    route,
    label: route.label,
    description: route === current ? l10n.t('current') : undefined,
    detail: route.detail,
  }));
  const placeHolder = l10n.t('Which agent gets the request? The choice is remembered for this workspace.');
  const { route } = answered(await window.showQuickPick(items, { placeHolder, ignoreFocusOut: true }));
  await choices.update(CHOSEN_ROUTE, route.id);
  return route;
}
