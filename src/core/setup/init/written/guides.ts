// What people have written about the project already. A new bank links to it, and repeats nothing that agents load.
import { mentionsBank } from '../../../agents/existingInstructions';
import { findPages, writtenFilesOf } from '../../../agents/pages/pages';
import { readablePagesOf, type Bank } from '../../../bank/bank';
import { baseName, extensionOf, joinPath, withoutExtension } from '../../../base/paths';
import { asMarkdownLine, isPlainName } from '../../../base/quoting/markdownLine';
import { fillTemplate } from '../../../base/template';
import { textIn } from '../../../base/textIn';
import type { Document, Section } from '../../../markdown/document';
import { anchorsOf, lettersOf, linkTarget } from '../../../markdown/links';
import { MANAGED_BLOCK } from '../../../markdown/markers';
import { hasLetter } from '../../../base/names';
import type { Project } from '../../../project/project';
import type { Fact, Facts } from '../fact';
import type { Survey } from '../survey';
import { readmePassagesOf } from './readmeText';
import { topicOf, TOPICS, type Topic } from './topics';

export interface Guide {
  path: string;
  document: Document;
  /** It is an instruction file, or imported by one. */
  isLoaded: boolean;
}

interface Pointer {
  topic: Topic;
  path: string;
  title: string;
  anchor?: string;
}

/** These describe the whole project. Any other file is about one thing, and its "Overview" is that thing's. */
const GENERAL =
  /^(?:(?:claude|agents?|gemini|copilot-instructions|readme\b.*|contributing)(?:\.\w+)?|\.\w+rules)$/i;
const DOCUMENT = /^(?:docs?\/|\.github\/)?[^/]+\.md$/i;
const MOST_DOCUMENTS = 12;
const MOST_LINKS = 2;
const LONGEST_TITLE = 60;

const nameOf = (path: string): string => withoutExtension(baseName(path)).replace(/[_\s-]+/g, ' ');

/** The instruction files first, then the README, then documents whose name tells their topic. */
export async function guidesOf(
  project: Project,
  survey: Survey,
  readme: string | undefined,
): Promise<Guide[]> {
  const { instructions } = await findPages(project);
  const isShared = (path: string): boolean => !/\.local\./.test(baseName(path));
  const rules = readablePagesOf({ files: writtenFilesOf(instructions) })
    .filter(({ role, home, path }) => role === 'instructions' && home === survey.home && isShared(path))
    .sort((a, b) => Number(GENERAL.test(baseName(b.path))) - Number(GENERAL.test(baseName(a.path))));
  const documents = survey.paths
    .filter((path) => DOCUMENT.test(path) && (topicOf(nameOf(path)) ?? /^contributing$/i.test(nameOf(path))))
    .slice(0, MOST_DOCUMENTS)
    .map((path) => joinPath(survey.home, path));
  const paths = new Set([...rules.map(({ path }) => path), ...(readme ? [readme] : []), ...documents]);
  const guides: Guide[] = [];
  for (const path of await survey.quotable([...paths].filter(isPlainName))) {
    const text = await textIn(survey.files, path);
    const isLoaded = rules.some((rule) => rule.path === path);
    if (text) guides.push({ path, document: project.parsed(path, text).document, isLoaded });
  }
  return guides;
}

