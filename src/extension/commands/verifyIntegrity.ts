import { l10n } from 'vscode';
import { checkIntegrity, describeChecked, differs } from '../../core/losses/integrity';
import { recordChecksums } from '../../workflows/integrity';
import { inform, warn } from '../ui/notifications';
import { translate } from '../ui/wording';
import { offer } from './command';
import { job } from './job';

export const verifyIntegrity = job('with a bank', async (editor) => {
  const checked = await checkIntegrity(editor.project.open());
  await recordChecksums(editor, checked, false);
  const differences = checked.filter(differs).map((each) => translate(describeChecked(each)));
  if (differences.length === 0)
    return void inform([l10n.t('Files that match their checksums: {0}.', checked.length)]);
  offer(editor.services, differences, l10n.t('Accept'), () => recordChecksums(editor, checked, true), warn);
});
