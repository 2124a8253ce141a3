// Verifying with a model of the editor, for which we run the loop.
import { CancellationError, l10n, ProgressLocation, window, type LanguageModelChat } from 'vscode';
import { message, UserError } from '../../core/base/message';
import type { Sitting } from '../../core/upkeep/verify/sitting';
import { verifyWithModel, type Progress } from '../../workflows/verifyWithModel';
import { chatModel } from '../handover/chatModel';
import { chooseModel } from '../handover/languageModel';
import type { CheckedProject } from '../state/checkedProject';
import { unlessCancelled, warn } from '../ui/notifications';
import { explainAsSentence, forLog, withoutLinks } from '../ui/wording';
import { offer } from './command';
import { quietly, type Editor } from './job';

const running = new WeakSet<CheckedProject>();

/** Cancel ends the waiting and the reading. A recording that has begun to write is finished. */
function withProgress(
  editor: Editor,
  model: LanguageModelChat,
  sitting: Sitting,
  onProgress: (progress: Progress) => void,
): Thenable<void> {
  const title = withoutLinks(l10n.t('{0} is verifying the memory bank', model.name));
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (bar, token) => {
      const front: Editor = {
        ...quietly(editor),
        reading: (_doing, work) => unlessCancelled(token, () => work()),
      };
      let shown = 0;
      return verifyWithModel(front, chatModel(model, token), sitting, (progress) => {
        const { total, asked, settled } = progress;
        const percent = (100 * asked) / Math.max(total, 1);
        // Without an increment the bar keeps moving, which suits the wait for the first batch.
        bar.report({
          message: l10n.t('{0} of {1} judged', settled, total),
          increment: percent - shown || undefined,
        });
        shown = percent;
        onProgress(progress);
      });
    },
  );
}

export async function runModel(editor: Editor, sitting: Sitting, resend: () => Promise<void>): Promise<void> {
  const { services, project } = editor;
  const model = await chooseModel(services.choices);
  if (running.has(project)) throw new UserError(message('A model is verifying this memory bank already.'));
  running.add(project);
  await project.settled();
  const ids = sitting.dueAmong(project.report?.assessments ?? []);
  const awaited = message('to verify the notes');
  const followUp = services.followUps.start({ project, ids, awaited, next: { sitting } });
  let settled = 0;
  try {
    await withProgress(editor, model, sitting, (progress) => (settled = progress.settled));
  } catch (error) {
    if (!(error instanceof CancellationError)) {
      services.log.error(forLog(error));
      const failed = l10n.t('{0} failed: {1}', model.name, explainAsSentence(error));
      offer(services, [failed], l10n.t('Use Another Agent'), resend, warn);
    }
    if (settled === 0) return services.followUps.withdraw(project);
  } finally {
    running.delete(project);
  }
  followUp.conclude({ news: message('Verdicts by {0}: {1}.', model.name, settled) });
}
