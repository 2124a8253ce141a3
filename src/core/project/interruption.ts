// What is said of a change that was stopped part of the way. Until it is undone, nothing else is written.
import { message, refusal, withRemedy, type Message } from '../base/message';
import type { Interruption } from '../base/ports';
import type { Project } from './project';

export function interruptionOf(project: Project): Promise<Interruption | undefined> {
  return project.once('interruption', async () => project.workspace.snapshots?.interruption());
}

export function describeInterruption({ title }: Interruption): Message {
  return message('"{0}" was interrupted, and only part of it is in place.', title);
}

/** `userFolder` is for a change outside any project. */
export function adviseUndo(userFolder?: string): Message {
  const said = message('Nothing else is written until it is undone.');
  return userFolder === undefined
    ? withRemedy(said, { job: 'undo', advice: '"mb undo" takes it back.' })
    : withRemedy(said, {
        job: 'undoGlobal',
        advice: `"mb undo --global ${userFolder}" takes it back.`,
        userFolder,
      });
}

export function explainInterruption(interruption: Interruption, userFolder?: string): Message {
  return message('{0} {1}', describeInterruption(interruption), adviseUndo(userFolder));
}

/** For work that would misread the half-changed files, or make them last. */
export async function refuseIfInterrupted(project: Project): Promise<void> {
  const interruption = await interruptionOf(project);
  if (interruption) throw refusal(explainInterruption(interruption));
}
