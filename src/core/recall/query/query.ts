import MiniSearch, { type Query, type SearchResult } from 'minisearch';
import type { Bank, BankFile } from '../../bank/bank';
import { relativePath, withoutExtension } from '../../base/paths';
import { maskedName } from '../../markdown/masking';
import { headingPathOf, isArchived, passagesOf, type Passage } from '../context/passages';
import { matchingLineOf } from './matchingLine';
import { mayBePrefix, queryForAllWords, queryForAnyWord, termsOf } from './terms';

export interface Hit {
  file: string;
  /** Where the match is, from 1. */
  line: number;
  /** Outermost first. */
  headings: string[];
  /** The matching line, masked and cut to a readable length. For a heading, the line under it. */
  text: string;
  archived: boolean;
  /** No section holds all the words, and this one holds some. */
  partial: boolean;
}

/** `setting` is the page's name and tags and the headings above. It completes a match but makes none. */
const BOOSTS = { tags: 8, heading: 4, body: 1, setting: 0.4 };

/** Plans and reports tell how things were. */
const RECORD_WEIGHT = 0.6;

interface Entry extends Record<keyof typeof BOOSTS, string> {
  id: number;
  passage: Passage;
  archived: boolean;
}

const isIn = ({ match }: SearchResult, field: string): boolean =>
  Object.values(match).some((fields) => fields.includes(field));

/** Keep one while the user types: a search reads no file, and `update` reads only the pages that changed. */
export class SectionIndex {
  private readonly engine = new MiniSearch<Entry>({
    fields: Object.keys(BOOSTS),
    tokenize: termsOf,
    processTerm: (term) => term,
    searchOptions: {
      tokenize: (term) => [term],
      prefix: mayBePrefix,
      boost: BOOSTS,
      boostDocument: (id: number) =>
        this.entries.get(id)?.passage.file.role === 'record' ? RECORD_WEIGHT : 1,
    },
  });
  private readonly entries = new Map<number, Entry>();
  private readonly pages = new Map<string, { text?: string; entries: Entry[] }>();
  private nextId = 0;

  constructor(banks: Bank[]) {
    this.update(banks);
  }

  update(banks: Bank[]): void {
    const texts = new Map(
      banks.flatMap(({ files }) => files).map((file) => [file.path, file.document?.text]),
    );
    for (const [path, { text, entries }] of this.pages) {
      if (texts.has(path) && texts.get(path) === text) continue;
      this.engine.removeAll(entries);
      for (const { id } of entries) this.entries.delete(id);
      this.pages.delete(path);
    }
    for (const bank of banks)
      for (const file of bank.files) if (!this.pages.has(file.path)) this.add(bank, file);
  }

  /** The best first, and the archive after all else. */
  search(text: string, limit = Infinity): Hit[] {
    const whole = this.resultsOf(queryForAllWords(text));
    const partial = whole.length === 0;
    return (partial ? this.resultsOf(queryForAnyWord(text)) : whole)
      .slice(0, limit)
      .map(({ entry: { passage, archived }, result }) => ({
        file: passage.file.path,
        headings: headingPathOf(passage),
        ...matchingLineOf(passage, result.queryTerms, isIn(result, 'tags')),
        archived,
        partial,
      }));
  }

  private resultsOf(query: Query): { entry: Entry; result: SearchResult }[] {
    return this.engine
      .search(query)
      .filter((result) => ['tags', 'heading', 'body'].some((field) => isIn(result, field)))
      .flatMap((result) => {
        const entry = this.entries.get(result.id as number);
        return entry ? [{ entry, result }] : [];
      })
      .sort(
        (a, b) =>
          Number(a.entry.archived) - Number(b.entry.archived) ||
          b.result.score - a.result.score ||
          a.entry.id - b.entry.id,
      );
  }

  private add(bank: Bank, file: BankFile): void {
    const tags = maskedName(file.document?.tags.join(' ') ?? '');
    const name = withoutExtension(relativePath(bank.dir, file.path));
    const archived = isArchived(bank, file);
    const entries = passagesOf(file).map((passage, at): Entry => {
      const headings = passage.headings.map(({ text }) => text);
      return {
        id: this.nextId++,
        passage,
        archived,
        // Tags belong to the page, which is one hit and not one for each section.
        tags: at === 0 ? tags : '',
        heading: headings.at(-1) ?? '',
        body: passage.lines.slice(passage.headingLines).join('\n'),
        setting: [name, tags, ...headings.slice(0, -1)].join('\n'),
      };
    });
    for (const entry of entries) this.entries.set(entry.id, entry);
    this.engine.addAll(entries);
    this.pages.set(file.path, { text: file.document?.text, entries });
  }
}
