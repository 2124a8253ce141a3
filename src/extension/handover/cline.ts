import { commands, env, extensions, l10n, window } from 'vscode';
import { CLINE_ID } from '../../core/agents/models/cline';
import { message, UserError } from '../../core/base/message';
import { answered } from '../commands/command';
import type { Route } from './route';

interface ClineApi {
  startNewTask?(task: string): Promise<void>;
}

export const cline: Route = {
  id: 'cline',
  label: 'Cline',
  detail: l10n.t('Copies the request for the current task, or starts a new one with it.'),
  isAvailable: () => extensions.getExtension(CLINE_ID) !== undefined,
  async send({ brief }) {
    const api = await extensions.getExtension<ClineApi | undefined>(CLINE_ID)?.activate();
    const isNew = await wantsNewTask();
    // It only brings the panel into view, and not every version has it.
    void commands.executeCommand('cline.focusChatInput').then(undefined, () => undefined);
    if (!isNew) {
      // Cline's `sendMessage` answers whatever Cline is asking, so it rejects a step that waits for approval.
      // While Cline is writing, the message is lost. Its API does not tell which state it is in.
      await env.clipboard.writeText(brief);
      const copied = l10n.t(
        "Copied the request. Paste it into Cline's current task once Cline has finished.",
      );
      return {
        kind: 'sent',
        sentences: [copied],
        usersPart: l10n.t("Paste the request into Cline's current task"),
      };
    }
    if (!api?.startNewTask)
      throw new UserError(message('This version of Cline takes no messages from other extensions.'));
    await api.startNewTask(brief);
    const started = l10n.t('Started a new task in Cline with the request.');
    return { kind: 'sent', sentences: [started], usersPart: l10n.t("Approve Cline's steps in its panel") };
  },
};

/** Asked each time, since a remembered "new task" would discard a conversation unasked. */
async function wantsNewTask(): Promise<boolean> {
  const choices = [
    {
      isNew: false,
      label: l10n.t('Current task'),
      detail: l10n.t('Keeps the conversation. The request is copied, for you to paste.'),
    },
    {
      isNew: true,
      label: l10n.t('New task'),
      detail: l10n.t('Discards the current conversation, so Cline cannot record what was said in it.'),
    },
  ];
  const options = { placeHolder: l10n.t('Which Cline task gets the request?'), ignoreFocusOut: true };
  return answered(await window.showQuickPick(choices, options)).isNew;
}
