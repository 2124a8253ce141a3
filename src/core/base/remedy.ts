export type Job =
  | 'initialize'
  | 'addFrontMatter'
  | 'createFile'
  | 'check'
  | 'doctor'
  | 'update'
  | 'markReviewed'
  | 'compact'
  | 'condense'
  | 'writeRules'
  | 'copyInstructions'
  | 'restore'
  | 'history'
  | 'undo'
  | 'undoGlobal'
  | 'commit'
  | 'endContract'
  | 'verifyIntegrity'
  | 'migrate'
  | 'upgrade'
  | 'upgradeGlobal'
  | 'addPack'
  | 'addLauncher';

/** What mends the thing that a message tells of. The editor offers the job as a button. */
export interface Remedy {
  job: Job;
  /** The sentence that names its `mb` command, for where there is no button. */
  advice: string;
  /** A project path. */
  file?: string;
  pack?: string;
  /** A folder of the user's own settings. */
  userFolder?: string;
}
