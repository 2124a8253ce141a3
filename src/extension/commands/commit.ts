import { l10n, window } from 'vscode';
import { message, refusal } from '../../core/base/message';
import { COMMIT_SUBJECT, type BankCommit } from '../../core/upkeep/commit';
import { isLinkedWorktree } from '../../node/git/commit';
import * as workflow from '../../workflows/commit';
import { inform } from '../ui/notifications';
import { translate, withoutIcons } from '../ui/wording';
import { answered } from './command';
import { job } from './job';

async function agrees(root: string, { changes, losses }: BankCommit): Promise<boolean> {
  const files = [...changes.map(({ path }) => path), ...losses.map((loss) => translate(loss.message))];
  const yes = {
    label: l10n.t('Commit'),
    description: COMMIT_SUBJECT,
    detail: withoutIcons(files.join(' · ')),
  };
  const no = { label: l10n.t('Not now') };
  const isLinked = isLinkedWorktree(root);
  const placeHolder = isLinked
    ? l10n.t('This is a linked worktree, and the bank belongs in the main one. Commit here anyway?')
    : l10n.t('Commit these files, and nothing else?');
  return answered(await window.showQuickPick(isLinked ? [no, yes] : [yes, no], { placeHolder })) === yes;
}

export const commit = job('bank', async (editor) => {
  const unsaved = editor.project.unsavedPage;
  if (unsaved) throw refusal(message('{0} has unsaved changes. Save or close it first.', unsaved));
  const isCommitted = await workflow.commit(editor, (pending) => agrees(editor.root, pending));
  if (isCommitted) void inform([l10n.t('Committed the memory bank.'), ...editor.news()]);
  else editor.conclude();
});
