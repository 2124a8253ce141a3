import { CancellationError, l10n, window } from 'vscode';
import type { LogOutputChannel, Memento } from 'vscode';
import { UserError } from '../../core/base/message';
import type { Manifest } from '../more/items';
import type { OverviewPanel } from '../overview/panel';
import type { Preview } from '../providers/preview';
import type { ReviewTabs } from '../review/tabs';
import type { SplitPanel } from '../split/panel';
import type { CheckedProject } from '../state/checkedProject';
import type { FollowUps } from '../state/followUps';
import type { Projects } from '../state/projects';
import { inform, showError, tellOfWaitingChanges, type Sentence } from '../ui/notifications';
import { explainAsSentence, forLog, withoutLinks } from '../ui/wording';

export interface Services {
  projects: Projects;
  followUps: FollowUps;
  preview: Preview;
  overview: OverviewPanel;
  split: SplitPanel;
  reviews: ReviewTabs;
  /** What the user chose last time, in this workspace. */
  choices: Memento;
  log: LogOutputChannel;
  manifest: Manifest;
  /** The folder in which the editor keeps each extension's own files. */
  storage: string;
}

export type Command<Argument = never> = (services: Services, argument: Argument) => Promise<void> | void;

/** Shows the outcome with one button. The command itself ends at once, as the button may never be clicked. */
export function offer(
  services: Services,
  sentences: Sentence[],
  button: string,
  act: () => Promise<void>,
  show = inform,
): void {
  void reportingFailure(services, async () => {
    if (await show(sentences, button)) await act();
  });
}

/** The answer to a question; dismissing the question ends the command quietly. */
export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new CancellationError();
  return answer;
}

export async function reportingFailure(
  { log }: Services,
  work: () => Promise<void> | void,
  project?: CheckedProject,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof CancellationError) return;
    log.error(forLog(error));
    if (error instanceof UserError) return showError({ project, ...error.reason });
    const text = l10n.t(
      'Memory Bank ran into a fault: {0} Try Refresh; the log has the details.',
      explainAsSentence(error),
    );
    void window
      .showErrorMessage(withoutLinks(text), l10n.t('Show Log'))
      .then((chosen) => chosen && log.show());
  } finally {
    tellOfWaitingChanges();
  }
}
