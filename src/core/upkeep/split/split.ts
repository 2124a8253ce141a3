// Chooses the sections of the core pages that move to topics: the largest and least urgent first.
import { authorityOf } from '../../bank/authority';
import { corePagesOf, readablePagesOf, type Bank, type CorePage } from '../../bank/bank';
import { isSplittable, topicsFolderOf } from '../../bank/topics';
import { joinPath } from '../../base/paths';
import { estimateTokens } from '../../base/tokens';
import { topicIndexOf } from '../../markdown/signposts';
import type { Project } from '../../project/project';
import { pageLayoutOf } from '../clean/pageLayout';
import type { Pages } from '../clean/pages';
import { pinnedLines } from '../clean/pins';
import { importsOf } from '../clean/relocate';
import { groupsOf, tokensOf, type Group, type Sizes } from './grouping';
import { editsWrittenPages, moveGroups, type Source, type SplitTopic } from './moveGroups';
import { coversOf } from './phrases';
import { sectionsOf } from './sections';
import { usageIn, type Usage } from './terms';
import { openTopicsOf } from './topicFiles';
import { placesForIndex } from './topicIndex';

/** The tokens to save: `needed` to fit with a little room, and `wanted` for the whole headroom. */
export interface Excess {
  needed: number;
  wanted: number;
}

interface Candidate extends Group {
  source: Source;
  /** What its line in the index spends at full detail, which is less than it may where the sections have few names. */
  coverTokens: number;
}

/** With less, a topic's line in the index would cost a good part of what it saves. */
const LEAST_TOKENS = { newTopic: 130, addition: 40 };
const SMALL_TOPIC = 300;
/** A larger bank gets larger topics, so that its index stays short. */
const MOST_TOPICS = 40;
const LARGE_OVER_SMALL = 5;
/** The index says less where the bank would otherwise not fit. */
const DETAILS = [1, 0.75, 0.5, 0.3];
const LINK_TOKENS = 16;

const allowanceOf = ({ sections }: Group, detail: number): number =>
  detail * Math.min(130, 16 + tokensOf(sections) / 11);

const savingOf = (group: Candidate, detail: number): number =>
  tokensOf(group.sections) -
  Math.min(group.coverTokens, allowanceOf(group, detail)) -
  (group.topic ? 0 : LINK_TOKENS);

const scoreOf = ({ sections }: Group): number =>
  sections.reduce((sum, each) => sum + each.tokens * each.ease, 0);

function sizesFor({ files, dir }: Bank): Sizes {
  const tokens = files.reduce(
    (sum, file) => sum + (isSplittable(file, dir) || file.topicOf ? file.tokens : 0),
    0,
  );
  const small = Math.max(SMALL_TOPIC, tokens / MOST_TOPICS);
  return { small, large: small * LARGE_OVER_SMALL };
}

async function candidatesOf(
  project: Project,
  pages: Pages,
  bank: Bank,
  page: CorePage,
  usage: Usage,
): Promise<Candidate[]> {
  const { path, document } = page;
  const layout = pageLayoutOf(document);
  if (authorityOf(document) === 'immutable' || document.tooDeepAt) return [];
  if (!topicIndexOf(document) && placesForIndex(layout).length === 0) return [];
  const pinned = pinnedLines(document, pages.anchorsHeldIn(path, editsWrittenPages(pages)));
  // The agent may get a core page through this import alone.
  for (const { line, path: imported } of importsOf(path, document, await project.tree()))
    if (corePagesOf(bank).some((core) => core.path === imported)) pinned.add(line);
  const sizes = sizesFor(bank);
  const { movable, kept } = sectionsOf(page, layout, pinned, sizes.large);
  const source = { page, path, layout, kept };
  return groupsOf(movable, layout, openTopicsOf(page, bank, pages), sizes, usage)
    .filter(({ sections, topic }) => tokensOf(sections) >= LEAST_TOKENS[topic ? 'addition' : 'newTopic'])
    .map((group) => {
      const covers = coversOf(group.sections, layout, { said: '', allowance: allowanceOf(group, 1), usage });
      return { ...group, source, coverTokens: estimateTokens(covers.join(', ')) };
    });
}

async function takenPathsOf(project: Project, bank: Bank): Promise<Set<string>> {
  const folder = topicsFolderOf(bank);
  const listed = (await project.workspace.files.list(folder)).map(({ name }) => joinPath(folder, name));
  return new Set([...listed, ...bank.files.map(({ path }) => path)].map((path) => path.toLowerCase()));
}

/** `bank` is as `pages` has it now, and `loaded` holds the paths that each task loads. */
export async function splitBank(
  project: Project,
  pages: Pages,
  { bank, loaded }: { bank: Bank; loaded: string[] },
  { needed, wanted }: Excess,
): Promise<SplitTopic[]> {
  const sources = readablePagesOf(bank).filter((file) => isSplittable(file, bank.dir));
  const usage = usageIn(
    readablePagesOf(bank).flatMap((file) =>
      file.topicOf || sources.includes(file) ? file.document.text.split(/^#{1,3} /m) : [],
    ),
  );
  const candidates: Candidate[] = [];
  for (const page of sources.filter(({ path }) => loaded.includes(path))) {
    candidates.push(...(await candidatesOf(project, pages, bank, page, usage)));
    await project.workspace.pause?.();
  }
  const mostSaved = (detail: number): number =>
    candidates.reduce((sum, each) => sum + savingOf(each, detail), 0);
  const detail = DETAILS.find((each) => mostSaved(each) >= needed) ?? 1;
  const chosen = new Set<Candidate>();
  let saved = 0;
  for (const candidate of candidates.toSorted((a, b) => scoreOf(b) - scoreOf(a))) {
    if (saved >= wanted) break;
    chosen.add(candidate);
    saved += savingOf(candidate, detail);
  }

  const taken = await takenPathsOf(project, bank);
  const setting = { pages, bank, taken, usage, tree: await project.tree() };
  return [...new Set(candidates.map(({ source }) => source))].flatMap((source) => {
    const groups = candidates
      .filter((each) => each.source === source && chosen.has(each))
      .map((group) => ({ ...group, allowance: allowanceOf(group, detail) }));
    return moveGroups(source, groups, setting);
  });
}
