import { commands, type Disposable, type LogOutputChannel } from 'vscode';
import type { Projects } from '../state/projects';
import { Walkthrough, type Step } from '../state/walkthrough';
import { forLog } from '../ui/wording';

async function tick(extension: string, step: Step): Promise<void> {
  await commands.executeCommand('setContext', `memoryBank.done.${step}`, true);
  // The editor reads a walkthrough when it first needs one, and passes over a key that is true by then.
  // Its own command for a tick stores it either way, though it then fails for a step that is not read yet.
  await commands
    .executeCommand('welcome.markStepComplete', `${extension}#start#${step}`)
    .then(undefined, () => undefined);
}

export function tickWalkthrough(projects: Projects, extension: string, log: LogOutputChannel): Disposable {
  const walkthrough = new Walkthrough();
  return projects.onDidChange((state) =>
    walkthrough.advance(state).then(
      (steps) => steps.forEach((step) => void tick(extension, step)),
      (error: unknown) => log.error(forLog(error)),
    ),
  );
}
