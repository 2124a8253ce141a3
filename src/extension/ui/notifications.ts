import {
  CancellationError,
  commands,
  l10n,
  ProgressLocation,
  window,
  workspace,
  type CancellationToken,
} from 'vscode';
import type { Message } from '../../core/base/message';
import type { CheckedProject } from '../state/checkedProject';
import { takeWaiting, type WaitingChange } from '../state/waitingChanges';
import { buttonsFor, type Button } from './remedies';
import { translate, withoutLinks } from './wording';

const ONE_LINE = 45;

/** A message brings the buttons of its remedies, which act on its project. */
export type Sentence = string | (Message & { project?: CheckedProject });

export const about = (project: CheckedProject | undefined, said: Message): Exclude<Sentence, string> => ({
  project,
  ...said,
});

export const textOf = (sentence: Sentence): string =>
  typeof sentence === 'string' ? sentence : translate(sentence);

type Show = (text: string, ...buttons: string[]) => Thenable<string | undefined>;

/** Resolves to the chosen button, and only once the notification is closed. */
export async function inform(sentences: Sentence[], ...buttons: string[]): Promise<string | undefined> {
  const waiting = takeWaiting();
  if (waiting.length > 0) return offerSave(waiting, sentences, buttons, inform);
  return notify(sentences, buttons, async (text, ...all) => {
    if (all.length > 0 || text.length <= ONE_LINE) return window.showInformationMessage(text, ...all);
    // A notification with no button shows only its first line.
    await window.showInformationMessage(text, l10n.t('OK'));
    return undefined;
  });
}

export async function warn(sentences: Sentence[], ...buttons: string[]): Promise<string | undefined> {
  const waiting = takeWaiting();
  if (waiting.length > 0) return offerSave(waiting, sentences, buttons, warn);
  return notify(sentences, buttons, window.showWarningMessage);
}

export const showError = (sentence: Sentence): void => void notify([sentence], [], window.showErrorMessage);

/** A remedy that is chosen runs from here, and the caller sees the notification as dismissed. */
async function notify(sentences: Sentence[], buttons: string[], show: Show): Promise<string | undefined> {
  const text = sentences.map(textOf).join(' ');
  const remedies = sentences.flatMap((each) =>
    typeof each === 'string' ? [] : buttonsFor(each).map((button) => ({ ...button, project: each.project })),
  );
  const answer = await show(
    withoutLinks(text),
    ...new Set([...buttons, ...remedies.map(({ title }) => title)]),
  );
  const chosen = remedies.find(({ title }) => title === answer && !buttons.includes(title));
  if (!chosen) return answer;
  await press(chosen, chosen.project);
  return undefined;
}

export async function press({ command, on }: Button, project: CheckedProject | undefined): Promise<void> {
  await commands.executeCommand(command, { project, ...on });
}

/** For work that has ended without a notification of its own. */
export function tellOfWaitingChanges(): void {
  const waiting = takeWaiting();
  if (waiting.length > 0) void offerSave(waiting, [], [], warn);
}

/** A result that is not on disk says so first. Saving closes the notification, so its other buttons come back. */
async function offerSave(
  waiting: WaitingChange[],
  sentences: Sentence[],
  buttons: string[],
  show: typeof warn,
): Promise<string | undefined> {
  const files = waiting.map(({ document }) => workspace.asRelativePath(document.uri)).join(', ');
  const text = [
    l10n.t('Not on disk yet: the change to {0} waits for a save.', files),
    ...sentences,
    ...(waiting.some(({ replacedTyping }) => replacedTyping)
      ? [l10n.t('Show History has the unsaved text from before.')]
      : []),
  ];
  const save = l10n.t('Save');
  const answer = await notify(text, [save, ...buttons], window.showWarningMessage);
  if (answer !== save) return answer;
  // The editor itself says why a save fails.
  const saved = await Promise.all(waiting.map(({ document }) => document.save()));
  return buttons.length > 0 && saved.every(Boolean) ? show(sentences, ...buttons) : undefined;
}

/** Only for work that writes nothing, since cancelling stops waiting for it whether or not it stops. */
export function unlessCancelled<T>(token: CancellationToken, work: () => Promise<T>): Promise<T> {
  if (token.isCancellationRequested) return Promise.reject(new CancellationError());
  return new Promise<T>((resolve, reject) => {
    const listener = token.onCancellationRequested(() => reject(new CancellationError()));
    void work()
      .then(resolve, reject)
      .finally(() => void listener.dispose());
  });
}

/** The same, with progress. */
export async function untilCancelled<T>(
  title: string,
  work: (token: CancellationToken) => Promise<T>,
): Promise<T> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: withoutLinks(title), cancellable: true },
    (_progress, token) => unlessCancelled(token, () => work(token)),
  );
}

/** Shows progress only when the work turns out to be slow. Cancelling aborts the signal. */
export async function whileReading<T>(title: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const result = work(stop.signal);
  const quick = await Promise.race([
    result.then(() => true),
    new Promise((resolve) => setTimeout(resolve, 1000, false)),
  ]);
  if (quick) return result;
  return untilCancelled(title, (token) => {
    token.onCancellationRequested(() => stop.abort());
    return result;
  });
}
