import { window } from 'vscode';
import { addEntry, tick } from './addEntry';
import { askAgent } from './askAgent';
import type { Command } from './command';
import { commit } from './commit';
import { compact, condense } from './compact';
import { contract } from './contract';
import { copyInstructions } from './copyInstructions';
import { createFile } from './createFile';
import { applyFix, fixAll, turnRuleOff } from './fixes';
import { dismissOutcome, showOutcome } from './followUp';
import { chooseAgent } from './sendErrand';
import { handoff } from './handoff';
import { doctor, exportFindings, showStatus } from './health';
import { addPack, removePack } from './packs';
import { restore, showHistory } from './history';
import { initialize, initializeWithOptions } from './initialize';
import { compareLoss, keepLoss, restoreLoss } from './losses';
import { markReviewed } from './markReviewed';
import { search, showMentions } from './search';
import { verifyIntegrity } from './verifyIntegrity';
import { openPreview, showOverview } from './views';
import { undo } from './undo';
import { update } from './update';
import { migrate, upgrade } from './upgrade';
import { repairAgent, removeRules, writeRules } from './writeRules';

export const COMMANDS: Command[] = [
  initialize,
  initializeWithOptions,
  update,
  askAgent,
  chooseAgent,
  showOutcome,
  dismissOutcome,
  markReviewed,
  compact,
  condense,
  writeRules,
  removeRules,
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
  search,
  showMentions,
  addEntry,
  tick,
  showOverview,
  openPreview,
  copyInstructions,
  showHistory,
  restore,
  undo,
  compareLoss,
  restoreLoss,
  keepLoss,
  createFile,
  applyFix,
  fixAll,
  turnRuleOff,
  {
    name: 'refresh',
    needsTrust: false,
    run: async ({ projects }) =>
      window.withProgress({ location: { viewId: 'memoryBank.files' } }, () => projects.refresh()),
  },
  { name: 'showLog', needsTrust: false, run: ({ log }) => log.show() },
];
