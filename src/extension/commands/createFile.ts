import { l10n, window } from 'vscode';
import { planInit } from '../../core/setup/init/init';
import type { CheckedProject } from '../state/checkedProject';
import { inform, whileReading } from '../ui/notifications';
import { translate } from '../ui/wording';
import type { Command } from './command';

export const createFile: Command<{ project: CheckedProject; file: string }> = {
  name: 'createFile',
  needsTrust: true,
  async run(_services, { project, file }) {
    const plan = await whileReading(l10n.t('Reading the project…'), (signal) =>
      planInit(project.open(signal), { only: file }),
    );
    await project.apply(plan);
    if (plan.changes.length > 0) await window.showTextDocument(project.uriOf(file));
    else if (plan.notes.length > 0) void inform(plan.notes.map(translate));
  },
};
