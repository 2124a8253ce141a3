// The button for each remedy that a message can carry.
import { remediesOf, type Message } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import type { Job, Remedy } from '../../core/base/remedy';
import { l10n } from './wording';

export interface Button {
  title: string;
  command: string;
  /** The command's argument, apart from the project. */
  on: Omit<Remedy, 'job' | 'advice'>;
}

export const BUTTONS: Record<Job, (remedy: Remedy) => [title: string, command: string]> = {
  initialize: () => [l10n.t('Initialize Memory Bank'), 'memoryBank.initialize'],
  addFrontMatter: () => [l10n.t('Add Front Matter'), 'memoryBank.addFrontMatter'],
  createFile: ({ file = '' }) => [l10n.t('Create {0}', baseName(file)), 'memoryBank.createFile'],
  check: () => [l10n.t('Show Problems'), 'workbench.panel.markers.view.focus'],
  doctor: () => [l10n.t('Check the Setup'), 'memoryBank.doctor'],
  update: () => [l10n.t('Update Memory Bank'), 'memoryBank.update'],
  markReviewed: () => [l10n.t('Mark as Reviewed'), 'memoryBank.markReviewed'],
  compact: () => [l10n.t('Compact Memory Bank'), 'memoryBank.compact'],
  condense: () => [l10n.t('Ask Agent to Condense'), 'memoryBank.condense'],
  writeRules: () => [l10n.t('Write Agent Rules'), 'memoryBank.writeMissingRules'],
  copyInstructions: () => [l10n.t('Copy for This Project'), 'memoryBank.copyForProject'],
  restore: ({ file = '' }) => [l10n.t('Restore {0}', baseName(file)), 'memoryBank.restoreLoss'],
  history: () => [l10n.t('Show History'), 'memoryBank.showHistory'],
  undo: () => [l10n.t('Undo Last Change'), 'memoryBank.undo'],
  undoGlobal: () => [l10n.t('Undo That Change'), 'memoryBank.undoGlobal'],
  commit: () => [l10n.t('Commit Memory Bank'), 'memoryBank.commit'],
  endContract: () => [l10n.t('Complete it'), 'memoryBank.endContract'],
  verifyIntegrity: () => [l10n.t('Accept the Changes…'), 'memoryBank.verifyIntegrity'],
  migrate: () => [l10n.t('Convert the Layout…'), 'memoryBank.migrate'],
  upgrade: () => [l10n.t('Upgrade Generated Files'), 'memoryBank.upgrade'],
  upgradeGlobal: () => [l10n.t('Upgrade the Files for All Projects'), 'memoryBank.upgradeGlobal'],
  addPack: ({ pack = '' }) => [l10n.t('Install the {0} add-on', pack), 'memoryBank.installPack'],
  addLauncher: () => [l10n.t('Install the launcher'), 'memoryBank.addLauncher'],
};

export function buttonsFor(said: Message): Button[] {
  return remediesOf(said).map((remedy) => {
    const [title, command] = BUTTONS[remedy.job](remedy);
    const { file, pack, userFolder } = remedy;
    return { title, command, on: { file, pack, userFolder } };
  });
}
