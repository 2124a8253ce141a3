// Where verdicts lie. The guard asks on every call, so this file loads no parser.
import { OWN_FOLDER } from '../agents/stub';
import { isInside } from '../base/paths';

export const LEDGER = `${OWN_FOLDER}/verdicts`;

/** Where an agent with neither a terminal nor MCP writes its answer. */
export const ANSWER_FILE = `${OWN_FOLDER}/answer.json`;

/** Such a file is neither the user's work nor a page of the bank. */
export const holdsVerdicts = (path: string): boolean => path === ANSWER_FILE || isInside(LEDGER, path);
