import { kindredOf } from '../../language/searchWords';
import { stemOf } from '../../language/stems';
import { isUnspaced, termsOf } from './terms';

/** How much another word counts for the one that was asked for. */
const LIKENESS = { same: 1, form: 0.9, longer: 0.5, shorter: 0.35, kindred: 0.45 };

/** From here on it is that word, and not only one of like meaning. */
export const SAME_WORD = LIKENESS.longer;

const SHORTEST_ABBREVIATION = 4;

export interface Occurrences<Place> {
  word: string;
  likeness: number;
  places: Place[];
}

/** Which texts hold which words. A text is known by what the caller gives with it. */
export class Vocabulary<Place> {
  private readonly words = new Map<string, { stem: string; places: Place[] }>();

  /** Returns the number of its terms. */
  add(text: string, place: Place): number {
    const terms = termsOf(text);
    for (const term of terms) {
      const known = this.words.get(term);
      if (known) known.places.push(place);
      else this.words.set(term, { stem: stemOf(term), places: [place] });
    }
    return terms.length;
  }

  /** The words that may stand for a term. A place is listed once for each time that it holds the word. */
  matchesOf(term: string, shortestPrefix: number): Occurrences<Place>[] {
    if (isUnspaced(term)) return [{ word: term, likeness: 1, places: this.words.get(term)?.places ?? [] }];
    const wanted = stemOf(term);
    const kindred = kindredOf(wanted);
    const likenessOf = (word: string, stem: string): number => {
      if (word === term) return LIKENESS.same;
      if (stem === wanted) return LIKENESS.form;
      if (term.length >= shortestPrefix && word.startsWith(term)) return LIKENESS.longer;
      if (kindred.includes(stem)) return LIKENESS.kindred;
      const [short, long] = stem.length < wanted.length ? [stem, wanted] : [wanted, stem];
      return short.length >= SHORTEST_ABBREVIATION && long.startsWith(short) ? LIKENESS.shorter : 0;
    };
    const matches = [];
    for (const [word, { stem, places }] of this.words) {
      const likeness = likenessOf(word, stem);
      if (likeness > 0) matches.push({ word, likeness, places });
    }
    return matches;
  }
}
