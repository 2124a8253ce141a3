// The statements of a batch as the agent reads them: under their headings, each with what it cannot be read without.
import type { Block } from '../../markdown/document';
import { maskedName, maskedText, shortened } from '../../markdown/masking';
import { plainText } from '../../markdown/outline';
import type { Assessment } from '../../verdicts/assessment';
import type { Statement } from '../../verdicts/statements/statement';
import { headingsOf, introductionOf } from '../../verdicts/statements/statements';

const LONGEST_CONTEXT = 200;
const LONGEST_CHART = 2500;

const brief = (text: string, length = LONGEST_CONTEXT): string =>
  shortened(maskedName(text.replace(/<!--[^]*?-->/g, '')), length);

const indented = (text: string, depth: number): string => text.replace(/^/gm, '  '.repeat(depth));

const placeOf = ({ page, block }: Statement): string =>
  [maskedName(page.path), ...headingsOf(block).map(({ text }) => brief(plainText(text), 100))].join(' > ');

/** A line of boxes and arrows means nothing alone, and a sentence little without the start of its paragraph. */
function surroundingsOf({ block, form, range }: Statement, isFirstShown: boolean): string | undefined {
  if (form === 'chart' && block.language !== 'mermaid')
    return `In this chart:\n${shortened(maskedText(block.text), LONGEST_CHART)}`;
  const isLater = range.start > block.range.start && block.kind !== 'html' && block.kind !== 'row';
  return form === 'prose' && isLater && !isFirstShown ? brief(block.text) : undefined;
}

function wordsOf({ text, form, leads }: Statement): string {
  if (form === 'code') return `code:\n${indented(maskedText(text), 2)}`;
  const unsaid = [...new Set(leads)].filter((lead) => form === 'tree' || !text.includes(lead));
  const aside = form === 'tree' ? `under ${unsaid.join(' ')}` : `where ${unsaid.join(', ')}`;
  return brief(text, Infinity) + (unsaid.length > 0 ? `  (${brief(aside)})` : '');
}

function changesOf({ entry, sightings }: Assessment): string[] {
  return sightings.flatMap(({ citation, state, path = '' }) => {
    if (state !== 'broken') return [];
    const change =
      'absent' in citation
        ? `the code now has "${citation.absent}"`
        : `${path} ${citation.quote === undefined ? 'is gone' : 'has lost the cited line'}`;
    return [`was "${entry?.verdict}", but ${brief(change)}`];
  });
}

/** Builds the text as statements are added. Context that the lines above have given is not repeated. */
export class Excerpt {
  private place = '';
  private shown = new Set<Block>();
  private surrounded: Block | undefined;

  /** `twins` say the same elsewhere, and share its verdict. */
  linesFor(due: Assessment, twins: Statement[], files: string[], refusal?: string): string[] {
    const { statement } = due;
    const { block, id } = statement;
    const lines: string[] = [];
    if (this.place !== placeOf(statement)) {
      lines.push(...(this.place ? [''] : []), `# ${placeOf(statement)}`);
      [this.place, this.shown] = [placeOf(statement), new Set()];
    }
    const introduction = introductionOf(block);
    introduction.forEach((above, depth) => {
      if (!this.shown.has(above)) lines.push(indented(brief(above.text), depth));
    });
    const depth = introduction.length;
    const surroundings =
      this.surrounded === block ? undefined : surroundingsOf(statement, this.shown.has(block));
    if (surroundings) lines.push(indented(surroundings, depth));
    [this.shown, this.surrounded] = [new Set([...introduction, block]), block];

    const elsewhere = [...new Set(twins.map(placeOf))].filter((place) => place !== this.place);
    const notes = [
      ...new Set(changesOf(due)),
      ...elsewhere.slice(0, 2).map((place) => `also in ${place}`),
      ...(files.length > 0 ? [`look in ${files.map(maskedName).join(', ')}`] : []),
      ...(refusal ? [`the last verdict was refused: ${refusal}`] : []),
    ];
    lines.push(indented(`[${id}] ${wordsOf(statement)}`, depth));
    return notes.length > 0 ? [...lines, indented(`~ ${notes.join('; ')}`, depth + 2)] : lines;
  }
}
