import type { Bank, BankFile, PageFile } from '../../bank/bank';
import { wordsOfName } from '../../base/names';
import { relativePath } from '../../base/paths';
import { positionAt } from '../../base/range';
import type { Document, Section } from '../../markdown/document';
import { maskedLinesOf } from '../../markdown/masking';
import { plainText } from '../../markdown/outline';

export interface Heading {
  text: string;
  line: number;
  /** It names the page, not a topic. */
  isTitle: boolean;
}

/** A section's own text, apart from its subsections, or the text before a page's first heading. */
export interface Passage<File extends PageFile = BankFile> {
  file: File;
  line: number;
  /** Outermost first; the last is its own. */
  headings: Heading[];
  /** Masked. The first is at `line`. */
  lines: string[];
  /** How many of them the heading takes. */
  headingLines: number;
}

const ARCHIVE_WORDS = ['archive', 'archives', 'archived'];

export function isArchived(bank: Bank, file: BankFile): boolean {
  const words = wordsOfName(relativePath(bank.dir, file.path));
  return !file.core && !file.topicOf && words.some((word) => ARCHIVE_WORDS.includes(word));
}

function withAncestors(sections: Section[], above: Section[] = []): Section[][] {
  return sections.flatMap((section) => {
    const path = [...above, section];
    return [path, ...withAncestors(section.children, path)];
  });
}

function firstBodyLine({ frontMatter, lineStarts }: Document): number {
  return frontMatter ? positionAt(lineStarts, frontMatter.range.end - 1).line + 1 : 1;
}

/** In the order of the page. */
export function passagesOf<File extends PageFile>(file: File): Passage<File>[] {
  const { document } = file;
  if (!document) return [];
  const lines = maskedLinesOf(document);
  const blocks = new Map(
    document.blocks.filter(({ kind }) => kind === 'heading').map((block) => [block.line, block]),
  );
  const paths = withAncestors(document.sections);
  const headings = new Map(
    [...blocks].map(([line, { isTitle = false }]): [number, Heading] => {
      const text = plainText(lines[line - 1] ?? '').replace(/^[> ]*#+ ?| #+$/g, '');
      return [line, { text, line, isTitle }];
    }),
  );
  return [[], ...paths].flatMap((path, at): Passage<File>[] => {
    const own = path.at(-1);
    const line = own?.line ?? firstBodyLine(document);
    const ownLines = lines.slice(line - 1, (paths[at]?.at(-1)?.line ?? lines.length + 1) - 1);
    if (!own && ownLines.every((text) => text.trim() === '')) return [];
    return [
      {
        file,
        line,
        headings: path.flatMap((section) => headings.get(section.line) ?? []),
        lines: ownLines,
        headingLines: own ? (blocks.get(line)?.lastLine ?? line) - line + 1 : 0,
      },
    ];
  });
}

/** The headings that tell a passage from the others of its page. */
export function headingPathOf({ headings }: Passage<PageFile>): string[] {
  return (headings.length > 1 ? headings.filter(({ isTitle }) => !isTitle) : headings).map(
    ({ text }) => text,
  );
}
