import { l10n, window } from 'vscode';
import { message, UserError } from '../../core/base/message';
import { COMMIT_SUBJECT } from '../../core/upkeep/commit';
import { commitBank, isLinkedWorktree, pendingCommit } from '../../node/git/commit';
import { inform, whileReading } from '../ui/notifications';
import { translate, withoutIcons } from '../ui/wording';
import { chooseProjectWithBank, type Target } from './choices';
import { answered, type Command } from './command';

export const commit: Command<Target> = {
  name: 'commit',
  needsTrust: true,
  async run({ projects }, target) {
    const checked = await chooseProjectWithBank(projects, target);
    const unsaved = checked.unsavedPage;
    if (unsaved)
      throw new UserError(message('{0} has unsaved changes. Save or close it first.', unsaved), 'refused');
    const pending = await whileReading(l10n.t('Checking the memory bank…'), (signal) =>
      pendingCommit(checked.root, signal),
    );
    const leftOut = pending.leftOut.map(translate);
    if (pending.changes.length === 0)
      return void inform(leftOut.length > 0 ? leftOut : [l10n.t('The bank has nothing to commit.')]);

    const files = [
      ...pending.changes.map(({ path }) => path),
      ...pending.losses.map((loss) => translate(loss.message)),
    ];
    const yes = {
      label: l10n.t('Commit'),
      description: COMMIT_SUBJECT,
      detail: withoutIcons(files.join(' · ')),
    };
    const no = { label: l10n.t('Not now') };
    const isLinked = isLinkedWorktree(checked.root);
    const placeHolder = isLinked
      ? l10n.t('This is a linked worktree, and the bank belongs in the main one. Commit here anyway?')
      : l10n.t('Commit these files, and nothing else?');
    if (answered(await window.showQuickPick(isLinked ? [no, yes] : [yes, no], { placeHolder })) !== yes)
      return;
    await commitBank(checked.root, pending);
    void inform([l10n.t('Committed the memory bank.'), ...leftOut]);
  },
};
