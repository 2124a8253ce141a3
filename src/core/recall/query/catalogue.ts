import type { Bank, BankFile } from '../../bank/bank';
import { relativePath, withoutExtension } from '../../base/paths';
import { maskedName } from '../../markdown/masking';
import { signpostsOf } from '../../markdown/signposts';
import { isArchived, passagesOf, type Passage } from '../context/passages';
import { piecesOf, type Piece, type Row } from './pieces';
import { weightsOf } from './standing';
import { Vocabulary } from './vocabulary';

export interface Section {
  passage: Passage;
  pieces: Piece[];
  /** The sections before and after it, which often go on with its subject without naming it. */
  neighbours: Section[];
  archived: boolean;
  /** How current it is. */
  weight: number;
}

/** Where a word stands. A `setting` is the page's name and tags, and the headings above. */
export type Place =
  | { field: 'tags' | 'heading' | 'setting'; section: Section }
  | { field: 'frame'; section: Section; piece: Piece }
  | { field: 'body'; section: Section; piece: Piece; row: Row };

/** The sections of some banks, and where each word stands in them. */
export class Catalogue {
  readonly vocabulary = new Vocabulary<Place>();
  readonly sections: Section[] = [];
  private readonly lengths = new Map<Section | Piece, number>();
  private totalLength = 1;
  private pieceCount = 0;

  constructor(banks: Bank[]) {
    for (const bank of banks) for (const file of bank.files) this.add(bank, file);
  }

  /** 1 for one of average length. */
  relativeLengthOf(unit: Section | Piece): number {
    const count = 'pieces' in unit ? this.sections.length : this.pieceCount;
    return ((this.lengths.get(unit) ?? 0) * count) / this.totalLength;
  }

  /** The inverse document frequency of a word that so many pieces hold. */
  rarityOf(holders: number): number {
    return Math.log(1 + (this.pieceCount - holders + 0.5) / (holders + 0.5));
  }

  private add(bank: Bank, file: BankFile): void {
    const tags = maskedName(file.document?.tags.join(' ') ?? '');
    const name = withoutExtension(relativePath(bank.dir, file.topicOf ?? file.path));
    // The index of topics and a topic's title only repeat words of the sections, and would rank in their place.
    const signposts = new Set([...(file.document ? signpostsOf(file.document) : [])].map(({ line }) => line));
    const passages = passagesOf(file);
    const weights = weightsOf(bank, file, passages);
    const archived = isArchived(bank, file);
    const sections = passages.map((passage, at): Section => ({
      passage,
      pieces: piecesOf(passage),
      neighbours: [],
      archived,
      weight: weights[at] ?? 1,
    }));
    sections.forEach((section, at) => {
      const headings = section.passage.headings.map(({ text, line }) => (signposts.has(line) ? '' : text));
      section.neighbours = [sections[at - 1] ?? [], sections[at + 1] ?? []].flat();
      this.sections.push(section);
      // Tags belong to the page, which is one hit and not one for each section.
      if (at === 0) this.vocabulary.add(tags, { field: 'tags', section });
      this.vocabulary.add(headings.at(-1) ?? '', { field: 'heading', section });
      this.vocabulary.add([name, tags, ...headings.slice(0, -1)].join('\n'), { field: 'setting', section });
      for (const piece of section.pieces) this.addPiece(section, piece, signposts);
    });
  }

  private addPiece(section: Section, piece: Piece, signposts: Set<number>): void {
    for (const { text } of piece.frame) this.vocabulary.add(text, { field: 'frame', section, piece });
    let length = 0;
    for (const row of piece.rows.filter(({ line }) => !signposts.has(line)))
      length += this.vocabulary.add(row.text, { field: 'body', section, piece, row });
    this.lengths.set(piece, length).set(section, (this.lengths.get(section) ?? 0) + length);
    this.totalLength += length;
    this.pieceCount += 1;
  }
}
