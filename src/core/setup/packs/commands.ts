import codeReview from '../../../../templates/commands/code-review.md';
import featureDev from '../../../../templates/commands/feature-dev.md';
import healthCheck from '../../../../templates/commands/health-check.md';
import pmbStatus from '../../../../templates/commands/pmb-status.md';
import securityReview from '../../../../templates/commands/security-review.md';
import testAudit from '../../../../templates/commands/test-audit.md';
import type { Agent } from '../../agents/agent';
import { filledSkill, hasOurSkill, hasSkills, skillFoldersFor, skillPath } from '../../agents/skills';
import { message } from '../../base/message';
import type { Files } from '../../base/ports';
import type { Setup } from '../../changes/parts';

const COMMANDS = {
  'test-audit': testAudit,
  'code-review': codeReview,
  'security-review': securityReview,
  'feature-dev': featureDev,
  'health-check': healthCheck,
  'pmb-status': pmbStatus,
};

const isFilled = async (files: Files, folder: string): Promise<boolean> =>
  (await hasOurSkill(files, folder, Object.keys(COMMANDS))) || hasSkills(files, folder);

export async function commandsFor(agent: Agent, files: Files): Promise<Required<Setup>> {
  const [folder = ''] = await skillFoldersFor(files, [agent], isFilled);
  const setup: Required<Setup> = { parts: [], notes: [] };
  for (const [name, template] of Object.entries(COMMANDS)) {
    // A skill would silently take the place of the user's command of that name.
    const theirs = `.claude/commands/${name}.md`;
    if (folder === '.claude/skills' && (await files.kindOf(theirs)))
      setup.notes.push(
        message(
          '/{0} is already {1}, which stays. For ours, delete that file and install the add-on again.',
          name,
          theirs,
        ),
      );
    else setup.parts.push({ kind: 'file', path: skillPath(folder, name), text: filledSkill(template) });
  }
  return setup;
}
