import type GrayMatter from 'gray-matter';
import type { FrontMatter } from '../markdown/document';
import { yaml } from '../text/yaml';

/** Beyond this it is no header, and the YAML parser grows slow. */
const SIZE_LIMIT = 16_384;

const FENCED = /^---[ \t]*(?:\r\n?|\n)([^]*?(?:\r\n?|\n))---[ \t]*(?:\r\n?|\n|$)/;

const ENGINES = {
  // The failsafe schema keeps `1.10` and `2025-02-30` as they were written.
  yaml: (text: string): object => yaml().parse(text, { schema: 'failsafe', logLevel: 'error' }) as object,
  // gray-matter would evaluate it.
  javascript: (): never => {
    throw new Error('Front matter is never run.');
  },
};

/** Only a bare `---` fence around a YAML mapping counts. Anything else is body text. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const [whole, header] = FENCED.exec(text.slice(0, SIZE_LIMIT)) ?? [];
  if (!whole || !header) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Most banks never need it started.
  const matter = require('gray-matter') as typeof GrayMatter;
  try {
    const data: unknown = matter(`---\n${header.replace(/\r\n?/g, '\n')}---\n`, { engines: ENGINES }).data;
    if (typeof data !== 'object' || data === null || Array.isArray(data)) return undefined;
    if (Object.keys(data).length === 0) return undefined;
    return { range: { start: 0, end: whole.length }, data: data as Record<string, unknown> };
  } catch {
    return undefined;
  }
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
