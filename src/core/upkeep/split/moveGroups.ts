// Moves groups of sections from one core page to their topics, and lists those in its index.
import { saysItIsGenerated } from '../../agents/generators';
import { authorityOf } from '../../bank/authority';
import type { Bank, CorePage } from '../../bank/bank';
import { baseName, withoutExtension } from '../../base/paths';
import { ownershipOf } from '../../changes/generatedFile';
import { maskedName } from '../../markdown/masking';
import { plainText } from '../../markdown/outline';
import type { FileTree } from '../../project/fileTree';
import { isBlank, pageLayoutOf, type PageLayout } from '../clean/pageLayout';
import type { MayEdit, Pages } from '../clean/pages';
import { preambleOf, relocate, type Destination } from '../clean/relocate';
import { partRows } from '../clean/rows';
import type { Group } from './grouping';
import { coversOf } from './phrases';
import { headingOf } from './sections';
import type { Usage } from './terms';
import { nameTopic, openingOf } from './topicFiles';
import { entryLineOf, withIndex, type IndexEntry } from './topicIndex';

/** What one split adds to one topic. */
export interface SplitTopic extends IndexEntry {
  /** The core page that the sections leave. */
  source: string;
  isNew: boolean;
  sections: { heading: string; tokens: number }[];
}

/** A core page that sections leave. */
export interface Source {
  page: CorePage;
  path: string;
  layout: PageLayout;
  kept: Set<number>;
}

interface Setting {
  pages: Pages;
  bank: Bank;
  tree: FileTree;
  /** The paths in use, in lower case. */
  taken: Set<string>;
  usage: Usage;
}

/** `allowance` is what its line in the index may spend on what it covers. */
type Chosen = Group & { allowance: number };

/** A link follows its section from any page that is written by hand. */
export const editsWrittenPages =
  (pages: Pages): MayEdit =>
  (page) => {
    const document = pages.documentOf(page);
    const isWritten = ownershipOf(document.text) === 'foreign' && !saysItIsGenerated(document.text);
    return isWritten && authorityOf(document) !== 'immutable';
  };

/** The page's title stays behind: under it, a section is read as it is under the topic's. */
function rowsFor({ layout, kept }: Source, { sections }: Group): Destination['rows'] {
  const title = layout.document.blocks.find(({ isTitle }) => isTitle);
  const { leaving } = partRows(
    layout,
    sections.map(({ piece }) => piece),
    kept,
  );
  const rows = leaving.filter(
    (row) => !title || typeof row !== 'number' || row < title.line || row > title.lastLine,
  );
  return rows.slice(rows.findIndex((row) => !isBlank(typeof row === 'number' ? layout.lines[row] : row)));
}

function topicFor(group: Chosen, source: Source, { bank, taken, usage }: Setting): SplitTopic {
  const { sections, topic, allowance } = group;
  const { path, title } = topic
    ? { path: topic.path, title: withoutExtension(baseName(topic.path)) }
    : nameTopic(group, source.page, bank, taken);
  const said = source.layout.lines[entryLineOf(source, path) ?? 0] || title;
  return {
    path,
    title,
    covers: coversOf(sections, source.layout, { said, allowance, usage }),
    source: source.path,
    isNew: !topic,
    sections: sections.map(({ piece, tokens }) => ({
      heading: maskedName(plainText(headingOf(piece))),
      tokens,
    })),
  };
}

export function moveGroups(source: Source, chosen: Chosen[], setting: Setting): SplitTopic[] {
  const { pages, tree } = setting;
  const { path, page, layout, kept } = source;
  const firstLineOf = ({ sections }: Group): number => sections[0]?.piece.line ?? 0;
  const groups = chosen.toSorted((a, b) => firstLineOf(a) - firstLineOf(b));
  const pieces = groups.flatMap(({ sections }) => sections.map(({ piece }) => piece));
  if (!pieces[0]) return [];
  const topics: SplitTopic[] = [];
  const destinations = groups.map((group): Destination => {
    const topic = topicFor(group, source, setting);
    topics.push(topic);
    const text = pages.textOf(topic.path) ?? '';
    const preamble = preambleOf(topic.isNew ? openingOf(topic, page) : [], page.document, text);
    return { path: topic.path, text, preamble, rows: rowsFor(source, group) };
  });
  // An earlier page's move may have changed this one's links, though not the numbers of its lines.
  const now = { path, layout: pageLayoutOf(pages.documentOf(path)) };
  const staying = withIndex(now, partRows(layout, pieces, kept).staying, topics, pieces[0]);
  pages.apply(relocate(now, staying, destinations, tree), editsWrittenPages(pages));
  return topics;
}
