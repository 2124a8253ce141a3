import type { Citation } from '../../verdicts/verdict';

/** One line of a new page. */
export interface Fact {
  text: string;
  /** What shows all of it. Words that were copied have none. */
  evidence?: Citation[];
  /** Its words are someone's own, from a README or a description. */
  isCopied?: boolean;
  /** It leads to the full text, so it is the last of its slot to be left out. */
  isLink?: boolean;
}

/** The lines for each slot of the templates, the most important first. Any line can be left out. */
export type Facts = Record<string, Fact[]>;

/** The evidence for a line of several parts. There is none unless each part has some. */
export function evidenceForAll(parts: (Citation[] | undefined)[]): Citation[] | undefined {
  if (parts.includes(undefined)) return undefined;
  const all = parts.flatMap((part) => part ?? []);
  return [...new Map(all.map((citation) => [JSON.stringify(citation), citation])).values()];
}

/** A link is one more item of a list. After a paragraph it stands apart, and so is a statement of its own. */
export function textOf(lines: Fact[]): string {
  const leadOf = ({ isLink }: Fact, before: Fact | undefined): string =>
    !isLink || !before ? '' : before.text.startsWith('- ') ? '- ' : '\n';
  return lines.map((line, at) => leadOf(line, lines[at - 1]) + line.text).join('\n');
}
