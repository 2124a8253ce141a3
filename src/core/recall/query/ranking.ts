// The one ranking of search and task context: BM25 over a row, the piece that holds it and its whole section.
import type { Bank, BankFile } from '../../bank/bank';
import { relativePath, withoutExtension } from '../../base/paths';
import { maskedName } from '../../markdown/masking';
import { isArchived, passagesOf, type Passage } from '../context/passages';
import { piecesOf, type Piece, type Row } from './pieces';
import { lineWeightsOf, weightsOf, type Checked } from './standing';
import type { Query, Term } from './terms';
import { SAME_WORD, Vocabulary } from './vocabulary';

export interface Section {
  passage: Passage;
  pieces: Piece[];
  archived: boolean;
  weight: number;
}

export interface Holding {
  /** From 0 for a term that is everywhere to 1 for one that is here alone. */
  rarity: number;
  isInHeading: boolean;
}

export interface Match {
  section: Section;
  piece: Piece;
  score: number;
  /** The row of the piece that matches best, if any does. */
  row?: Row;
  /** The terms that the piece and its headings hold. */
  held: Map<string, Holding>;
}

export interface Ranking {
  /** The best first. */
  matches: Match[];
  /** The terms that each section holds anywhere. */
  termsIn: Map<Section, Set<string>>;
  /** The sections that match by their page's tags. */
  tagged: Set<Section>;
  /** The words of the bank that stood for the terms. */
  words: string[];
}

/** What one occurrence counts. A `setting` (the page's name, the headings above) completes a match but makes none. */
const FIELDS = { tags: 6, heading: 2.5, setting: 0.7, frame: 0.5, body: 1 };
const LEVELS = { row: 0.3, piece: 0.4, section: 0.3 };
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/** While words are typed, the last is a fragment. In a sentence a short word is whole. */
const SHORTEST_PREFIX = { words: 2, sentence: 4 };

type Place =
  | { field: 'tags' | 'heading' | 'setting'; section: Section }
  | { field: 'frame'; section: Section; piece: Piece }
  | { field: 'body'; section: Section; piece: Piece; row: Row };

type Unit = Section | Piece | Row;

const saturated = (count: number): number => (count * (SATURATION + 1)) / (count + SATURATION);

const piecesAt = (places: Place[]): Piece[] =>
  [...new Set(places.map((place) => ('piece' in place ? place.piece : place.section)))].flatMap((unit) =>
    'pieces' in unit ? unit.pieces : unit,
  );

function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

export class Ranker {
  private readonly vocabulary = new Vocabulary<Place>();
  private readonly sections: Section[] = [];
  private readonly lengths = new Map<Unit, number>();
  private readonly usualLength: { piece: number; section: number };
  private readonly pieceCount: number;

  constructor(banks: Bank[]) {
    for (const bank of banks) for (const file of bank.files) this.add(bank, file);
    const total = this.sections.reduce((sum, section) => sum + (this.lengths.get(section) ?? 0), 1);
    this.pieceCount = this.sections.reduce((sum, { pieces }) => sum + pieces.length, 0);
    this.usualLength = { piece: total / this.pieceCount, section: total / this.sections.length };
  }

  /** With the check's results, what is verified rises and what is wrong sinks. */
  rank(query: Query, checked?: Checked): Ranking {
    const scores = new Map<Unit, number>();
    const held = new Map<Piece, Map<string, Holding>>();
    const ranking: Ranking = { matches: [], termsIn: new Map(), tagged: new Set(), words: [] };
    const matched = new Set<Section | Piece>();
    for (const term of query.terms) {
      const found = this.vocabulary.matchesOf(
        term.text,
        SHORTEST_PREFIX[query.isSentence ? 'sentence' : 'words'],
      );
      for (const { word, likeness, places } of found) {
        ranking.words.push(word);
        for (const place of places) {
          const { section, field } = place;
          if (field === 'tags') ranking.tagged.add(section);
          if (field === 'body') matched.add(place.piece);
          else if (field === 'tags' || field === 'heading') matched.add(section);
          if (likeness >= SAME_WORD)
            ranking.termsIn.set(section, (ranking.termsIn.get(section) ?? new Set<string>()).add(term.text));
        }
      }
      this.score(term, found, scores, held);
    }
    const weightAt = lineWeightsOf(checked);
    const scoreOf = (unit?: Unit): number => (unit && scores.get(unit)) ?? 0;
    for (const section of this.sections)
      for (const piece of section.pieces.filter((it) => matched.has(section) || matched.has(it))) {
        const rows = piece.rows.filter(scoreOf).sort((a, b) => scoreOf(b) - scoreOf(a));
        const [row] = rows;
        const fit =
          LEVELS.row * scoreOf(row) + LEVELS.piece * scoreOf(piece) + LEVELS.section * scoreOf(section);
        // The rows that match decide, each by its part in the match. Under a heading that matches, all do.
        const deciding = row ? rows : piece.rows.filter(({ text }) => text.trim() !== '');
        const shareOf = (each: Row): number => scoreOf(each) || 1;
        const standing =
          deciding.reduce((sum, it) => sum + shareOf(it) * weightAt(section.passage.file.path, it.line), 0) /
            deciding.reduce((sum, it) => sum + shareOf(it), 0) || 1;
        const score = fit * standing * section.weight;
        ranking.matches.push({
          section,
          piece,
          row,
          score,
          held: held.get(piece) ?? new Map<string, Holding>(),
        });
      }
    ranking.matches.sort((a, b) => b.score - a.score);
    return ranking;
  }

