import { HANDOFF_FILE } from '../bank/layouts';
import type { Draft } from '../changes/draft';
import { ignore } from '../project/gitignore';
import type { Project } from '../project/project';
import { agentsInUse } from './agents';
import { keepReadable } from './ignoreFiles';

/** Git then ignores the handoff too, which the agents must still be able to open. */
export async function keepOutOfGit(draft: Draft, project: Project, path: string): Promise<void> {
  await ignore(draft, project, path);
  await keepReadable(draft, await agentsInUse(draft), HANDOFF_FILE);
}
