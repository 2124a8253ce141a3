import { commands, type Disposable } from 'vscode';
import { contextsOf } from '../state/contexts';
import type { Projects } from '../state/projects';

/** Tells the editor which commands apply. */
export function publishContexts(projects: Projects): Disposable {
  const published = new Map<string, unknown>();
  const publish = (contexts: object): void => {
    for (const [name, value] of Object.entries(contexts)) {
      if (published.get(name) === value) continue;
      published.set(name, value);
      void commands.executeCommand('setContext', `memoryBank.${name}`, value);
    }
  };
  publish(contextsOf(projects.state));
  return projects.onDidChange((state) => publish(contextsOf(state)));
}
