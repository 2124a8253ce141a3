import { l10n } from 'vscode';
import { checkIntegrity, describeChecked, differs, planChecksums } from '../../core/losses/integrity';
import { inform, warn } from '../ui/notifications';
import { translate } from '../ui/wording';
import { chooseProject, type Target } from './choices';
import { offer, type Command } from './command';

export const verifyIntegrity: Command<Target> = {
  name: 'verifyIntegrity',
  needsTrust: true,
  async run(services, target) {
    const project = await chooseProject(services.projects, target, 'with a bank');
    const checked = await checkIntegrity(project.open());
    await project.apply(await planChecksums(project.open(), checked, false));
    const differences = checked.filter(differs).map((each) => translate(describeChecked(each)));
    if (differences.length === 0)
      return void inform([l10n.t('Files that match their checksums: {0}.', checked.length)]);
    const accept = async (): Promise<void> =>
      project.apply(await planChecksums(project.open(), checked, true));
    offer(services, differences, l10n.t('Accept'), accept, warn);
  },
};
