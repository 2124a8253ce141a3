import { joinPath } from '../../../base/paths';
import { asMarkdownLine } from '../../../base/quoting/markdownLine';
import { estimateTokens } from '../../../base/tokens';
import { countWords, wordsIn } from '../../../base/words';
import { hasCue } from '../../../language/cues';
import type { Survey } from '../survey';
import { isBoilerplate } from './boilerplate';
import { readmePassagesOf, type ReadmePassage } from './readmeText';
import { bareHeading, topicOf } from './topics';

export interface Readme {
  /** Absent where there is none, or a generator wrote it. */
  path?: string;
  title?: string;
  /** A sentence an entry. */
  purpose: string[];
  /** A title that is a whole phrase, which may be all that a README says. */
  tagline: string[];
  users: string[];
  features: string[];
  /** Sentences, or the items of a list with their marks. */
  architecture: string[];
  prerequisites: string[];
}

const README = /^readme(?:[._-]([a-z]{2}(?:[_-][a-z]{2,4})?))??(?:\.(md|markdown|mdx|rst|txt))?$/i;
const PREREQUISITES =
  /^(?:system )?(?:prerequisites|requirements)$|^前提条件$|^(?:必要|動作)環境$|^环境要求$/iu;
const LANGUAGE_SWITCH =
  /^\P{L}*(?:English|日本語|简体中文|中文|Español|Português|Русский)\s*[|/·•]|[|/·•]\s*English\b/u;
