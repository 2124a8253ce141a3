// Committed settings hold no absolute path. They call this stub, which finds the tool or ends quietly.
import type { Files } from '../base/ports';

/** In a project it holds the stub and the inventory of packs; in the home folder, the launcher too. */
export const OWN_FOLDER = '.memory-bank-keeper';

export const STUB = `${OWN_FOLDER}/run`;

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
