import { commands, env, extensions, l10n, window } from 'vscode';
import { CLINE_ID } from '../../core/agents/models/cline';
import { message, UserError } from '../../core/base/message';
import { answered } from '../commands/command';
import type { Route } from './route';

interface ClineApi {
  startNewTask?(task: string): Promise<void>;
  sendMessage?(message: string): Promise<void>;
}

export const cline: Route = {
  id: 'cline',
  label: 'Cline',
  detail: l10n.t('Sends the brief to the current task or to a new one.'),
  isAvailable: () => extensions.getExtension(CLINE_ID) !== undefined,
  async send({ brief }) {
    const api = await extensions.getExtension<ClineApi | undefined>(CLINE_ID)?.activate();
    if (!api?.startNewTask || !api.sendMessage) {
      throw new UserError(message('This version of Cline takes no messages from other extensions.'));
    }
    const isNew = await wantsNewTask();
    // It only brings the panel into view, and not every version has it.
    void commands.executeCommand('cline.focusChatInput').then(undefined, () => undefined);
    if (isNew) {
      await api.startNewTask(brief);
      return { kind: 'sent', sentences: [l10n.t('Started a new task in Cline with the brief.')] };
    }
    await api.sendMessage(brief);
    // With no task open Cline drops the message, and does not tell the sender.
    await env.clipboard.writeText(brief);
    const sent = l10n.t(
      "Sent the brief to Cline's current task. If none is open, paste it: it is copied too.",
    );
    return { kind: 'sent', sentences: [sent] };
  },
};

/** Asked each time, since a remembered "new task" would discard a conversation unasked. */
async function wantsNewTask(): Promise<boolean> {
  const choices = [
    {
      isNew: false,
      label: l10n.t('Current task'),
      detail: l10n.t('Keeps the conversation. Cline takes the brief as your reply to its last message.'),
    },
    {
      isNew: true,
      label: l10n.t('New task'),
      detail: l10n.t('Discards the current conversation, so Cline cannot record what was said in it.'),
    },
  ];
  const options = { placeHolder: l10n.t('Which Cline task gets the brief?'), ignoreFocusOut: true };
  return answered(await window.showQuickPick(choices, options)).isNew;
}
