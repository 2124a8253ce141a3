import { l10n, window, type QuickPickItem } from 'vscode';
import type { Message } from '../../core/base/message';
import type { ChangePlan } from '../../core/changes/plan';
import type { Question, Proposal } from '../../workflows/frontEnd';
import type { Preview } from '../providers/preview';
import { numberOf } from '../ui/figures';
import { translate, withoutIcons } from '../ui/wording';
import { filesOf } from './changeText';
import { answered } from './command';

const withFigures = ({ template, args }: Message): string =>
  translate({ template, args: args.map((arg) => (typeof arg === 'number' ? numberOf(arg) : arg)) });

/** A quick pick stays open while the user scrolls through the diff, and a dialog blocks that. */
export async function agrees(preview: Preview, { text, yes, no, detail, plan }: Question): Promise<boolean> {
  const items = [
    { label: translate(yes), description: plan && filesOf(plan), detail: detail && withFigures(detail) },
    { label: no ? translate(no) : l10n.t('Not now') },
  ];
  const pick = (): Thenable<unknown> =>
    window.showQuickPick(items, { placeHolder: text && translate(text), ignoreFocusOut: true });
  return answered(await (plan ? preview.during(plan, pick) : pick())) === items[0];
}

/** The diff follows the ticks. */
export async function chooseSteps<S extends Proposal>(
  preview: Preview,
  title: Message,
  steps: S[],
  planOf: (steps: S[]) => ChangePlan,
): Promise<S[]> {
  const pick = window.createQuickPick<QuickPickItem & { step: S }>();
  pick.title = translate(title);
  pick.placeholder = l10n.t('Untick any change that you do not want');
  pick.canSelectMany = true;
  pick.ignoreFocusOut = true;
  pick.items = steps.map((step) => ({
    step,
    label: withoutIcons(translate(step.title)),
    description: `${step.path}:${step.line}`,
  }));
  pick.selectedItems = pick.items;
  const ticked = (): S[] => steps.filter((step) => pick.selectedItems.some((item) => item.step === step));
  try {
    const chosen = await preview.during(
      planOf(steps),
      (redraw) =>
        new Promise<S[] | undefined>((resolve) => {
          pick.onDidChangeSelection(() => redraw(planOf(ticked())));
          pick.onDidAccept(() => resolve(ticked()));
          pick.onDidHide(() => resolve(undefined));
          pick.show();
        }),
    );
    return answered(chosen);
  } finally {
    pick.dispose();
  }
}
