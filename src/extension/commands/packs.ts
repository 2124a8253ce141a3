import path from 'node:path';
import { extensions, l10n, window } from 'vscode';
import { AGENTS } from '../../core/agents/agents';
import { CLINE_ID } from '../../core/agents/models/cline';
import { message } from '../../core/base/message';
import {
  agentsNeedingGlobal,
  agentsServed,
  installedPacks,
  PACKS,
  type Pack,
} from '../../core/setup/packs/packs';
import { unlistedIn } from '../../core/setup/switching';
import { userLauncherHome } from '../../node/install/launcher';
import { userSites } from '../../node/install/userFolders';
import * as workflow from '../../workflows/packs';
import { joined } from '../ui/figures';
import { translate } from '../ui/wording';
import { chooseAgents } from './choices';
import { answered, type Services } from './command';
import { job } from './job';

/** Cline's older engine keeps its MCP settings in the editor's storage. */
function clineStorage({ storage }: Services): string | undefined {
  return extensions.getExtension(CLINE_ID) && path.join(storage, CLINE_ID);
}

const itemOf = (pack: Pack): { pack: Pack; label: string; description: string; detail: string } => ({
  pack,
  label: translate(pack.title),
  description: pack.name,
  detail: translate(pack.summary),
});

export const addPack = job('with a bank', async (editor) => {
  const [project, title] = [editor.project.open(), l10n.t('Install an Add-on')];
  const { files } = project.workspace;
  await editor.project.settled();
  const unlisted = await unlistedIn(files, editor.project.report?.banks ?? []);
  const items = PACKS.filter(({ name }) => !unlisted.includes(name)).map(itemOf);
  const placeHolder = l10n.t('What should it do for you?');
  const { pack } = answered(
    await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true }),
  );
  const unchanged = l10n.t('That add-on is installed already, and up to date.');
  if (pack.setupOf) {
    await workflow.addPack(editor, pack, {});
    return editor.conclude(unchanged);
  }
  const [local, global] = [agentsServed(pack, { files }), agentsNeedingGlobal(pack, files)];
  const among = AGENTS.filter((agent) => local.includes(agent) || global.includes(agent));
  const installed = (await installedPacks(files)).filter((each) => each.pack === pack.name);
  const served = local.filter(({ name }) => installed.some(({ agent }) => agent === name));
  const { agents: names } = await chooseAgents(project, title, served, among, l10n.t('For which agents?'));
  if (names.length === 0) return editor.conclude(l10n.t('No agent was chosen, so nothing was written.'));

  const outside = global.filter(({ name }) => names.includes(name));
  const inside = names.filter((name) => local.some((agent) => agent.name === name));
  const titles = outside.map((agent) => agent.title).join(', ');
  const writesOutside =
    outside.length > 0 &&
    (await editor.ask?.({
      text: message('{0} has one setting for all projects. Change it?', titles),
      yes: message('Change it'),
      detail: message('This also installs the launcher in {0}', userLauncherHome()),
    }));
  // It goes first, since it brings the launcher that the other part would ask for.
  const agents = outside.map(({ name }) => name);
  if (writesOutside) await workflow.addUserPack(editor, pack, { agents }, clineStorage(editor.services));
  if (inside.length > 0) await workflow.addPack(editor, pack, { agents: inside });
  if (writesOutside || inside.length > 0) editor.conclude(unchanged);
});

export const removePack = job('with a bank', async (editor) => {
  const clineExtension = clineStorage(editor.services);
  const local = await installedPacks(editor.project.open().workspace.files);
  const global = await Promise.all(
    (await userSites(clineExtension)).map(({ files }) => installedPacks(files)),
  );
  const among = (installed: { pack: string }[]): Pack[] =>
    PACKS.filter(({ name }) => installed.some(({ pack }) => pack === name));
  const items = [
    ...among(local).map((pack) => ({ ...itemOf(pack), isGlobal: false })),
    ...among(global.flat()).map((pack) => ({
      ...itemOf(pack),
      isGlobal: true,
      description: joined(pack.name, l10n.t('for all projects')),
    })),
  ];
  if (items.length === 0) return editor.conclude(l10n.t('No add-on is installed.'));
  const options = {
    title: l10n.t('Remove an Add-on'),
    placeHolder: l10n.t('Which add-on?'),
    matchOnDescription: true,
  };
  const { pack, isGlobal } = answered(await window.showQuickPick(items, options));
  await workflow.removePack(editor, pack, { global: isGlobal, clineExtension });
  editor.conclude(l10n.t('Nothing was changed.'));
});
