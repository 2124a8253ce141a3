import { l10n } from 'vscode';
import { pmbVersionOf } from '../../core/agents/pmb';
import { targetBank } from '../../core/setup/init/targetBank';
import * as migrating from '../../workflows/migrate';
import { upgradeUserRules } from '../../workflows/rules';
import * as upgrading from '../../workflows/upgrade';
import { comparisonsOf } from '../providers/preview';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { offer } from './command';
import { job } from './job';

export const upgrade = job('with a bank', async (editor) => {
  const { services, project } = editor;
  const { plan, withheld, result } = await upgrading.upgrade(editor, { asksFirst: true });
  if (result === 'declined') return editor.conclude();
  await upgradeUserRules(editor);
  const version = await pmbVersionOf(project.open().workspace.files);
  const outcome = editor.news(l10n.t('The generated files are up to date.'));
  if (version) outcome.push(translate(version.summary));
  if (withheld.length === 0) return void inform(outcome);
  offer(services, outcome, l10n.t('Compare'), () =>
    services.preview.show(l10n.t('Your edits ↔ a fresh copy'), comparisonsOf({ ...plan, changes: withheld })),
  );
});

export const migrate = job('bank', async (editor) => {
  const { layout } = await targetBank(editor.project.open());
  await migrating.migrate(editor, layout === 'indexed' ? 'cline' : 'indexed');
  editor.conclude();
});
