// What is said of a change that was stopped part of the way. Until it is undone, nothing else is written.
import { message, refusal, type Message } from '../base/message';
import type { Interruption } from '../base/ports';
import type { Project } from './project';

export function interruptionOf(project: Project): Promise<Interruption | undefined> {
  return project.once('interruption', async () => project.workspace.snapshots?.interruption());
}

export function describeInterruption({ title }: Interruption): Message {
  return message('"{0}" was interrupted, and only part of it is in place.', title);
}

export function adviseUndo(command = 'mb undo'): Message {
  return message('"Undo Last Change" ({0}) takes it back. Nothing else is written until then.', command);
}

export function explainInterruption(interruption: Interruption, command?: string): Message {
  return message('{0} {1}', describeInterruption(interruption), adviseUndo(command));
}

/** For work that would misread the half-changed files, or make them last. */
export async function refuseIfInterrupted(project: Project): Promise<void> {
  const interruption = await interruptionOf(project);
  if (interruption) throw refusal(explainInterruption(interruption));
}
