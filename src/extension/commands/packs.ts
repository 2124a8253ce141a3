import path from 'node:path';
import { extensions, l10n, window } from 'vscode';
import { AGENTS, type AgentName } from '../../core/agents/agents';
import type { Changes } from '../../core/changes/plan';
import {
  agentsNeedingGlobal,
  agentsServed,
  installedPacks,
  PACKS,
  planAddPack,
  planRemovePack,
  type Pack,
} from '../../core/setup/packs/packs';
import { installLauncher, isReachable, userLauncherHome } from '../../node/install/launcher';
import { packTargetOf } from '../../node/install/packTarget';
import { userSites } from '../../node/install/userFolders';
import { CLINE_ID } from '../handover/cline';
import { applyForUser } from '../state/userSettings';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { describeApplied } from './changeText';
import { chooseAgents, chooseProject, type Target } from './choices';
import { answered, type Command, type Services } from './command';

/** Cline's older engine keeps its MCP settings in the editor's storage. */
function clineStorage({ storage }: Services): string | undefined {
  return extensions.getExtension(CLINE_ID) && path.join(storage, CLINE_ID);
}

const itemOf = (pack: Pack): { pack: Pack; label: string; detail: string } => ({
  pack,
  label: pack.name,
  detail: translate(pack.summary),
});

/** Nothing outside the project is written unasked. */
async function allowsOutside(
  title: string,
  question: string,
  consent: string,
  detail: string,
): Promise<boolean> {
  const yes = { label: consent, detail };
  return (
    answered(
      await window.showQuickPick([yes, { label: l10n.t('Not now') }], { title, placeHolder: question }),
    ) === yes
  );
}

export const addPack: Command<Target> = {
  name: 'addPack',
  needsTrust: true,
  async run(services, target) {
    const checked = await chooseProject(services.projects, target, 'with a bank');
    const title = l10n.t('Add Pack');
    const { files } = checked.open().workspace;
    const { pack } = answered(
      await window.showQuickPick(PACKS.map(itemOf), { title, placeHolder: l10n.t('Which pack?') }),
    );
    const [local, global] = [agentsServed(pack, { files }), agentsNeedingGlobal(pack, files)];
    const among = AGENTS.filter((agent) => local.includes(agent) || global.includes(agent));
    const isForProject = pack.setupOf !== undefined;
    const names = isForProject
      ? []
      : await chooseAgents(checked.open(), title, among, l10n.t('For which agents?'));
    if (names.length === 0 && !isForProject)
      return void inform([l10n.t('No agent was chosen, so nothing was written.')]);

    const outside = global.filter(({ name }) => names.includes(name));
    const inside: AgentName[] = local.map(({ name }) => name).filter((name) => names.includes(name));
    const writesInside = isForProject || inside.length > 0;
    const writesOutside =
      outside.length > 0 &&
      (await allowsOutside(
        title,
        l10n.t(
          '{0} has one setting for all projects. Change it?',
          outside.map((agent) => agent.title).join(', '),
        ),
        l10n.t('Change it'),
        l10n.t('This also installs the launcher in {0}', userLauncherHome()),
      ));
    const needsLauncher =
      writesOutside ||
      (writesInside &&
        pack.callsTool &&
        !isReachable() &&
        (await allowsOutside(
          title,
          l10n.t('The pack needs a way to start Memory Bank Keeper. Install the launcher?'),
          l10n.t('Install the launcher'),
          l10n.t('In {0}. It needs no Node, and the extension keeps it current', userLauncherHome()),
        )));

    const done: Changes[] = [];
    if (writesInside) {
      const plan = await planAddPack(packTargetOf(checked.open()), pack, {
        agents: isForProject ? undefined : inside,
      });
      await checked.apply(plan);
      done.push(plan);
    }
    if (needsLauncher) installLauncher(userLauncherHome());
    const agents = outside.map(({ name }) => name);
    if (writesOutside)
      done.push(await applyForUser((site) => planAddPack(site, pack, { agents }), clineStorage(services)));
    const all = {
      changes: done.flatMap(({ changes }) => changes),
      notes: done.flatMap(({ notes }) => notes),
    };
    if (done.length > 0) void inform(describeApplied(all, l10n.t('The {0} pack is up to date.', pack.name)));
  },
};

export const removePack: Command<Target> = {
  name: 'removePack',
  needsTrust: true,
  async run(services, target) {
    const checked = await chooseProject(services.projects, target, 'with a bank');
    const { files } = checked.open().workspace;
    const sites = await userSites(clineStorage(services));
    const [local, global] = [
      await installedPacks(files),
      (await Promise.all(sites.map((site) => installedPacks(site.files)))).flat(),
    ];
    const among = (installed: { pack: string }[]): Pack[] =>
      PACKS.filter(({ name }) => installed.some(({ pack }) => pack === name));
    const items = [
      ...among(local).map((pack) => ({ ...itemOf(pack), isGlobal: false })),
      ...among(global).map((pack) => ({
        ...itemOf(pack),
        isGlobal: true,
        description: l10n.t('for all projects'),
      })),
    ];
    if (items.length === 0) return void inform([l10n.t('No pack is installed.')]);
    const options = { title: l10n.t('Remove Pack'), placeHolder: l10n.t('Which pack?') };
    const { pack, isGlobal } = answered(await window.showQuickPick(items, options));
    const unchanged = l10n.t('Nothing was changed.');
    if (isGlobal)
      return void inform(
        describeApplied(
          await applyForUser((site) => planRemovePack(site, pack), clineStorage(services)),
          unchanged,
        ),
      );
    const plan = await planRemovePack(packTargetOf(checked.open()), pack);
    await checked.apply(plan);
    void inform(describeApplied(plan, unchanged));
  },
};
