/** The command ids of 0.1.0. Users have them in key bindings, so each keeps working. */
export const RELEASED_COMMANDS =
  `addEntry addPack chooseAgent commit compact compareLoss contract copyInstructions
  createFile dismissOutcome doctor exportFindings handoff initialize initializeWithOptions keepLoss markReviewed migrate
  openPreview refresh removePack removeRules repairAgent restore restoreLoss search showHistory showLog showMentions
  showOverview showStatus undo update upgrade verifyIntegrity writeRules`
    .split(/\s+/)
    .map((name) => `memoryBank.${name}`);
