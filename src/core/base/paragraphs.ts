/** The text in pieces that each end after a blank line. Most of them outlive an edit, so work on them can be kept. */
export function paragraphsOf(text: string): string[] {
  const paragraphs: string[] = [];
  let start = 0;
  for (const gap = /\n\r?\n(?=\S)/g; gap.test(text); start = gap.lastIndex)
    paragraphs.push(text.slice(start, gap.lastIndex));
  return [...paragraphs, text.slice(start)];
}
