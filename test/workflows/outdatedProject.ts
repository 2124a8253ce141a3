import { changeRules } from '../../src/workflows/rules';
import { RENAME, trueProject } from '../editor/projects';
import { scriptedUser } from './scriptedUser';

export const RULE = '.clinerules/memory-bank.md';

/** Our rule is outdated, since the reply language was set after it was written. */
export async function outdatedProject() {
  const project = trueProject(RENAME);
  await changeRules(scriptedUser(project, { answers: [true] }), { agents: ['cline'] });
  return project.write({ '.memorybank.json': '{ "replyLanguage": "Welsh" }' });
}
