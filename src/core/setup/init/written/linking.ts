// A new bank links to what is written, and repeats nothing that agents load anyway.
import type { Bank } from '../../../bank/bank';
import type { Phrases } from '../../../bank/templates/templates';
import { baseName } from '../../../base/paths';
import { asMarkdownLine } from '../../../base/quoting/markdownLine';
import { fillTemplate } from '../../../base/template';
import { lettersOf, linkTarget } from '../../../markdown/links';
import type { Fact, Facts } from '../fact';
import { pointersInto, type Guide, type Pointer } from './guides';
import { readmePassagesOf } from './readmeText';
import { TOPICS, type Topic } from './topics';

const MOST_LINKS = 2;
const LONGEST_TITLE = 60;
/** With this much of a section in the bank, a link would lead to nothing new. */
const NEARLY_ALL = 0.8;

/** From the page that holds the topic's slot. An indexed bank has its purpose in the index. */
function linkTo({ topic, path, title, anchor }: Pointer, bank: Bank): string | undefined {
  const [page] = [topic.role, 'active'].flatMap((role) => bank.missing.filter((file) => file.role === role));
  const label = asMarkdownLine(
    title.replace(/[[\]\\]/g, '').replace(/^[^\p{L}`]*\s|^[^\p{L}`.]+|[:：]$/gu, ''),
  );
  if (!page || !label || label.length > LONGEST_TITLE) return undefined;
  // GitHub keeps the invisible half of an emoji in an anchor.
  const fragment = anchor?.replace(/\p{Default_Ignorable_Code_Point}/gu, (sign) => encodeURIComponent(sign));
  return `[${label}](${linkTarget(page.path, path)}${fragment ? `#${fragment}` : ''})`;
}

/** `npm test` is not in `npm test:unit`, nor in `pnpm test`. */
const holdsCommand = (text: string, command: string): boolean =>
  text
    .split(command)
    .some((after, at, pieces) => at > 0 && !/^[\w:-]/.test(after) && !/\w$/.test(pieces[at - 1] ?? ''));

/** Tells the instruction file that has a copied line too, whatever its markup, or that gives the same command. */
function holdersAmong(guides: Guide[]): (line: Fact, topic: Topic) => string | undefined {
  const loaded = guides
    .filter(({ isLoaded }) => isLoaded)
    .map(({ path, document: { text } }) => {
      const shown = readmePassagesOf(text).map((passage) => passage.text);
      return { path, text, letters: lettersOf([text, ...shown].join()) };
    });
  return ({ text, isCopied }, { slot }) => {
    if (isCopied) return loaded.find(({ letters }) => letters.includes(lettersOf(text)))?.path;
    const command = slot === 'commands' ? /^- `([^`]+)`$/.exec(text)?.[1] : undefined;
    return command && loaded.find((guide) => holdsCommand(guide.text, command))?.path;
  };
}

/** Ends each slot with its links. A line is taken out only where a link leads to an instruction file instead. */
export function withLinks(facts: Facts, guides: Guide[], bank: Bank, phrases: Phrases): Facts {
  const pointers = guides.flatMap(pointersInto);
  const holderOf = holdersAmong(guides);
  const isLoaded = (path: string): boolean => guides.some((guide) => guide.isLoaded && guide.path === path);

  const linked = TOPICS.map((topic): [string, Fact[]] => {
    const lines = facts[topic.slot] ?? [];
    const own = lines.filter((line) => !holderOf(line, topic));
    const copied = lettersOf(own.flatMap(({ text, isCopied }) => (isCopied ? text : [])).join());
    const isCopiedWhole = ({ text }: Pointer): boolean =>
      !!text &&
      copied.includes(lettersOf(text).slice(0, 20)) &&
      copied.length >= NEARLY_ALL * lettersOf(text).length;
    const sections = pointers
      .filter((each) => each.topic === topic && !isCopiedWhole(each) && linkTo(each, bank))
      // CLAUDE.md and AGENTS.md are often copies of each other, and `.cursorrules` has no anchors.
      .filter((each, at, all) => at === all.findIndex((other) => isSamePlace(each, other)));
    const holder = lines.map((line) => holderOf(line, topic)).find(Boolean);
    if (holder && !sections.some(({ path }) => isLoaded(path)))
      sections.unshift({ topic, path: holder, title: baseName(holder) });
    const list = sections
      .slice(0, MOST_LINKS)
      .flatMap((each) => linkTo(each, bank) ?? [])
      .join(phrases.separator);
    return [topic.slot, list ? [...own, { text: fillTemplate(phrases.see, { list }), isLink: true }] : lines];
  });
  return { ...facts, ...Object.fromEntries(linked) };
}

const isSamePlace = (a: Pointer, b: Pointer): boolean =>
  a.title === b.title || (a.path === b.path && a.anchor === b.anchor);
