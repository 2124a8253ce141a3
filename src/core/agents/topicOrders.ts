// Whether a rule has the agent read the bank's topics for every task.
import type { Bank } from '../bank/bank';
import { TOPICS_FOLDER, topicsFolderOf } from '../bank/topics';
import { folderOf, isInside, relativePath, resolvePath } from '../base/paths';
import { escapeRegExp } from '../base/patterns';
import { remembering } from '../base/remembering';
import { MANAGED_BLOCK } from '../markdown/markers';
import { shownSentencesOf, standingOrdersOf } from './existingInstructions';
import { importsIn, type FoundRule } from './loading';
import { asksForEveryPage } from './orderedPages';

/** As in "all core files" and "each of the following pages". */
const SOME_PAGES =
  /\b(?:all|every|each) (?:\S+ ){0,2}(?:core|six|five|6|5|required|these|following|listed)\b|(?:すべて|全て|全)の?コア|(?:所有|全部)的?核心/gi;

/** What is read for an update is not read for every task, unless the sentence speaks of tasks too. */
const ON_UPDATE =
  /updat\w* (?:the )?memory[ _-]?bank|memory[ _-]?bank updat|バンク[をの]?更新|更新记忆|обнов\S* (?:банк|memory)|(?:atualiz|actualiz)\w* (?:o |el )?(?:banco|memory)/i;
const EVERY_TASK =
  /\b(?:tasks?|sessions?|conversations?|start\w*|begin\w*)\b|タスク|任务|задач|tarefa|tarea|tâche/i;

const AS_EXCEPTION =
  /\bexcept|\bonly (?:when|if|where)\b|\bon demand\b|必要な(?:とき|時|場合)|除[くき外]|按需|кроме|\b(?:exceto|excepto|sauf)\b/i;

/** An exception for the topics of one bank is none for those of another. */
function exemptsTopics({ path, text }: FoundRule, bank: Bank): boolean {
  if (!text.includes(TOPICS_FOLDER)) return false;
  const topics = topicsFolderOf(bank);
  const bases = ['', folderOf(path), ...(isInside(bank.home, path) ? [bank.home, folderOf(bank.dir)] : [])];
  const names = [TOPICS_FOLDER, ...bases.map((base) => relativePath(base, topics))];
  const named = new RegExp(String.raw`(?<![\w-]/?)(?:${names.map(escapeRegExp).join('|')})/`, 'i');
  return shownSentencesOf(text).some((sentence) => named.test(sentence) && AS_EXCEPTION.test(sentence));
}

/** Whatever exception the rule makes. */
export const ordersWholeBank = (text: string): boolean =>
  standingOrdersOf(text).some(
    (order) =>
      asksForEveryPage(order.replace(SOME_PAGES, '')) && (!ON_UPDATE.test(order) || EVERY_TASK.test(order)),
  );

const orderingPartsOf = remembering((text) =>
  [text, text.replace(MANAGED_BLOCK, '')].filter(ordersWholeBank),
);

/** Our block does not speak for the user's text: an order outside it needs its exception outside it. */
export const ordersTopics = (rule: FoundRule, bank: Bank): boolean =>
  orderingPartsOf(rule.text).some((text) => !exemptsTopics({ ...rule, text }, bank));

/** Where the rule has `@bank/`, `@bank/**` or `@bank/topics/*.md`. */
export function folderImportIn({ path, text }: FoundRule, topics: string): number | undefined {
  return importsIn(text).find(({ target }) => {
    const named = target.replace(/\/\*\*(?:\/\*(?:\.md)?)?$|(?<=topics)\/\*(?:\.md)?$/, '');
    return [folderOf(path), ''].some((base) => {
      const folder = resolvePath(base, named);
      // A bare word is more often a person or a package.
      const isBankFolder = folder === folderOf(topics) && /[/_-]/.test(target);
      return (
        !!folder && (isBankFolder || folder === topics || (named !== target && isInside(folder, topics)))
      );
    });
  })?.start;
}

export const importsTopics = (rule: FoundRule, bank: Bank): boolean =>
  folderImportIn(rule, topicsFolderOf(bank)) !== undefined &&
  !exemptsTopics({ ...rule, text: rule.text.replace(MANAGED_BLOCK, '') }, bank);
