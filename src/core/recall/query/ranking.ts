// The one ranking of search and task context: BM25 over a row, the piece that holds it and its whole section.
import type { Catalogue, Place, Section } from './catalogue';
import type { Piece, Row } from './pieces';
import { lineWeightsOf, type Checked } from './standing';
import type { Query, Term } from './terms';
import { SAME_WORD, type Occurrences } from './vocabulary';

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
  /** The typed terms that the piece and its headings hold. */
  held: Map<string, Holding>;
}

/** What one occurrence counts. */
const FIELDS = { tags: 8, heading: 3, setting: 1, frame: 0.5, body: 1 };
const LEVELS = { row: 0.2, piece: 0.4, section: 0.5, neighbour: 0.2 };
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/** While words are typed, the last is a fragment. In a sentence a short word is whole. */
const SHORTEST_PREFIX = { words: 2, sentence: 4 };

type Unit = Section | Piece | Row;

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

function piecesAt(places: Place[]): Set<Piece> {
  const units = new Set(places.map((place) => ('piece' in place ? place.piece : place.section)));
  return new Set([...units].flatMap((unit) => ('pieces' in unit ? unit.pieces : unit)));
}

export class Ranking {
  /** The best first. */
  readonly matches: Match[];
  /** The sections that match by their page's tags. */
  readonly tagged = new Set<Section>();
  /** The words of the bank that stood for the terms. */
  readonly words: string[] = [];
  private readonly scores = new Map<Unit, number>();
  private readonly held = new Map<Piece, Map<string, Holding>>();
  /** A setting or a frame completes a match, but makes none. */
  private readonly matched = new Set<Section | Piece>();

  /** With the check's results, what is verified rises and what is wrong sinks. */
  constructor(
    private readonly catalogue: Catalogue,
    query: Query,
    checked?: Checked,
  ) {
    for (const term of query.terms) this.score(term, this.occurrencesOf(term, query));
    const weightAt = lineWeightsOf(checked);
    this.matches = catalogue.sections
      .flatMap((section) =>
        section.pieces
          .filter((piece) => this.matched.has(section) || this.matched.has(piece))
          .map((piece) => this.matchOf(section, piece, (line) => weightAt(section.passage.file.path, line))),
      )
      .sort((a, b) => b.score - a.score);
  }

  holds({ pieces }: Section, term: string): boolean {
    return pieces.some((piece) => this.held.get(piece)?.has(term));
  }

  private occurrencesOf({ text, isHint }: Term, { isSentence }: Query): Occurrences<Place>[] {
    const found = this.catalogue.vocabulary.matchesOf(
      text,
      SHORTEST_PREFIX[isSentence ? 'sentence' : 'words'],
    );
    if (!isHint) return found;
    const isAbove = ({ field }: Place): boolean => field === 'heading' || field === 'setting';
    return found.flatMap((it) =>
      it.likeness > SAME_WORD ? [{ ...it, places: it.places.filter(isAbove) }] : [],
    );
  }

  /** Adds what one term gives to each row, piece and section. */
  private score(term: Term, found: Occurrences<Place>[]): void {
    const { catalogue } = this;
    const holders = piecesAt(found.flatMap(({ likeness, places }) => (likeness >= SAME_WORD ? places : [])));
    const rarity = catalogue.rarityOf(holders.size);
    const [inRows, inText] = [new Map<Row, number>(), new Map<Section | Piece, number>()];
    const inHeadings = new Map<Section, number>();
    for (const { word, likeness: nominal, places } of found) {
      this.words.push(word);
      // A common word of like meaning says less than the rare one that was asked for.
      const likeness = nominal * Math.min(1, catalogue.rarityOf(piecesAt(places).size) / rarity);
      for (const place of places) {
        const count = likeness * FIELDS[place.field];
        addTo(inHeadings, place.section, 'piece' in place ? 0 : count);
        if ('piece' in place) addTo(inText, place.piece, count);
        if (place.field === 'tags') this.tagged.add(place.section);
        if (place.field === 'tags' || place.field === 'heading') this.matched.add(place.section);
        if (place.field !== 'body') continue;
        this.matched.add(place.piece);
        addTo(inText, place.section, count);
        inRows.set(place.row, Math.max(likeness, inRows.get(place.row) ?? 0));
      }
    }

    const worth = term.weight * rarity;
    for (const [row, likeness] of inRows) addTo(this.scores, row, worth * likeness);
    for (const [section, above] of inHeadings) {
      for (const unit of [section, ...section.pieces]) {
        const damping = 1 - LENGTH_EFFECT + LENGTH_EFFECT * catalogue.relativeLengthOf(unit);
        const count = above + (inText.get(unit) ?? 0) / damping;
        addTo(this.scores, unit, (worth * count * (SATURATION + 1)) / (count + SATURATION));
      }
      const holding = {
        rarity: rarity / catalogue.rarityOf(1),
        isInHeading: above >= FIELDS.heading * SAME_WORD,
      };
      for (const piece of section.pieces.filter((it) => !term.isHint && holders.has(it)))
        this.held.set(piece, (this.held.get(piece) ?? new Map<string, Holding>()).set(term.text, holding));
    }
  }

  private matchOf(section: Section, piece: Piece, weightAt: (line: number) => number): Match {
    const scoreOf = (unit?: Unit): number => (unit && this.scores.get(unit)) ?? 0;
    const rows = piece.rows.filter(scoreOf).sort((a, b) => scoreOf(b) - scoreOf(a));
    const [row] = rows;
    const fit =
      LEVELS.row * scoreOf(row) +
      LEVELS.piece * scoreOf(piece) +
      LEVELS.section * scoreOf(section) +
      LEVELS.neighbour * Math.max(0, ...section.neighbours.map((it) => scoreOf(it) - scoreOf(section)));
    // The rows that match decide how it stands, each by its part in the match. Under a heading that matches, all do.
    const deciding = row ? rows : piece.rows.filter(({ text }) => text.trim() !== '');
    const shareOf = (each: Row): number => scoreOf(each) || 1;
    const standing =
      sum(deciding.map((it) => shareOf(it) * weightAt(it.line))) / sum(deciding.map(shareOf)) || 1;
    const held = this.held.get(piece) ?? new Map<string, Holding>();
    return { section, piece, row, held, score: fit * standing * section.weight };
  }
}
