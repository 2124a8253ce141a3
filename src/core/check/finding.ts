import type { Severity } from '../bank/config';
import type { TextEdit } from '../base/edits';
import type { Message } from '../base/message';

export interface Fix {
  title: Message;
  /** It has one right answer and removes no words. A rule proposes this, and `fixes/gate.ts` has the last word. */
  safe: boolean;
  /** It rests on a likeness alone, so it is never the first offer. */
  isGuess?: boolean;
  /** Its title does not tell what it writes, so it is shown before it is applied. */
  needsPreview?: boolean;
  /** Edits to the finding's file, as it was when checked. */
  edits: TextEdit[];
}

/** Lines and columns start at 1; columns count UTF-16 units and `endColumn` is exclusive. */
export interface Location {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Finding extends Location {
  rule: string;
  severity: Severity;
  message: Message;
  isWholeFile?: boolean;
  /** The id of the statement whose verdict it reports. */
  statement?: string;
  /** The change in the project that made it false. Other findings may have the same. */
  cause?: Message;
  /** Further places with the same cause, or the code that a verdict cites. */
  related: Location[];
  fixes: Fix[];
}
