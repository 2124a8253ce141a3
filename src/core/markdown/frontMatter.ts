import grayMatter from 'gray-matter';
import { yamlValueOf } from '../base/yaml';
import type { Document, FrontMatter } from './document';

/** Beyond this it is no header. */
const SIZE_LIMIT = 16_384;

const FENCED = /^---[ \t]*(?:\r\n?|\n)([^]*?(?:\r\n?|\n))---[ \t]*(?:\r\n?|\n|$)/;

/** The parser would refuse a whole header for one of these. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu;

const ENGINES = {
  yaml: (text: string): object => yamlValueOf(text) as object,
  // gray-matter would evaluate it.
  javascript: (): never => {
    throw new Error('Front matter is never run.');
  },
};

/** Only a bare `---` fence around a YAML mapping counts. Anything else is body text. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const [whole, header] = FENCED.exec(text.slice(0, SIZE_LIMIT)) ?? [];
  if (!whole || !header) return undefined;
  try {
    const lines = header.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '\uFFFD');
    const data: unknown = grayMatter(`---\n${lines}---\n`, { engines: ENGINES }).data;
    if (typeof data !== 'object' || data === null || Array.isArray(data)) return undefined;
    if (Object.keys(data).length === 0) return undefined;
    return { range: { start: 0, end: whole.length }, data: data as Record<string, unknown> };
  } catch {
    return undefined;
  }
}

/** A header that we cannot read, since it has a slip in its YAML or is TOML. */
const UNREAD =
  /^(?:---[ \t]*[\r\n]+[\w-]+:[^]*?[\r\n]---|\+{3}[ \t]*[\r\n][^]*?[\r\n]\+{3})[ \t]*(?:\r\n?|\n|$)/;

/** Where a page's header ends, readable or not. With anything put above or into it, it would be a header no more. */
export function headerEndOf({ text, frontMatter }: Pick<Document, 'text' | 'frontMatter'>): number {
  return frontMatter?.range.end ?? UNREAD.exec(text.slice(0, SIZE_LIMIT))?.[0].length ?? 0;
}

export function frontMatterText(frontMatter: FrontMatter | undefined, key: string): string | undefined {
  const value = frontMatter?.data[key];
  return typeof value === 'string' ? value.trim() : undefined;
}

export function tagsOf(frontMatter: FrontMatter | undefined): string[] {
  const tags = frontMatter?.data.tags;
  const listed: unknown[] = typeof tags === 'string' ? tags.split(',') : Array.isArray(tags) ? tags : [];
  return listed.flatMap((tag) => (typeof tag === 'string' && tag.trim() ? [tag.trim()] : []));
}
