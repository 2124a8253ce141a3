// Jobs that only a message's button starts.
import { l10n } from 'vscode';
import { planContractEnd } from '../../core/agents/contract/contracts';
import { packNamed } from '../../core/setup/packs/packs';
import { planUpgrade } from '../../core/setup/upgrade';
import { userLauncherHome } from '../../node/install/launcher';
import { carryOut, carryOutForUser } from '../../workflows/carryOut';
import { initialize } from '../../workflows/initialize';
import * as packs from '../../workflows/packs';
import { undo } from '../../workflows/undo';
import type { Target } from './choices';
import type { Command } from './command';
import { copyForProject } from './globalRules';
import { job } from './job';
import { writeMissingRules } from './rules';

export const REMEDY_COMMANDS: Record<string, Command> = {
  addFrontMatter: job('bank', async (editor) => {
    await initialize(editor, { frontMatter: true, agents: [] });
    editor.conclude(l10n.t('Nothing was changed.'));
  }),
  copyForProject,
  writeMissingRules,
  endContract: job('with a bank', async (editor) => {
    await carryOut(editor, await planContractEnd(editor.project.open(), 'complete'));
    editor.conclude();
  }),
  installPack: job<Target & { pack: string }>('with a bank', async (editor, { pack }) => {
    await packs.addPack(editor, packNamed(pack), {});
    editor.conclude(l10n.t('Nothing was changed.'));
  }),
  addLauncher: job('with a bank', async (editor) => {
    await editor.writing(() => Promise.resolve(packs.addLauncher(editor)));
    editor.conclude(l10n.t('The launcher is installed in {0}.', userLauncherHome()));
  }),
  upgradeGlobal: job('with a bank', async (editor) => {
    await carryOutForUser(editor, async (site) => (await planUpgrade(site)).plan);
    editor.conclude(l10n.t('The generated files are up to date.'));
  }),
  undoGlobal: job<Target & { userFolder: string }>('with a bank', async (editor, { userFolder }) => {
    const done = await undo({ ...editor, root: userFolder, git: false });
    if (done !== 'declined') editor.conclude(done ? undefined : l10n.t('There is nothing to undo.'));
  }),
};
