// What people have written about the project already, and where in it each topic stands.
import { mentionsBank } from '../../../agents/existingInstructions';
import type { InstructionFile } from '../../../agents/pages/instructionFiles';
import { findPages, writtenFilesOf } from '../../../agents/pages/pages';
import { readablePagesOf } from '../../../bank/bank';
import { hasLetter } from '../../../base/names';
import { baseName, extensionOf, joinPath } from '../../../base/paths';
import { isPlainName } from '../../../base/quoting/markdownLine';
import { textIn } from '../../../base/textIn';
import type { Document, Section } from '../../../markdown/document';
import { anchorsOf } from '../../../markdown/links';
import { MANAGED_BLOCK } from '../../../markdown/markers';
import type { Project } from '../../../project/project';
import type { Survey } from '../survey';
import { topicOf, topicOfFile, type Topic } from './topics';

export interface Guide {
  path: string;
  document: Document;
  /** An agent reads it for every task. */
  isLoaded: boolean;
}

export interface Pointer {
  topic: Topic;
  path: string;
  title: string;
  anchor?: string;
  /** Below the heading. */
  text?: string;
}

/** These describe the whole project. Any other file is about one thing, and its "Overview" is that thing's. */
const GENERAL =
  /^(?:(?:claude|agents?|gemini|copilot-instructions|readme\b.*|contributing)(?:\.\w+)?|\.\w+rules)$/i;
const DOCUMENT = /^(?:docs?\/|\.github\/)?[^/]+\.md$/i;
const MOST_DOCUMENTS = 12;
const BANK_PAGE = /\b(?:projectbrief|activeContext|systemPatterns)\.md/;

const isForContributors = (path: string): boolean => /^contributing\./i.test(baseName(path));

/** A rule about a memory bank gives commands only as examples. */
const isAlwaysLoaded = ({ path, agents, document }: InstructionFile): boolean =>
  !mentionsBank(baseName(path)) && agents.every((agent) => !agent.idleBecause?.(path, document?.text ?? ''));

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
    .filter((path) => DOCUMENT.test(path) && (topicOfFile(path) ?? isForContributors(path)))
    .slice(0, MOST_DOCUMENTS)
    .map((path) => joinPath(survey.home, path));
  const paths = new Set([...rules.map(({ path }) => path), ...(readme ? [readme] : []), ...documents]);
  const guides: Guide[] = [];
  for (const path of await survey.quotable([...paths].filter(isPlainName))) {
    const text = await textIn(survey.files, path);
    const isLoaded = rules.some((rule) => rule.path === path && isAlwaysLoaded(rule));
    if (text) guides.push({ path, document: project.parsed(path, text).document, isLoaded });
  }
  return guides;
}

/** The outermost sections on a topic. What a rule says about a memory bank is not about the project. */
export function pointersInto({ path, document }: Guide): Pointer[] {
  if (!GENERAL.test(baseName(path))) {
    const topic = mentionsBank(document.text) ? undefined : topicOfFile(path);
    return topic ? [{ topic, path, title: baseName(path) }] : [];
  }
  const hasAnchors = ['md', 'markdown', 'mdx'].includes(extensionOf(path));
  const anchors = hasAnchors ? anchorsOf(document).filter(({ isExplicit }) => !isExplicit) : [];
  const within = ({ title, line, range, children }: Section, depth: number): Pointer[] => {
    const text = document.text.slice(range.start, range.end).replace(MANAGED_BLOCK, '').replace(/^.*/, '');
    if (mentionsBank(title)) return [];
    const below = depth < 2 ? children.flatMap((child) => within(child, depth + 1)) : [];
    const topic = topicOf(title, document.sections[0]?.title);
    if (!topic || !hasLetter(text) || BANK_PAGE.test(text)) return below;
    // Further down, an overview or a list of features is that of some detail.
    const isTechnical = topic.role === 'tech' || topic.role === 'patterns';
    if (!isTechnical && (depth === 2 || isForContributors(path))) return below;
    const anchor = anchors.find((each) => each.line === line)?.name;
    const others = below.filter((each) => each.topic !== topic && depth === 0);
    return [{ topic, path, title, anchor, text }, ...others];
  };
  return document.sections.flatMap((section) => within(section, section.level === 1 ? 0 : 1));
}