/** The outermost sections on a topic. What a rule says about a memory bank is not about the project. */
function pointersInto({ path, document }: Guide): Pointer[] {
  if (!GENERAL.test(baseName(path))) {
    const topic = mentionsBank(document.text) ? undefined : topicOf(nameOf(path));
    return topic ? [{ topic, path, title: baseName(path) }] : [];
  }
  const anchors = anchorsOf(document).filter(({ isExplicit }) => !isExplicit);
  const hasAnchors = ['md', 'markdown', 'mdx'].includes(extensionOf(path));
  const within = ({ title, line, range, children }: Section, depth: number): Pointer[] => {
    const text = document.text.slice(range.start, range.end);
    if (
      mentionsBank(title) ||
      /\b(?:projectbrief|activeContext|systemPatterns)\.md/.test(children.length ? '' : text)
    )
      return [];
    const topic = topicOf(title);
    const isFilled = hasLetter(text.replace(MANAGED_BLOCK, '').replace(/^.*/, ''));
    // Further down, an overview or a list of commands is that of some detail.
    const below = depth < 2 ? children.flatMap((child) => within(child, depth + 1)) : [];
    const isForContributors = /^contributing/i.test(baseName(path));
    const isOfProject =
      topic && (topic.role === 'tech' || topic.role === 'patterns' || (!isForContributors && depth < 2));
    if (!topic || !isOfProject || !isFilled) return below;
    const anchor = hasAnchors ? anchors.find((each) => each.line === line)?.name : undefined;
    return [
      { topic, path, title, anchor },
      ...(depth === 0 ? below.filter((each) => each.topic !== topic) : []),
    ];
  };
  return document.sections.flatMap((section) => within(section, section.level === 1 ? 0 : 1));
}

/** From the page that holds the topic's slot. An indexed bank has its purpose in the index. */
function linkTo({ topic, path, title, anchor }: Pointer, bank: Bank): string[] {
  const page = [topic.role, 'active'].flatMap(
    (role) => bank.missing.find((file) => file.role === role) ?? [],
  )[0];
  const label = asMarkdownLine(title.replace(/[[\]\\]/g, '').replace(/^[^\p{L}`.]+/u, ''));
  if (!page || !label || label.length > LONGEST_TITLE) return [];
  return [`[${label}](${linkTarget(page.path, path)}${anchor ? `#${anchor}` : ''})`];
}

/** Adds the links, and takes out each copied line and each command that a linked instruction file has too. */
export function withGuides(facts: Facts, guides: Guide[], bank: Bank, { phrases }: Survey): Facts {
  const pointers = guides.flatMap(pointersInto);
  const loaded = guides
    .filter(({ isLoaded }) => isLoaded)
    .map(({ path, document: { text } }) => ({
      path,
      text,
      letters:
        lettersOf(text) +
        lettersOf(
          readmePassagesOf(text)
            .map((passage) => passage.text)
            .join(),
        ),
    }));
  const holderOf = ({ text, isCopied }: Fact): string | undefined => {
    const command = /^- `([^`]+)`$/.exec(text)?.[1];
    return loaded.find((guide) =>
      isCopied ? guide.letters.includes(lettersOf(text)) : command && holdsCommand(guide.text, command),
    )?.path;
  };

  const linked = TOPICS.map((topic): [string, Fact[]] => {
    const lines = facts[topic.slot] ?? [];
    const holders = lines.map((line) =>
      line.isCopied || topic.slot === 'commands' ? holderOf(line) : undefined,
    );
    // CLAUDE.md and AGENTS.md are often copies of each other.
    const sections = pointers
      .filter((each) => each.topic === topic)
      .filter((each, at, all) => all.findIndex(({ title }) => title === each.title) === at)
      .flatMap((each) => linkTo(each, bank).map((link) => ({ path: each.path, link })))
      .slice(0, MOST_LINKS);
    const files = [...new Set(holders)].flatMap((path) =>
      path && !sections.some((each) => each.path === path)
        ? linkTo({ topic, path, title: baseName(path) }, bank)
        : [],
    );
    const list = [...sections.map(({ link }) => link), ...files].join(phrases.separator);
    const own = lines.filter((_line, at) => !holders[at]);
    const link = { text: fillTemplate(phrases.see, { list }), isLink: true };
    return [topic.slot, list ? [...own, link] : own];
  });
  return { ...facts, ...Object.fromEntries(linked) };
}

/** `npm test` is not in `npm test:unit`. */
const holdsCommand = (text: string, command: string): boolean =>
  text
    .split(command)
    .some((after, at, pieces) => at > 0 && !/^[\w:-]/.test(after) && !/\w$/.test(pieces[at - 1] ?? ''));
