// A journal says that something was given up, and a page of decisions still states it.
import { authorityOf } from '../../bank/authority';
import { corePagesOf, type CorePage } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { withTheirTopics } from '../../bank/topics';
import { message } from '../../base/message';
import { isUnder } from '../../claims/reading/headings';
import { hasCue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { ancestorsOf, plainText } from '../../markdown/outline';
import { signpostsOf } from '../../markdown/signposts';
import { ailment, type Ailment, type Examination } from './examination';

/** Code, or capitalised words: a name, as against "the old approach". */
const NAME = String.raw`(?:the |old )*(\x60[^\x60]{3,60}\x60|[A-Z][\w.+#-]{1,30}[\w+#](?: [A-Z][\w.+#-]{1,30})?)`;
const GIVEN_UP = [
  String.raw`\b(?:[Mm]igrat|[Ss]witch|[Mm]ov|[Tt]ransition)(?:ed|ing) (?:away )?from ${NAME}(?= to\b|[.,;]|$)`,
  String.raw`\b[Rr]eplac(?:ed|ing) ${NAME} (?:with|by)\b`,
  String.raw`\b(?:[Nn]o longer us(?:e|es|ing)|[Dd]ropp(?:ed|ing)|[Dd]eprecat(?:ed|ing)) ${NAME}(?= in favou?r| for\b|[.,;]|$)`,
  String.raw`^${NAME} (?:is|was|has been) (?:deprecated|dropped|replaced|no longer used)`,
].map((source) => new RegExp(source));
const REVERSAL =
  /\b(?:no longer|deprecat|replac|remov|dropp|migrat|switch|legacy|former|previous|instead|→)/i;
const REVERSED_HERE = /\b(?:no longer|deprecated|replaced|dropped|migrating away)\b/i;

const isProse = ({ kind }: Block): boolean => kind !== 'code' && kind !== 'html';

const textOf = (block: Block): string => (block.task?.text ?? block.text).replaceAll('**', '').slice(0, 1000);

function statesAsCurrent(block: Block, name: string): boolean {
  const words = plainText(block.text);
  const at = words.indexOf(name);
  const isWhole =
    at >= 0 && !/[\w/.-]/.test(words[at - 1] ?? '') && !/^[\w/-]|^\.\w/.test(words.slice(at + name.length));
  return (
    isWhole &&
    isProse(block) &&
    !REVERSAL.test(words) &&
    !hasCue('absent', words) &&
    !hasCue('negated', words) &&
    !isUnder(block, 'pastHeading')
  );
}

const topicOf = (block: Block): string | undefined =>
  ancestorsOf(block)
    .find(({ kind, isTitle }) => kind === 'heading' && !isTitle)
    ?.text.toLowerCase();

/** The stable line that it speaks against: one with the name that it gives up, or, in a bank that ranks its pages, the heading that it shares. */
function opponentOf(
  block: Block,
  stable: CorePage[],
): { path: string; line: number; name: string } | undefined {
  const name = GIVEN_UP.map((pattern) => pattern.exec(textOf(block))?.[1])
    .find(Boolean)
    ?.replaceAll('`', '');
  const topic =
    !name && stable.some(({ document }) => authorityOf(document)) && REVERSED_HERE.test(textOf(block))
      ? topicOf(block)
      : undefined;
  for (const { path, document } of name || topic ? stable : []) {
    const own = document.blocks.filter((other) => !signpostsOf(document).has(other));
    const found = own.find((other) =>
      name ? statesAsCurrent(other, name) : other.kind === 'heading' && other.text.toLowerCase() === topic,
    );
    const isUpToDate =
      !name && document.blocks.some((other) => topicOf(other) === topic && REVERSAL.test(other.text));
    if (found && !isUpToDate) return { path, line: found.line, name: name ?? plainText(found.text) };
  }
  return undefined;
}

function examine(pages: CorePage[]): Ailment[] {
  const stable = pages.filter(({ role }) => !isJournal(role));
  const ailments = new Map<string, Ailment>();
  for (const { path, document } of pages.filter(({ role }) => isJournal(role))) {
    for (const block of document.blocks.filter((each) => isProse(each) && each.task?.state !== 'open')) {
      const opponent = opponentOf(block, stable);
      if (!opponent || isUnder(block, 'plannedHeading')) continue;
      const reason = message(
        'This states "{0}", which {1}:{2} seems to supersede.',
        opponent.name,
        path,
        block.line,
      );
      ailments.set(
        opponent.name,
        ailment(
          'info',
          reason,
          message('If the decision has changed, change it here too.'),
          opponent.path,
          opponent.line,
        ),
      );
    }
  }
  return [...ailments.values()];
}

export const decisions: Examination = {
  name: 'decisions',
  run: ({ report }) => report.banks.flatMap((bank) => examine(withTheirTopics(bank, corePagesOf(bank)))),
};