  /** Adds what one term gives to each row, piece and section. */
  private score(
    term: Term,
    found: { likeness: number; places: Place[] }[],
    scores: Map<Unit, number>,
    held: Map<Piece, Map<string, Holding>>,
  ): void {
    const [inRows, inPieces] = [new Map<Row, number>(), new Map<Piece, number>()];
    const [inBodies, inHeadings] = [new Map<Section, number>(), new Map<Section, number>()];
    const holders = new Set(found.flatMap((it) => (it.likeness >= SAME_WORD ? piecesAt(it.places) : [])));
    const rarity = this.rarityOf(holders.size);
    const sections = new Set<Section>();
    for (const { likeness: nominal, places } of found) {
      // A common word of like meaning says less than the rare one that was asked for.
      const likeness = nominal * Math.min(1, this.rarityOf(new Set(piecesAt(places)).size) / rarity);
      for (const place of places) {
        const count = likeness * FIELDS[place.field];
        sections.add(place.section);
        if ('piece' in place) addTo(inPieces, place.piece, count);
        else addTo(inHeadings, place.section, count);
        if (place.field !== 'body') continue;
        addTo(inBodies, place.section, count);
        inRows.set(place.row, Math.max(likeness, inRows.get(place.row) ?? 0));
      }
    }
    const worth = term.weight * rarity;
    const damped = (unit: Unit, count = 0, usual: number): number =>
      count / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * (this.lengths.get(unit) ?? 0)) / usual);
    for (const [row, likeness] of inRows) addTo(scores, row, worth * likeness);
    for (const section of sections) {
      const above = inHeadings.get(section) ?? 0;
      const isInHeading = above >= FIELDS.heading * SAME_WORD;
      const inBody = damped(section, inBodies.get(section), this.usualLength.section);
      addTo(scores, section, worth * saturated(above + inBody));
      for (const piece of section.pieces) {
        addTo(
          scores,
          piece,
          worth * saturated(above + damped(piece, inPieces.get(piece), this.usualLength.piece)),
        );
        if (!holders.has(piece)) continue;
        const holding = { rarity: rarity / this.rarityOf(1), isInHeading };
        held.set(piece, (held.get(piece) ?? new Map<string, Holding>()).set(term.text, holding));
      }
    }
  }

  private rarityOf(holders: number): number {
    return Math.log(1 + (this.pieceCount - holders + 0.5) / (holders + 0.5));
  }

  private add(bank: Bank, file: BankFile): void {
    const tags = maskedName(file.document?.tags.join(' ') ?? '');
    const name = withoutExtension(relativePath(bank.dir, file.path));
    const passages = passagesOf(file);
    const weights = weightsOf(bank, file, passages);
    const archived = isArchived(bank, file);
    passages.forEach((passage, at) => {
      const section = { passage, pieces: piecesOf(passage), archived, weight: weights[at] ?? 1 };
      const headings = passage.headings.map(({ text }) => text);
      this.sections.push(section);
      // Tags belong to the page, which is one hit and not one for each section.
      if (at === 0) this.vocabulary.add(tags, { field: 'tags', section });
      this.vocabulary.add(headings.at(-1) ?? '', { field: 'heading', section });
      this.vocabulary.add([name, tags, ...headings.slice(0, -1)].join('\n'), { field: 'setting', section });
      for (const piece of section.pieces) {
        for (const { text } of piece.frame) this.vocabulary.add(text, { field: 'frame', section, piece });
        for (const row of piece.rows) {
          const length = this.vocabulary.add(row.text, { field: 'body', section, piece, row });
          for (const unit of [piece, section]) addTo<Unit>(this.lengths, unit, length);
        }
      }
    });
  }
}