/** Notices, pointers, setup steps and reStructuredText directives. */
const ASIDE =
  /^(?:\.\. |[|:]|\[!)|^\P{L}*(?:note|warning|important|tip|notice|see|visit|check out|try (?:it|the)|please|sponsored|thanks?|th(?:is|e) repo\w* (?:on \w+ )?(?:has (?:been )?moved|is (?:no longer|archived))|join|read (?:the|this|more)|for (?:more|details|information)|to (?:install|run|get started)|install|run|clone|copyright|licen[sc]ed?)\b| [|·•] .* [|·•] /iu;

/** Further down, an Overview is that of some detail. */
const OPENING_PASSAGES = 40;
const MAX_SENTENCES = 4;
const MAX_FEATURES = 6;
const BRIEF_SENTENCES = 2;
const BRIEF_ITEMS = 4;
const TAGLINE_WORDS = 4;
const MAX_LINE_TOKENS = 90;
/** A tagline shorter than this is followed up with the next paragraph. */
const ENOUGH_TOKENS = 25;

/** `translations` are the marks of the preferred translated README. */
export async function readReadme(survey: Survey, translations: string[]): Promise<Readme> {
  const { path, text: source } = await readmeSource(survey, translations);
  const passages = readmePassagesOf(source);
  const first = passages.findIndex(({ kind }) => kind === 'heading');
  const title = passages[first]?.text ?? '';
  const hasTitle = first >= 0 && !passages.slice(0, first).some(isProse);
  const introduction = untilHeading(passages.slice(hasTitle ? first + 1 : 0));
  const about = untilHeading(sectionOn(passages.slice(0, OPENING_PASSAGES), 'purpose'));
  const opening =
    hasTitle && !['purpose', undefined].includes(topicOf(title)?.slot) ? about : [...introduction, ...about];

  const purpose = purposeIn(opening);
  if (opening.some(({ text }) => isBoilerplate(text)))
    return { purpose, tagline: [], users: [], features: [], architecture: [], prerequisites: [] };
  const [why, design] = [sectionOn(passages, 'users'), sectionOn(passages, 'architecture')].map(untilHeading);
  const brief = (section: ReadmePassage[] = []): string[] => {
    const sentences = purposeIn(section).filter((sentence) => !purpose.includes(sentence));
    return sentences.length > 0
      ? sentences.slice(0, BRIEF_SENTENCES)
      : itemsIn(section, BRIEF_ITEMS).map((item) => `- ${item}`);
  };
  const tagline =
    hasTitle && !topicOf(title) && !isBoilerplate(title) && countWords(wordsIn(title)) >= TAGLINE_WORDS
      ? line(title)
      : [];
  return {
    path,
    title: hasTitle && purpose.length > 0 && !topicOf(title) ? asMarkdownLine(title) : undefined,
    purpose,
    tagline,
    users: brief(why),
    features: featuresIn(sectionOn(passages, 'features')),
    architecture: brief(design),
    prerequisites: itemsIn(
      untilHeading(sectionNamed(passages, (heading) => PREREQUISITES.test(bareHeading(heading)))),
      BRIEF_ITEMS,
    ),
  };
}

function itemsIn(section: ReadmePassage[], most: number): string[] {
  return section
    .filter(({ kind, text, linked }) => kind === 'item' && linked < 0.8 && !text.startsWith('[ ]'))
    .flatMap(({ text }) => line(sentencesOf(text.replace(/^\[x\] /i, ''))[0]?.replace(/[:：]$/, '') ?? ''))
    .slice(0, most);
}

/** Where the features are grouped, the first of each group tell more than all of the first. Plans are left out. */
function featuresIn(section: ReadmePassage[]): string[] {
  const own = itemsIn(untilHeading(section), MAX_FEATURES);
  if (own.length > 0) return own;
  const groups = section.flatMap(({ kind, text }, at) => {
    if (kind !== 'heading' || hasCue('plannedHeading', text)) return [];
    const items = itemsIn(untilHeading(section.slice(at + 1)), MAX_FEATURES);
    return [items.length > 0 ? items : line(text)];
  });
  const each = Math.ceil(MAX_FEATURES / groups.length);
  return groups.flatMap((items) => items.slice(0, each)).slice(0, MAX_FEATURES);
}

/** The sentences of a description that are fit for a bank. */
export function purposeOf(description: string): string[] {
  return purposeIn([{ kind: 'paragraph', text: description, linked: 0 }]);
}

async function readmeSource(
  { files, home, quotable }: Survey,
  translations: string[],
): Promise<{ path?: string; text: string }> {
  for (const folder of [home, joinPath(home, '.github'), joinPath(home, 'docs')]) {
    const candidates = (await files.list(folder)).flatMap(({ name }) => {
      const [matched, translation, extension] = README.exec(name) ?? [];
      const wanted = translations.includes(translation?.toLowerCase().replace('_', '-') ?? '');
      if (!matched || (translation && !wanted)) return [];
      return [{ name, rank: (wanted ? 0 : 2) + (extension?.toLowerCase() === 'md' ? 0 : 1) }];
    });
    const paths = candidates.sort((a, b) => a.rank - b.rank).map(({ name }) => joinPath(folder, name));
    for (const path of await quotable(paths)) {
      const content = await files.read(path);
      if (content.kind === 'text') return { path, text: content.text };
    }
  }
  return { text: '' };
}

function purposeIn(passages: ReadmePassage[]): string[] {
  const sentences = new Set<string>();
  for (const passage of passages) {
    if (isBoilerplate(passage.text) || estimateTokens([...sentences].join(' ')) >= ENOUGH_TOKENS) break;
    if (!isProse(passage)) continue;
    for (const sentence of sentencesOf(passage.text)) {
      // A sentence that ends in a colon leads to something that is not copied.
      if (/[:：]$/.test(sentence) || ASIDE.test(sentence)) continue;
      for (const text of line(sentence)) sentences.add(text);
    }
  }
  return [...sentences].slice(0, MAX_SENTENCES);
}

function line(sentence: string): string[] {
  const text = asMarkdownLine(sentence);
  return text && estimateTokens(text) <= MAX_LINE_TOKENS ? [text] : [];
}

function isProse({ kind, text, linked }: ReadmePassage): boolean {
  const words = text
    .replace(/\w+:\/\/\S+/g, '')
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}|\p{L}+/gu);
  return (
    kind === 'paragraph' &&
    linked < 0.5 &&
    (words?.length ?? 0) >= 2 &&
    !ASIDE.test(text) &&
    !LANGUAGE_SWITCH.test(text)
  );
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|Mr|Dr|Inc|[A-Z])\.) (?=\(?\p{Lu})|(?<=[。！？]) ?/u);
}

/** With its subsections. */
function sectionNamed(passages: ReadmePassage[], fits: (heading: string) => boolean): ReadmePassage[] {
  const start = passages.findIndex(({ kind, text }) => kind === 'heading' && fits(text));
  const own = passages[start]?.level;
  if (own === undefined) return [];
  const end = passages.findIndex(({ level }, at) => at > start && level !== undefined && level <= own);
  return passages.slice(start + 1, end < 0 ? undefined : end);
}

function sectionOn(passages: ReadmePassage[], slot: string): ReadmePassage[] {
  const title = passages.find(({ kind }) => kind === 'heading')?.text;
  return sectionNamed(passages, (heading) => topicOf(heading, title)?.slot === slot);
}

function untilHeading(passages: ReadmePassage[]): ReadmePassage[] {
  const end = passages.findIndex(({ kind }) => kind === 'heading');
  return passages.slice(0, end < 0 ? undefined : end);
}
