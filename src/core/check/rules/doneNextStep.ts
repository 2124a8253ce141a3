import { isJournal } from '../../bank/roles';
import { message, type Message } from '../../base/message';
import { folderOf, resolvePath } from '../../base/paths';
import type { Mention } from '../../claims/claim';
import { isNextStep } from '../../claims/stance';
import { surroundingsOf } from '../../claims/wording';
import { findCue, hasCue } from '../../language/cues';
import { isCode } from '../../project/fileKinds';
import type { Fix } from '../finding';
import { removeStep } from '../fixes/removeLine';
import type { Page, Problem, Rule } from '../rule';
import { declarationsOf } from './dependencies/declarations';

const letters = (text: string): string => text.replace(/[^\p{L}]/gu, '');

/** "Create `a.ts`" is done once it exists. "Add tests to `a.ts`" and "Add `a.ts` to the build" are not. */
function isWholeTask(mention: Mention): boolean {
  const { before, after } = surroundingsOf(mention);
  const own = before.split(/[:：]/).at(-1) ?? '';
  const sentence = `${own} ${after.split(/[(（:：]|\s[-–—]\s/, 1)[0]}`;
  const verb = findCue('bringAbout', sentence);
  if (!verb || hasCue('absent', after)) return false;
  const rest = letters(
    sentence
      .toLowerCase()
      .replace(verb[0], '')
      .replace(/\b(?:an?|the|new|file)\b|する|を/g, ''),
  );
  const isOnlyOne = mention.block.spans.filter(({ kind }) => kind === 'code').length <= 1;
  return rest === '' && isOnlyOne;
}

function fixesFor(page: Page, mention: Mention): Fix[] {
  const { task } = mention.block;
  const mark = task && page.document.text.slice(task.mark.start, task.mark.end);
  const text = mark?.startsWith('[') ? '[x]' : '✅';
  const tick = task ? [{ title: message('Mark as done'), safe: false, edits: [{ ...task.mark, text }] }] : [];
  return [...tick, ...removeStep(page, mention)];
}

export const doneNextStep: Rule = {
  name: 'done-next-step',
  readsWording: true,
  async check({ project, bank, pages }) {
    const [tree, declarations] = await Promise.all([project.tree(), declarationsOf(project)]);
    const problems: Problem[] = [];
    for (const page of pages.filter(({ role }) => isJournal(role))) {
      const isStep = (mention: Mention): boolean => isNextStep(mention.block) && isWholeTask(mention);
      const report = (mention: Mention, level: Problem['level'], reason: Message): void => {
        problems.push({
          file: page,
          range: mention.range,
          level,
          message: reason,
          fixes: fixesFor(page, mention),
        });
      };
      for (const claim of page.claims.paths.filter((claim) => claim.shape === 'file' && isStep(claim))) {
        const path = [bank.home, '', folderOf(page.path)]
          .map((base) => resolvePath(base, claim.path))
          .find((reading) => reading && tree.hasFile(reading));
        const content = path ? await project.workspace.files.read(path) : undefined;
        if (!path || content?.kind !== 'text' || content.text.trim() === '') continue;
        // "Write README.md" may mean a better one.
        report(
          claim,
          isCode(path) ? 'warning' : 'likely',
          message('This step seems done: {0} exists.', path),
        );
      }
      for (const claim of page.claims.dependencies.filter(
        (claim) => claim.technologies.length > 0 && isStep(claim),
      )) {
        const found = declarations
          .bearingOut(claim)
          .find(({ dependency }) => dependency.scope !== 'indirect');
        if (found)
          report(
            claim,
            'likely',
            message('This step seems done: {0} has {1}.', found.manifest.path, found.dependency.name),
          );
      }
    }
    return problems;
  },
};
