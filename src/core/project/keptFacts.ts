// Facts that outlive one Project. Each is filed under a key that names all that it rests on, such as a commit or a
// file's stamp. So nothing is ever invalidated: after a change, the old key is simply not asked for.
import type { Document } from '../markdown/document';

export type Entries = Map<string, unknown>;

/** Holds tables from one process to the next. It may lose any of them. */
export interface Shelf {
  read(name: string): Entries | undefined;
  write(name: string, entries: Entries): void;
}

/** Each is worked out when it is first read. */
export interface Parsed {
  readonly text: string;
  readonly document: Document;
  readonly tokens: number;
}

/** The facts of one kind. A fact without a key is not kept, and an unknown answer must not be set. */
export class Table<T> {
  /** What was asked for or set. The rest is forgotten, so a table does not grow. */
  readonly entries = new Map<string, T>();
  hasNews = false;

  constructor(private readonly earlier = new Map<string, T>()) {}

  get(key: string | undefined): T | undefined {
    if (key === undefined) return undefined;
    const fact = this.entries.get(key) ?? this.earlier.get(key);
    if (fact !== undefined) this.entries.set(key, fact);
    return fact;
  }

  set(key: string | undefined, fact: T): T {
    if (key === undefined) return fact;
    this.entries.set(key, fact);
    this.hasNews = true;
    return fact;
  }
}

type Work<T, Result> = (table: Table<T>) => Promise<Result>;

export class KeptFacts {
  private earlier = new Map<string, Entries>();
  private readonly tables = new Map<string, Entries>();

  constructor(
    private readonly shelf?: Shelf,
    /** The latest version of each Markdown file, by its path. */
    readonly documents = new Map<string, Parsed>(),
  ) {}

  /** For the next Project. It starts from the tables that this one has used, and needs no shelf. */
  next(): KeptFacts {
    const next = new KeptFacts(undefined, this.documents);
    next.earlier = this.tables;
    return next;
  }

  /** For facts that quote a file, which may hold a secret or be encrypted in git. */
  inMemory<T, Result>(name: string, work: Work<T, Result>): Promise<Result> {
    return this.use(name, work);
  }

  /** For plain data that quotes no file. */
  onShelf<T, Result>(name: string, work: Work<T, Result>): Promise<Result> {
    return this.use(name, work, this.shelf);
  }

  private async use<T, Result>(name: string, work: Work<T, Result>, shelf?: Shelf): Promise<Result> {
    const table = new Table((this.earlier.get(name) ?? shelf?.read(name)) as Map<string, T> | undefined);
    const result = await work(table);
    this.tables.set(name, table.entries);
    if (table.hasNews) shelf?.write(name, table.entries);
    return result;
  }
}
