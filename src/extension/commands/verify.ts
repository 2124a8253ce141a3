import { describeVerification, omissionsOf } from '../../core/check/verification';
import type { Selection } from '../../core/upkeep/verify/queue';
import { Sitting } from '../../core/upkeep/verify/sitting';
import { keepAnswerOutOfGit } from '../../workflows/answerFile';
import { errandFor, readDue } from '../../workflows/verify';
import { languageModel } from '../handover/languageModel';
import { inform } from '../ui/notifications';
import { l10n, translate } from '../ui/wording';
import type { Target } from './choices';
import { job, quietly, type Editor } from './job';
import { runModel } from './runModel';
import { chooseRoute, sendBy, type Choice } from './sendErrand';

/** A file's row stands for its page, and the row of one of several banks for that bank's pages. */
export const verify = job<Target & (Selection | undefined)>('pages', (editor, target) => {
  const banks = editor.project.report?.banks ?? [];
  const bank = banks.length > 1 ? banks.find(({ dir }) => dir === target?.bank) : undefined;
  const { file, pages = file ? [file] : bank?.files.map(({ path }) => path), ids } = target ?? {};
  return verifyNext(editor, new Sitting({ pages, ids }));
});

/** Hands the next batch to the user's agent, or has a model of the editor go through them all. */
export async function verifyNext(editor: Editor, sitting: Sitting, choice?: Choice): Promise<void> {
  const { services, project } = editor;
  const due = await readDue(editor, sitting.selection);
  if (due.queue.length === 0) {
    const { pages, ids } = sitting.selection;
    const nothing = (pages ?? ids) ? l10n.t('Nothing of that is due.') : l10n.t('Nothing is due.');
    const standing = [describeVerification(due.report.assessments), ...omissionsOf(due.report)];
    return void inform([nothing, ...standing.map(translate)]);
  }
  const way = await chooseRoute(services, choice);
  const resend = (): Promise<void> => verifyNext(editor, sitting, 'asked');
  if (way.route === languageModel) return runModel(editor, sitting, resend);

  const batch = await sitting.nextBatch(due.project, due.queue, { delivery: 'editor', room: way.route.room });
  if (!batch) return;
  await keepAnswerOutOfGit(quietly(editor));
  const { left } = batch;
  const size = l10n.t('Statements in this batch: {0} of {1} due.', due.queue.length - left, due.queue.length);
  await sendBy(services, way, { ...errandFor(batch), project, next: { sitting } }, [size], resend);
}
