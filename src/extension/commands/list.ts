import { window } from 'vscode';
import { addEntry, tick } from './addEntry';
import { askAgent } from './askAgent';
import type { Command } from './command';
import { compact, condense } from './compact';
import { copyInstructions } from './copyInstructions';
import { createFile } from './createFile';
import { applyFix, fixAll, turnRuleOff } from './fixes';
import { dismissOutcome, showOutcome } from './followUp';
import { chooseAgent } from './sendErrand';
import { handoff } from './handoff';
import { addPack, removePack } from './packs';
import { restore, showHistory } from './history';
import { initialize } from './initialize';
import { compareLoss, keepLoss, restoreLoss } from './losses';
import { markReviewed } from './markReviewed';
import { search, showMentions } from './search';
import { openPreview, showOverview } from './views';
import { undo } from './undo';
import { update } from './update';
import { repairAgent, removeRules, writeRules } from './writeRules';

export const COMMANDS: Command[] = [
  initialize,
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
