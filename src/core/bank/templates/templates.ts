import type english from '../../../../templates/en/phrases.json';
import type { CoreRole } from '../bank';

export type Phrases = typeof english;

/** All that a new bank says in one language. */
export interface Templates {
  pages: Record<CoreRole, string>;
  phrases: Phrases;
  /** The reply language that a bank in this language implies. */
  replyLanguage?: string;
  /** Letters that give the language away in a bank's headings. */
  script?: RegExp;
  /** How a translated README is marked, as in README.ja.md. */
  readmes: string[];
}
