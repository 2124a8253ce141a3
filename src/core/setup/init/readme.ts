import { joinPath } from '../../base/paths';
import { asMarkdownLine } from '../../base/quoting/markdownLine';
import { estimateTokens } from '../../base/tokens';
import { isBoilerplate } from './boilerplate';
import { readmePassagesOf, type ReadmePassage } from './readmeText';
import type { Survey } from './survey';

export interface Readme {
  title?: string;
  /** A sentence an entry. */
  purpose: string[];
  features: string[];
}

const README = /^readme(?:[._-]([a-z]{2}(?:[_-][a-z]{2,4})?))??(?:\.(md|markdown|mdx|rst|txt))?$/i;
const ABOUT =
  /^\P{L}*(?:about|what is|what it does)\b|^\P{L}*(?:project )?(?:overview|description|introduction|purpose|summary)\P{L}*$|概要|はじめに|とは$|[简簡]介|介[绍紹]|概述/iu;
const FEATURES =
  /^\P{L}*(?:(?:key|main|core) )?(?:features|highlights)\P{L}*$|機能$|特[徴長]$|功能$|特[性点]$/iu;
/** Notices, pointers, setup steps and reStructuredText directives. */
const ASIDE =
  /^(?:\.\. |[|:]|\[!)|^\P{L}*(?:note|warning|important|tip|notice|see|visit|check out|try (?:it|the)|please|sponsored|join|read (?:the|this|more)|for (?:more|details|information)|to (?:install|run|get started)|install|run|clone|copyright|licen[sc]ed?)\b| [|·•] .* [|·•] /iu;

/** Further down, an Overview is that of some detail. */
const OPENING_PASSAGES = 40;
const MAX_SENTENCES = 4;
const MAX_FEATURES = 6;
const MAX_LINE_TOKENS = 90;
/** A tagline shorter than this is followed up with the next paragraph. */
const ENOUGH_TOKENS = 25;

/** `translations` are the marks of the preferred translated README. */
export async function readReadme(survey: Survey, translations: string[]): Promise<Readme> {
  const passages = readmePassagesOf(await readmeSource(survey, translations));
  const first = passages.findIndex(({ kind }) => kind === 'heading');
  const title = passages[first]?.text;
  const hasTitle = first >= 0 && !passages.slice(0, first).some(isProse);
  const introduction = sectionAt(passages, hasTitle ? first + 1 : 0);
  const sections = [introduction, sectionNamed(passages.slice(0, OPENING_PASSAGES), ABOUT)];

  const purpose = purposeIn(sections.flat());
  if (sections.flat().some(({ text }) => isBoilerplate(text))) return { purpose, features: [] };
  const features = sectionNamed(passages, FEATURES)
    .filter(({ kind, text, linked }) => kind === 'item' && linked < 0.8 && !text.startsWith('[ ]'))
    .flatMap(({ text }) => line(sentencesOf(text.replace(/^\[x\] /i, ''))[0]?.replace(/[:：]$/, '') ?? ''));
  return {
    title: hasTitle && title && purpose.length > 0 && !ABOUT.test(title) ? asMarkdownLine(title) : undefined,
    purpose,
    features: features.slice(0, MAX_FEATURES),
  };
}

/** The sentences of a description that are fit for a bank. */
export function purposeOf(description: string): string[] {
  return purposeIn([{ kind: 'paragraph', text: description, linked: 0 }]);
}

async function readmeSource({ files, home, quotable }: Survey, translations: string[]): Promise<string> {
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
      if (content.kind === 'text') return content.text;
    }
  }
  return '';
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
  return kind === 'paragraph' && linked < 0.5 && (words?.length ?? 0) >= 2 && !ASIDE.test(text);
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|Mr|Dr|Inc|[A-Z])\.) (?=\(?\p{Lu})|(?<=[。！？]) ?/u);
}

function sectionNamed(passages: ReadmePassage[], title: RegExp): ReadmePassage[] {
  const heading = passages.findIndex(({ kind, text }) => kind === 'heading' && title.test(text));
  return heading < 0 ? [] : sectionAt(passages, heading + 1);
}

function sectionAt(passages: ReadmePassage[], start: number): ReadmePassage[] {
  const end = passages.findIndex(({ kind }, index) => index >= start && kind === 'heading');
  return passages.slice(start, end < 0 ? undefined : end);
}
