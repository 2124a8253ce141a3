// Picks up the answer that an agent has written to its file.
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { Disposable, l10n, Uri, window, workspace } from 'vscode';
import { message, UserError, type Message } from '../../core/base/message';
import { repairBrief } from '../../core/upkeep/verify/answerFile';
import { describeRecording } from '../../core/upkeep/verify/outcome';
import { Sitting } from '../../core/upkeep/verify/sitting';
import { ANSWER_FILE } from '../../core/verdicts/places';
import type { Recording } from '../../core/verdicts/recording/recording';
import { attempt } from '../../node/files/systemErrors';
import { takeAnswer } from '../../workflows/answerFile';
import type { CheckedProject } from '../state/checkedProject';
import { editorBuffers } from '../state/editorBuffers';
import { about, warn } from '../ui/notifications';
import { translate } from '../ui/wording';
import { offer, reportingFailure, type Command, type Services } from './command';
import { job, quietly, type Editor } from './job';
import { sendErrand } from './sendErrand';

/** How long the file must have stood still. One that cannot be read may only be half written, and gets longer. */
const STILL_MS = 1000;
const STILL_BROKEN_MS = 5000;

/** Stands for the saved answer. An agent that streams it into the editor starts with an empty file and unsaved text. */
function stampOf({ folder }: CheckedProject): string | undefined {
  const file = Uri.joinPath(folder.uri, ANSWER_FILE).fsPath;
  const stats = attempt(() => fs.statSync(file, { throwIfNoEntry: false }));
  return stats?.size && editorBuffers.textOf(file) === undefined
    ? `${stats.mtimeMs} ${stats.size}`
    : undefined;
}

async function offerRepair({ services, project }: Editor, fault: Message): Promise<void> {
  const [tell, open] = [l10n.t('Tell the Agent'), l10n.t('Open the Answer')];
  const stays = l10n.t("Your agent's answer stays in {0}, and is read again once it changes.", ANSWER_FILE);
  const choice = await warn([translate(fault), stays], tell, open);
  if (choice === open) await window.showTextDocument(project.uriOf(ANSWER_FILE));
  if (choice !== tell) return;
  const { ids, next } = services.followUps.of(project) ?? {};
  const awaited = message('to correct its answer');
  await sendErrand(services, { project, brief: repairBrief(fault), awaited, draftable: false, ids, next });
}

/** An answer from an earlier session starts a sitting of its own. */
function announce(
  { services: { followUps }, project }: Editor,
  recording: Recording,
  before: CheckedProject['report'],
): void {
  const earlier = followUps.of(project);
  const followUp = earlier?.next
    ? earlier
    : followUps.start({ project, next: { sitting: new Sitting() } }, before);
  if (followUp.ids) followUp.next?.sitting.pass(followUp.ids);
  followUp.next?.sitting.noteRefusals(recording.refused);
  followUp.conclude({ news: describeRecording(recording) });
}

const pickUp: Command<{ project: CheckedProject; stamp: string }> = job(
  'bank',
  async (editor, { project, stamp }) => {
    const before = project.report;
    const taken = await takeAnswer(quietly(editor)).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      const sentences = [
        l10n.t("Your agent's answer could not be recorded, and stays in {0}.", ANSWER_FILE),
        about(project, error.reason),
      ];
      offer(
        editor.services,
        sentences,
        l10n.t('Try Again'),
        async () => pickUp(editor.services, { project, stamp }),
        warn,
      );
    });
    if (!taken) return;
    if (!('fault' in taken)) return announce(editor, taken, before);
    void reportingFailure(editor.services, async () => {
      await pause(STILL_BROKEN_MS);
      if (stampOf(project) === stamp) await offerRepair(editor, taken.fault);
    });
  },
);

export function pickUpAnswers(services: Services): Disposable {
  const { projects } = services;
  const looking = new WeakSet<CheckedProject>();
  const tried = new WeakMap<CheckedProject, string>();

  async function look(project: CheckedProject): Promise<void> {
    if (looking.has(project)) return;
    looking.add(project);
    for (let stamp = stampOf(project); stamp && stamp !== tried.get(project); stamp = stampOf(project)) {
      await pause(STILL_MS);
      if (!projects.all.includes(project)) return;
      if (stampOf(project) !== stamp) continue;
      tried.set(project, stamp);
      const argument = { project, stamp };
      await reportingFailure(services, () => pickUp(services, argument));
    }
    looking.delete(project);
  }

  const lookAround = (): void => {
    if (workspace.isTrusted) for (const project of projects.withPages) void look(project);
  };
  const files = workspace.createFileSystemWatcher(`**/${ANSWER_FILE}`);
  const events = [
    files.onDidCreate,
    files.onDidChange,
    workspace.onDidSaveTextDocument,
    workspace.onDidCloseTextDocument,
    projects.onDidChange,
  ];
  return Disposable.from(files, ...events.map((event) => event(lookAround)));
}
