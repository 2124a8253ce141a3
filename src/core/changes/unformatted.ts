// Markdown in format 1 has a hash of every byte, so it is recognised only once a formatter's work is undone.
// Each step changes only what format 2 leaves out of its hash. So a wrong guess cannot hide an edit.

const HEADER = /^---\n[^]*?\n---\n/;
const FENCED = /(^```[^]*?^```)/m;

/** A line break inside a paragraph or a list item. */
const WRAP = /(?<=\S) *\n *(?![\s|]|#+ |[-*+] |\d+\. )/g;

/** Format 1 had each paragraph and item on one line, dashes for bullets, and no padding in tables. */
function plainProse(prose: string): string {
  return prose
    .replace(WRAP, ' ')
    .replace(/^( *)[*+] /gm, '$1- ')
    .replace(/(?<=\S) {2,}/g, ' ')
    .replace(/(?<=\| )-+(?= \|)/g, '---');
}

/** The texts that this may have been before a formatter ran. */
export function unformatted(markdown: string): string[] {
  const text = markdown.replace(/\r\n?/g, '\n');
  const [header = ''] = HEADER.exec(text) ?? [];
  const body = text
    .slice(header.length)
    .split(FENCED)
    .map((part, at) => (at % 2 === 0 ? plainProse(part) : part))
    .join('');
  const joined = header.replace(/^description:.*(?:\n +.*)+/m, (lines) => lines.replace(/\s+/g, ' '));
  const quoted = (quote: string): string =>
    joined.replace(/^(?!description:).*/gm, (line) => line.replace(/["']/g, quote));
  return [quoted('"') + body, quoted("'") + body];
}
