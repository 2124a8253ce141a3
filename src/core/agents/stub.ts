// Committed settings hold no absolute path. They call this stub, which finds the tool or ends quietly.
import { OWN_FOLDER } from '../base/ownFolder';
import type { Files } from '../base/ports';

export { OWN_FOLDER };

export const STUB = `${OWN_FOLDER}/run`;

/** Copilot runs every file in that folder. With one for each pack, two branches can each add a pack. */
export const COPILOT_HOOKS = {
  hooks: '.github/hooks/memory-bank.json',
  guard: '.github/hooks/memory-bank-guard.json',
};

export const MCP_SERVER = 'memory-bank';

/**
 * The stub as a program and its arguments, for an agent that may be started in a subfolder. Git runs an alias from
 * the top of the work tree, and brings its own shell on Windows.
 */
export async function stubFromAnywhere(
  files: Files,
  args: string[],
  withoutGit = `./${STUB}`,
): Promise<{ command: string; args: string[] }> {
  if (!(await files.kindOf('.git'))) return { command: withoutGit, args };
  return { command: 'git', args: ['-c', `alias.stub=!sh ${STUB}`, 'stub', ...args] };
}
