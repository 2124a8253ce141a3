import { wordSet } from '../base/grouping';
import { wordsOfName } from '../base/names';
import { withoutExtension } from '../base/paths';
import type { Role } from './bank';

const RECORD_WORDS = wordSet(`
  archive archives archived old legacy backup backups history log logs journal changelog changes session sessions
  plan plans planning proposal proposals idea ideas draft drafts rfc adr adrs prd
  decision decisions reflection reflections learning learnings lessons report reports review reviews audit analysis
  summary research creative fix fixes bug bugs migration refactor refactoring phase sprint
  template templates example examples prompt prompts`);

/** Such a page may tell how things are, or how they were to be. */
const MIXED_WORDS = wordSet(`
  task tasks todo backlog roadmap issue issues spec specs requirement requirements design designs feature features
  implementation instructions strategy progress status notes`);

const REFERENCE_WORDS = wordSet(`
  architecture structure layout overview stack tech patterns conventions setup commands scripts dependencies
  environment configuration components modules codebase index readme`);

/** Its name says that it is a log, a plan or a report, so no agent takes it for the present. */
export const isNamedAsRecord = (pathInBank: string): boolean =>
  wordsOfName(withoutExtension(pathInBank)).some((word) => RECORD_WORDS.has(word) || /\d{3}/.test(word));

/**
 * The role of a page that is no core file, from its path within the bank. Most are plans and reports that nobody
 * means to keep current, so a page is held to today's code only when its name says that it describes it.
 */
export function extraRoleOf(pathInBank: string): Role {
  if (pathInBank === '.clinerules') return 'instructions';
  const words = wordsOfName(withoutExtension(pathInBank));
  if (isNamedAsRecord(pathInBank) || words.some((word) => MIXED_WORDS.has(word))) return 'record';
  return words.some((word) => REFERENCE_WORDS.has(word)) ? 'reference' : 'record';
}

/** These say what is going on, not how the project is built. */
export function isJournal(role: Role): boolean {
  return role === 'active' || role === 'progress';
}

/** These say how the project is built, so a name in them that was never there is a mistake and no wish. */
export function describesCode(role: Role): boolean {
  return role === 'patterns' || role === 'tech' || role === 'reference' || role === 'instructions';
}
