import { CancellationError, l10n, ProgressLocation, window, type CancellationToken } from 'vscode';
import { withoutLinks } from './wording';

const ONE_LINE = 45;

/** Resolves to the chosen button, and only once the notification is closed. */
export async function inform(sentences: string[], ...buttons: string[]): Promise<string | undefined> {
  const text = withoutLinks(sentences.join(' '));
  if (buttons.length > 0 || text.length <= ONE_LINE) return window.showInformationMessage(text, ...buttons);
  // A notification with no button shows only its first line.
  await window.showInformationMessage(text, l10n.t('OK'));
  return undefined;
}

export async function warn(sentences: string[], ...buttons: string[]): Promise<string | undefined> {
  return window.showWarningMessage(withoutLinks(sentences.join(' ')), ...buttons);
}

/** Only for work that writes nothing, since cancelling stops waiting for it whether or not it stops. */
export async function untilCancelled<T>(
  title: string,
  work: (token: CancellationToken) => Promise<T>,
): Promise<T> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: withoutLinks(title), cancellable: true },
    (_progress, token) =>
      new Promise<T>((resolve, reject) => {
        token.onCancellationRequested(() => reject(new CancellationError()));
        work(token).then(resolve, reject);
      }),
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
