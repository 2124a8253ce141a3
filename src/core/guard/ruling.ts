/** The gravest first. */
export const TIERS = ['block', 'confirm', 'warn'] as const;

export interface Ruling {
  tier: (typeof TIERS)[number];
  /** For the agent, which is why it is not translated. */
  reason: string;
  /** A warning with this key is not given again, until the next message or in the whole session. */
  once?: { key: string; per: 'message' | 'session' };
}

/** A change to one file, as far as the call shows it. */
export interface Write {
  /** A project path. */
  path: string;
  /** All of its new text. */
  content?: string;
  replacements?: { from: string; to: string }[];
  /** Text that goes in at an unknown place. */
  added?: string;
  /** What it held is gone, whatever takes its place. */
  destroys?: boolean;
  /** A deletion, which may be of a folder. */
  deletes?: boolean;
  byShell?: boolean;
}
