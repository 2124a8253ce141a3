import { commands, l10n, window } from 'vscode';
import { bankFor } from '../../core/bank/bank';
import { answered } from './command';
import { job } from './job';

export const showOverview = job('bank', async ({ project, services }, target) => {
  const banks = project.report?.banks ?? [];
  const likely = banks.find(({ dir }) => dir === target?.bank) ?? bankFor(banks, project.activePath ?? '');
  const items = banks
    .map((bank) => ({ bank, label: bank.dir }))
    .sort((a, b) => Number(b.bank === likely) - Number(a.bank === likely));
  const asks = banks.length > 1 && target?.bank === undefined;
  const chosen = asks
    ? await window.showQuickPick(items, { placeHolder: l10n.t('Which memory bank?') })
    : items[0];
  await services.overview.show(project, answered(chosen).bank);
});

export const openPreview = job('pages', async ({ project }, target) => {
  if (target?.file) await commands.executeCommand('markdown.showPreview', project.uriOf(target.file));
});
