// The questions that Initialize leaves open.
import { commands, l10n, window } from 'vscode';
import { openQuestions, questionsPrompt } from '../../core/bank/questions';
import { message } from '../../core/base/message';
import { answered } from './command';
import { job, type Editor } from './job';
import { sendErrand } from './sendErrand';

/** Asks about those that are open now, since the user may have answered some meanwhile. */
export async function handOverQuestions(editor: Editor, dir: string | undefined): Promise<void> {
  const { project, services } = editor;
  const bank = project.report?.banks.find((each) => each.dir === dir);
  if (!bank || openQuestions(bank).length === 0) return editor.conclude(l10n.t('No question is open.'));
  const [brief, awaited] = [questionsPrompt(bank), message('to answer the open questions')];
  await sendErrand(services, { project, brief, awaited, draftable: false });
}

export const answerQuestions = job('bank', async (editor, target) => {
  const byAgent = {
    label: l10n.t('Let My Agent Answer'),
    detail: l10n.t('It reads the project, and asks you what it cannot find there'),
  };
  const byUser = { label: l10n.t('Answer Them Myself'), detail: l10n.t('One at a time, with the keyboard') };
  const placeHolder = l10n.t('Who should answer the open questions?');
  if (answered(await window.showQuickPick([byAgent, byUser], { placeHolder })) === byAgent)
    return handOverQuestions(editor, target?.bank);
  await commands.executeCommand('memoryBank.review', target);
});
