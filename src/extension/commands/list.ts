import { commands, l10n, window, workspace, type Disposable } from 'vscode';
import { inform } from '../ui/notifications';
import { addEntry, tick } from './addEntry';
import { askAgent } from './askAgent';
import { projectNamedBy } from './choices';
import { reportingFailure, type Command, type Services } from './command';
import { commit } from './commit';
import { compact, condense } from './compact';
import { contract } from './contract';
import { createFile } from './createFile';
import { applyFix, confirm, fixAll, fixCause, previewFix, turnRuleOff } from './fixes';
import { copyRequest, dismissOutcome, showOutcome } from './followUp';
import { copyInstructions, removeGlobalRules } from './globalRules';
import { goOn } from './goOn';
import { handoff } from './handoff';
import { doctor, exportFindings, showStatus } from './health';
import { restore, showHistory, undo } from './history';
import { initialize, initializeWithOptions } from './initialize';
import { compareLoss, keepLoss, restoreLoss, settleLoss } from './losses';
import { markReviewed } from './markReviewed';
import { more } from './more';
import { addPack, removePack } from './packs';
import { answerQuestions } from './questions';
import { review } from './review';
import { REMEDY_COMMANDS } from './remedies';
import { removeAgent, removeRules, repairAgent, writeRules } from './rules';
import { search, showMentions } from './search';
import { chooseAgent } from './sendErrand';
import { migrate, upgrade } from './upgrade';
import { update } from './update';
import { verify } from './verify';
import { verifyIntegrity } from './verifyIntegrity';
import { openPreview, showOverview } from './views';

/** By what follows `memoryBank.` in their ids. */
const NEEDING_TRUST: Record<string, Command> = {
  initialize,
  initializeWithOptions,
  answerQuestions,
  review,
  update,
  verify,
  goOn,
  askAgent,
  markReviewed,
  compact,
  condense,
  writeRules,
  removeRules,
  removeAgent,
  removeGlobalRules,
  repairAgent,
  addPack,
  removePack,
  upgrade,
  migrate,
  showStatus,
  doctor,
  exportFindings,
  commit,
  verifyIntegrity,
  contract,
  handoff,
  addEntry,
  tick,
  showHistory,
  restore,
  undo,
  compareLoss,
  restoreLoss,
  keepLoss,
  settleLoss,
  createFile,
  applyFix,
  previewFix,
  confirm,
  fixAll,
  fixCause,
  turnRuleOff,
  ...REMEDY_COMMANDS,
};

/** These write nothing and need no git, so they work in Restricted Mode too. */
const HARMLESS: Record<string, Command> = {
  more: (services) => more(services, (name) => name in NEEDING_TRUST),
  chooseAgent,
  showOutcome,
  dismissOutcome,
  copyRequest,
  search,
  showMentions,
  showOverview,
  openPreview,
  copyInstructions,
  refresh: async ({ projects }) =>
    window.withProgress({ location: { viewId: 'memoryBank.files' } }, () => projects.refresh()),
  showNotice: (_services, { text }: { text: string }) => void inform([text]),
  showLog: ({ log }) => log.show(),
};

export const registerCommands = (services: Services): Disposable[] =>
  Object.entries({ ...NEEDING_TRUST, ...HARMLESS }).map(([name, command]) =>
    commands.registerCommand(`memoryBank.${name}`, async (argument: never) => {
      if (name in NEEDING_TRUST && !workspace.isTrusted) return void offerTrust();
      await reportingFailure(services, () => command(services, argument), projectNamedBy(argument));
    }),
  );

async function offerTrust(): Promise<void> {
  const text = l10n.t('Memory Bank writes nothing and runs no git in Restricted Mode.');
  if (await inform([text], l10n.t('Manage Workspace Trust')))
    await commands.executeCommand('workbench.trust.manage');
}
