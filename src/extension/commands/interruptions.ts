import { l10n, type Disposable } from 'vscode';
import { describeInterruption } from '../../core/project/interruption';
import type { CheckedProject } from '../state/checkedProject';
import { warn } from '../ui/notifications';
import { translate } from '../ui/wording';
import { offer, type Services } from './command';
import { undo } from './history';

/** Each interrupted change is announced once, since the window that made it may have crashed. */
export function announceInterruptions(services: Services): Disposable {
  const { projects } = services;
  const announced = new WeakMap<CheckedProject, string>();
  return projects.onDidChange(() => {
    for (const project of projects.all) {
      const { interruption } = project.state;
      if (!interruption || announced.get(project) === interruption.time) continue;
      announced.set(project, interruption.time);
      const where = projects.all.length > 1 ? [`${project.folder.name}:`] : [];
      const sentences = [...where, translate(describeInterruption(interruption))];
      offer(services, sentences, l10n.t('Undo Last Change'), async () => undo(services, { project }), warn);
    }
  });
}
