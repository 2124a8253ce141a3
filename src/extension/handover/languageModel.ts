import { CancellationError, l10n, LanguageModelChatMessage, lm, window } from 'vscode';
import type { CancellationToken, LanguageModelChat, Memento } from 'vscode';
import { message, UserError } from '../../core/base/message';
import { draftPrompt, planModelEdits } from '../../core/upkeep/update/modelEdits';
import { answered } from '../commands/command';
import { agrees } from '../commands/consent';
import { untilCancelled } from '../ui/notifications';
import type { Route } from './route';

const LAST_MODEL = 'model';
/** A provider that does not answer must not hold up the other routes. */
const LISTING_MS = 5000;

async function models(): Promise<LanguageModelChat[]> {
  const none = new Promise<LanguageModelChat[]>((resolve) => setTimeout(resolve, LISTING_MS, []));
  return Promise.race([lm.selectChatModels(), none]);
}

export const languageModel: Route = {
  id: 'languageModel',
  label: l10n.t('Language model'),
  detail: l10n.t('A model in this editor drafts edits for you to review, and reads the code to verify.'),
  isAvailable: async (errand) => errand?.draftable !== false && (await models()).length > 0,
  async send({ project, brief, bank, next }, { preview, choices }) {
    const model = await chooseModel(choices);
    const plan = await untilCancelled(l10n.t('{0} is drafting the edits…', model.name), async (token) => {
      const { prompt, report } = await draftPrompt(project.open(), brief, bank);
      return planModelEdits(report, await answerOf(model, prompt, token));
    });
    // In a loop that is a result, and the next step follows.
    if (plan.changes.length === 0 && next) return { kind: 'written' };
    if (plan.changes.length === 0) throw new UserError(message('{0} proposes no edits.', model.name));
    await project.vet(plan);
    const [text, no] = [message('Apply the edits that {0} drafted?', model.name), message('Discard them')];
    if (!(await agrees(preview, { plan, text, yes: plan.title, no }))) throw new CancellationError();
    await project.apply(plan);
    return { kind: 'written' };
  },
};

export async function chooseModel(choices: Memento): Promise<LanguageModelChat> {
  const keyOf = ({ vendor, id }: LanguageModelChat): string => `${vendor}/${id}`;
  const wasLast = (model: LanguageModelChat): number => Number(keyOf(model) === choices.get(LAST_MODEL));
  const all = (await models()).toSorted((a, b) => wasLast(b) - wasLast(a));
  if (!all[0]) throw new UserError(message('The editor offers no language model any more.'));
  if (all.length === 1) return all[0];
  const items = all.map((model) => ({ model, label: model.name, description: model.vendor }));
  const { model } = answered(await window.showQuickPick(items, { placeHolder: l10n.t('Which model?') }));
  await choices.update(LAST_MODEL, keyOf(model));
  return model;
}

async function answerOf(model: LanguageModelChat, prompt: string, token: CancellationToken): Promise<string> {
  if (token.isCancellationRequested) throw new CancellationError();
  const justification = l10n.t('To draft edits to the memory bank, which you then review.');
  const response = await model.sendRequest([LanguageModelChatMessage.User(prompt)], { justification }, token);
  let answer = '';
  for await (const part of response.text) {
    if (token.isCancellationRequested) throw new CancellationError();
    answer += part;
  }
  return answer;
}
