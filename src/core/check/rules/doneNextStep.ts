import { isJournal } from '../../bank/roles';
import { message } from '../../base/message';
import { folderOf, readingsFrom } from '../../base/paths';
import { textIn } from '../../base/textIn';
import type { Claim, Page } from '../../claims/claim';
import { declarationsOf, isDirect } from '../../claims/evidence/declarations';
import { namesIn } from '../../claims/kinds/dependency';
import { pathsOf } from '../../claims/reading/paths';
import { readingByBlock } from '../../claims/reading/byBlock';
import type { DependencyClaim } from '../../claims/reading/dependencyWords';
import { isNextStep } from '../../claims/reading/headings';
import type { PathClaim } from '../../claims/reading/pathWords';
import { surroundingsOf } from '../../claims/reading/wording';
import { findCue, hasCue } from '../../language/cues';
import { isCode } from '../../project/fileKinds';
import { removeStep } from '../fixes/removeLine';
import { tickOf } from '../fixes/statementFixes';
import type { Problem, Rule, RuleScope } from '../rule';

const letters = (text: string): string => text.replace(/[^\p{L}]/gu, '');

/** "Create `a.ts`" is done once it exists. "Add tests to `a.ts`" and "Add `a.ts` to the build" are not. */
function isWholeTask(claim: Claim): boolean {
  const { before, after } = surroundingsOf(claim);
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
  const isOnlyOne = claim.block.spans.filter(({ kind }) => kind === 'code').length <= 1;
  return rest === '' && isOnlyOne;
}

const stepsOn = readingByBlock((block): (PathClaim | DependencyClaim)[] => {
  if (!isNextStep(block)) return [];
  const files = pathsOf(block).filter(({ shape }) => shape === 'file');
  return [...files, ...namesIn(block).filter(({ technologies }) => technologies.length > 0)].filter(
    isWholeTask,
  );
});

type Sign = Pick<Problem, 'level' | 'message'> | undefined;

async function fileMade({ project, bank }: RuleScope, page: Page, claim: PathClaim): Promise<Sign> {
  const tree = await project.tree();
  const readings = readingsFrom([bank.home, '', folderOf(page.path)], claim.path);
  const path = readings.find((reading) => tree.hasFile(reading));
  if (!path || !(await textIn(project.workspace.files, path))?.trim()) return undefined;
  // "Write README.md" may mean a better one.
  return {
    level: isCode(path) ? 'warning' : 'likely',
    message: message('This step seems done: {0} exists.', path),
  };
}

async function packageAdded({ project }: RuleScope, claim: DependencyClaim): Promise<Sign> {
  const found = (await declarationsOf(project)).bearingOut(claim).find(isDirect);
  return (
    found && {
      level: 'likely',
      message: message('This step seems done: {0} has {1}.', found.manifest.path, found.dependency.name),
    }
  );
}

export const doneNextStep: Rule = {
  name: 'done-next-step',
  readsWording: true,
  async check(scope) {
    const problems: Problem[] = [];
    for (const page of scope.pages.filter(({ role }) => isJournal(role))) {
      for (const claim of stepsOn(scope.project, page)) {
        const sign = await ('path' in claim ? fileMade(scope, page, claim) : packageAdded(scope, claim));
        if (sign)
          problems.push({
            ...sign,
            file: page,
            range: claim.range,
            fixes: [...tickOf(claim.block), ...removeStep(page, claim)],
          });
      }
    }
    return problems;
  },
};
