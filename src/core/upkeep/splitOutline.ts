// What a planned split does to each page, for someone who has to judge it without reading its diff.
import { loadOf } from '../agents/budget/load';
import { sumOf } from '../agents/budget/loadedRules';
import { whyTopicsAreLoaded } from '../agents/budget/loadedTopics';
import { corePagesOf, type CorePage } from '../bank/bank';
import { findBanks } from '../bank/discovery';
import { indexBy } from '../base/grouping';
import { message, type Message } from '../base/message';
import { estimateTokens } from '../base/tokens';
import { textAfter, textBefore } from '../changes/plan';
import { maskedName } from '../markdown/masking';
import { plainText } from '../markdown/outline';
import { topicIndexOf } from '../markdown/signposts';
import type { Project } from '../project/project';
import type { Cleaning } from './clean/clean';
import { isBlank, pageLayoutOf, type PageLayout } from './clean/pageLayout';
import type { SplitTopic } from './split/moveGroups';
import { headingOf, outermostIn } from './split/sections';
import { entryLineOf } from './split/topicIndex';

const FEW_LINES = 3;

export interface TopicOutline extends Pick<SplitTopic, 'path' | 'isNew' | 'sections'> {
  /** Its whole line in the index, as the agent will read it. */
  entry: string;
}

export interface PageOutline {
  path: string;
  before: number;
  after: number;
  /** The outermost sections that are left, without the index. */
  staying: SplitTopic['sections'];
  topics: TopicOutline[];
  archived: { archive: string; entries: number }[];
}

export interface SplitOutline {
  /** Every core page, changed or not. */
  pages: PageOutline[];
  /** `added` has the new lines where they are all of the change, and few. */
  rules: { path: string; why: Message; added: string[] }[];
  /** The other files that change, since their links follow what moves. */
  relinked: string[];
  /** The share of the rule files in what each task loads today. */
  ruleTokens: number;
}

function stayingIn({ document, page, lines }: PageLayout): PageOutline['staying'] {
  const index = topicIndexOf(document)?.intro.line ?? 0;
  return outermostIn(page)
    .filter(({ line, lastLine }) => index < line || index > lastLine)
    .map((piece) => ({
      heading: maskedName(plainText(headingOf(piece))),
      tokens: estimateTokens(lines.slice(piece.line, piece.lastLine + 1).join('')),
    }));
}

function outlineOfPage(project: Project, { path, document, tokens }: CorePage, split: Cleaning): PageOutline {
  const change = split.plan.changes.find((each) => each.path === path);
  const text = change && textAfter(change);
  const layout = pageLayoutOf(text === undefined ? document : project.parsed(path, text).document);
  const moved = split.topics.filter(({ source }) => source === path);
  const archived = split.archived.filter((each) => each.path === path);
  return {
    path,
    before: tokens,
    after: text === undefined ? tokens : estimateTokens(text),
    staying: stayingIn(layout),
    // One split can add to a topic or an archive in several rounds.
    topics: [...indexBy(moved, (topic) => topic.path)].map(([topic, rounds]) => ({
      path: topic,
      isNew: rounds.some(({ isNew }) => isNew),
      sections: rounds.flatMap(({ sections }) => sections),
      entry: layout.lines[entryLineOf({ path, layout }, topic) ?? 0]?.trim() ?? '',
    })),
    archived: [...indexBy(archived, ({ archive }) => archive)].map(([archive, rounds]) => ({
      archive,
      entries: rounds.flatMap(({ entries }) => entries).length,
    })),
  };
}

function linesAddedTo(path: string, { plan }: Cleaning): string[] {
  const change = plan.changes.find((each) => each.path === path);
  if (!change) return [];
  const linesOf = (text = ''): string[] => text.split(/\r?\n/).filter((line) => !isBlank(line));
  const [before, after] = [linesOf(textBefore(change)), linesOf(textAfter(change))];
  const added = after.filter((line) => !before.includes(line));
  return added.length <= FEW_LINES && before.every((line) => after.includes(line)) ? added : [];
}

export async function outlineOf(project: Project, split: Cleaning): Promise<SplitOutline> {
  const banks = await findBanks(project);
  const causes = (await Promise.all(banks.map((bank) => whyTopicsAreLoaded(project, bank)))).flat();
  const loads = await Promise.all(banks.map((bank) => loadOf(project, bank)));
  const heaviest = loads.find(({ total }) => total === split.before);
  const pages = banks.flatMap(corePagesOf).map((page) => outlineOfPage(project, page, split));
  const explained = new Set([
    ...[...pages, ...split.topics].map(({ path }) => path),
    ...split.archived.map(({ archive }) => archive),
    ...split.rules,
  ]);
  return {
    pages,
    rules: [...new Set(split.rules)].map((path) => ({
      path,
      why: causes.some((cause) => cause.path === path)
        ? message('It has the agent read the whole bank. Without this change, topics would save nothing.')
        : message('The instructions that Memory Bank wrote there are brought up to date.'),
      added: linesAddedTo(path, split),
    })),
    relinked: split.plan.changes.map(({ path }) => path).filter((path) => !explained.has(path)),
    ruleTokens: sumOf(heaviest?.parts.filter(({ kind }) => kind === 'rules') ?? []),
  };
}
