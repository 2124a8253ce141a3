// The files in `topics/`: their names, how a new one opens, and what an existing one can take.
import phrases from '../../../../templates/topics.json';
import { readablePagesOf, type Bank, type CorePage } from '../../bank/bank';
import { sourceNameOf, topicsFolderOf } from '../../bank/topics';
import { wordsOfName } from '../../base/names';
import { baseName, joinPath } from '../../base/paths';
import { fillTemplate } from '../../base/template';
import { estimateTokens } from '../../base/tokens';
import { languageOf } from '../../language/language';
import { linkTarget } from '../../markdown/links';
import { marker } from '../../markdown/markers';
import { allSections } from '../../markdown/outline';
import { pageLayoutOf, type Piece } from '../clean/pageLayout';
import type { Pages } from '../clean/pages';
import type { Group, OpenTopic } from './grouping';
import { largestHeadingOf, titleOf } from './phrases';
import { outermostIn, outermostOf } from './sections';

const LONGEST_NAME = 40;
/** Below the six levels of headings. */
const DEPTH = { boldLine: 7, item: 8 };
/** Windows has no files of these names, and the others would be loaded as an agent's rules or taken for a bank. */
const TAKEN_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d|agents?|claude|gemini|memory|index|readme)$/;

function fileNameOf(title: string): string {
  const plain = title
    .normalize('NFD')
    .replace(/(?<=[A-Za-z])\p{M}+/gu, '')
    .normalize();
  const words = wordsOfName(plain.toLowerCase()).filter((word) => !/^(?:and|the|an?|e|y|et|и)$/.test(word));
  const fitting = words.filter((_, at) => words.slice(0, at + 1).join('-').length <= LONGEST_NAME);
  // A name that is cut short should not end in "of" or "with".
  while (fitting.length < words.length && fitting.length > 1 && /^[a-z]{1,4}$/.test(fitting.at(-1) ?? ''))
    fitting.pop();
  return fitting.join('-') || [...words.join('')].slice(0, LONGEST_NAME).join('');
}

/** A title and a free path for a new topic. `taken` holds lower-case paths, and gains this one. */
export function nameTopic(
  { sections }: Group,
  page: CorePage,
  bank: Bank,
  taken: Set<string>,
): { path: string; title: string } {
  const title = titleOf(sections, languageOf(page.document.text)) || sourceNameOf(page);
  const other = largestHeadingOf(sections) || title;
  for (let attempt = 0; ; attempt += 1) {
    const wording = attempt === 1 ? other : title;
    const suffix = attempt < 2 ? [] : [sourceNameOf(page), ...(attempt > 2 ? [attempt - 1] : [])];
    const name = [fileNameOf(wording) || sourceNameOf(page), ...suffix].join('-');
    const path = joinPath(topicsFolderOf(bank), `${name}.md`);
    if (TAKEN_NAME.test(name) || taken.has(path.toLowerCase())) continue;
    taken.add(path.toLowerCase());
    return { path, title: wording };
  }
}

export function openingOf({ path, title }: { path: string; title: string }, page: CorePage): string[] {
  const source = `[${baseName(page.path)}](${linkTarget(path, page.path)})`;
  const heading = fillTemplate(phrases[languageOf(page.document.text)].title, { title, source });
  return [`# ${heading}`, marker('topic', sourceNameOf(page))];
}

/** The topics of a page that can take more of its sections. */
export function openTopicsOf(page: CorePage, bank: Bank, pages: Pages): OpenTopic[] {
  const depthsIn = ({ document }: Pick<CorePage, 'document'>): ((piece: Piece) => number) => {
    const levels = new Map(allSections(document.sections).map(({ line, level }) => [line, level]));
    return ({ line, kind }) => levels.get(line) ?? (kind === 'item' ? DEPTH.item : DEPTH.boldLine);
  };
  const depthInPage = depthsIn(page);
  return readablePagesOf(bank)
    .filter(({ path, topicOf }) => topicOf === page.path && pages.canTake(path, page.path))
    .map((topic) => {
      const layout = pageLayoutOf(topic.document);
      const pieces = outermostIn(layout.page);
      const last = pieces.at(-1);
      const depth = last ? depthsIn(topic)(last) : Infinity;
      return {
        path: topic.path,
        layout,
        sections: pieces.map((piece) => ({
          piece,
          tokens: estimateTokens(layout.lines.slice(piece.line, piece.lastLine + 1).join('')),
          ease: 1,
        })),
        // A deeper heading would come to stand under the topic's last one.
        accepts: (piece) => depthInPage(outermostOf(piece)) <= depth,
      };
    });
}
