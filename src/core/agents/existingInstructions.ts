import { baseName } from '../base/paths';
import type { Files } from '../base/ports';
import { remembering } from '../base/remembering';
import { blockStart } from '../markdown/markers';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const READ = anyOf(
  String.raw`\b(?:re-?)?(?:read|reads|reading|load|consult|review|check|refer to|follow|rely|start (?:with|from))\b`,
  '読[みむんめま]|参照|確認',
  '[阅閱][读讀]|[读讀]取|先[读讀]|查[看阅閱]',
  'чит[аы]|прочт|изучи',
  String.raw`\b(?:leia|ler|lee|leer|lis|lisez|lire|lies|lesen|consulte)\b`,
);

const REFUSAL = anyOf(
  String.raw`\b(?:do not|don['\u2019]t|never|no need to|must not|should not|no longer)\s+(?:\w+\s+)?(?:read|load|consult|review|check|follow|use)\b`,
  '読まない|参照しない',
  '不要[阅閱]?[读讀]|[无無]需[阅閱]?[读讀]',
  'не чита',
);

const BANK = anyOf(
  'memory[ _-]?bank',
  'メモリー?バンク',
  '[记記][忆憶](?:[库庫]|[银銀]行)',
  'банк\\S* памяти',
);

const EACH_TASK = anyOf(
  String.raw`\b(?:before|every|each|always|first|start\w*|beginning|all)\b`,
  '前に|開始|最初|必ず|すべて|全て|毎',
  '每|之前|开始|首先|所有',
  'перед|кажд|всегда|начал',
  String.raw`\b(?:antes|sempre|siempre|cada|avant|chaque|toujours|vor|jede\w*)\b`,
);

/** A bank's folder, written as a path. */
const BANK_FOLDER = /(?<![\w.-])[\w./-]{0,200}(?:memory[_-]bank|cline_docs)(?=\/)/gi;

/**
 * Whether a rule tells an agent to read the bank in `folder`; without a folder, any bank.
 * A passing mention does not count, and neither do instructions for a bank that is somewhere else.
 */
export function leadsToBank(rule: string, folder?: string): boolean {
  return orderToRead(rule, folder).length > 0;
}

/** Whether it has the bank read for each task, as against one page for one purpose. */
export const isStandingOrder = (rule: string): boolean => standingOrdersOf(rule).length > 0;

export function standingOrdersOf(rule: string): string[] {
  return orderToRead(rule).filter(
    (words) =>
      EACH_TASK.test(words) &&
      (BANK.test(words.replace(/[\w-]+\/[\w-]+\.md/g, '')) || /activeContext/.test(words)),
  );
}

export const mentionsBank = (rule: string): boolean => BANK.test(rule);

/** The passages that tell an agent to read the bank. */
function orderToRead(rule: string, folder?: string): string[] {
  if (
    !BANK.test(rule) &&
    !/activeContext|cline_docs/.test(rule) &&
    !(folder && rule.replaceAll('\\', '/').includes(folder))
  )
    return [];
  const text = shownTextOf(rule);
  if (folder !== undefined && pointsElsewhere(text, folder)) return [];
  const aboutBank = (words: string): boolean =>
    BANK.test(words) || /activeContext|cline_docs/.test(words) || (!!folder && words.includes(`${folder}/`));
  return passagesOnReading(text).flatMap((passage) => (passage.some(aboutBank) ? [passage.join(' ')] : []));
}

const shownTextOf = remembering((rule) =>
  rule
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .replace(/^---\r?\n[^]*?\n---/, '')
    .replaceAll('\\', '/'),
);

/** Without comments and front matter, which an agent may never see. */
export const shownSentencesOf = (rule: string): string[] => sentencesOf(shownTextOf(rule));

/** Each sentence that orders to read something, after its heading and before what it leads in to. Several agents load the same rule. */
const passagesOnReading = remembering((text) => {
  let heading = '';
  const sentences = sentencesOf(text);
  return sentences.flatMap((sentence, index) => {
    if (sentence.startsWith('#')) heading = sentence;
    if (!READ.test(sentence) || REFUSAL.test(sentence)) return [];
    const leadsIn = sentence.startsWith('#') || /[:：]\W*$/.test(sentence);
    const continuation = leadsIn ? sentences.slice(index + 1, index + 4) : [];
    return [[heading, sentence, ...continuation]];
  });
});

/** Copied instructions say `memory-bank/` wherever the bank is, and that serves while no other has that path. */
export async function leadsToBankIn(files: Files, rule: string, folder?: string): Promise<boolean> {
  if (leadsToBank(rule, folder)) return true;
  const links = foldersNamedIn(rule).filter((path) => path !== folder && files.realPath?.(path) === folder);
  if (folder && links.some((link) => leadsToBank(rule, link))) return true;
  const name = baseName(folder ?? '');
  const isCopied = !!folder && name !== folder && !blockStart('managed').test(rule);
  return isCopied && leadsToBank(rule, name) && !(await files.kindOf(name));
}

const foldersNamedIn = (text: string): string[] =>
  (text.match(BANK_FOLDER) ?? []).map((path) => path.replace(/^\.?\//, ''));

function pointsElsewhere(text: string, folder: string): boolean {
  const named = foldersNamedIn(text);
  if (named.length === 0) return false;
  const isNamed = (path: string): boolean => path === folder || path.endsWith(`/${folder}`);
  // `docs/memory-bank/` holds the text `memory-bank/`, so folders with such names are compared whole.
  const hasUsualName = `${folder}/`.search(BANK_FOLDER) >= 0;
  return hasUsualName
    ? !named.some((path) => (folder.includes('/') ? isNamed(path) : path === folder))
    : !text.includes(`${folder}/`);
}

/** Wrapped lines are joined; a heading or a list item starts a new sentence. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/^#.*$/gm, '\n$&\n')
    .split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)])\s)|(?<=[^\d][.!?])\s+|(?<=[。！？])/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}
