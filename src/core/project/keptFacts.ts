// Facts that outlive one Project. Each is filed under a key that names all that it rests on, such as a commit or a
// file's stamp. So nothing is ever invalidated: after a change, the old key is simply not asked for.

type Table = Map<string, unknown>;

/** Holds tables from one process to the next. It may lose any of them. */
export interface Shelf {
  read(name: string): Table | undefined;
  write(name: string, table: Table): void;
}

interface Request<Item, Fact> {
  table: string;
  /** Not for facts that quote a file, which may hold a secret or be encrypted in git. */
  mayShelve?: boolean;
  items: Item[];
  /** A fact without a key is not kept. */
  keyOf: (item: Item, at: number) => string | undefined;
  /**
   * Answers in the order of the items. Undefined means unknown, and is never kept.
   * After a call of `doubt`, the answers serve this check only.
   */
  gather: (fresh: Item[], doubt: () => void) => Promise<(Fact | undefined)[]>;
}

export class KeptFacts {
  private earlier = new Map<string, Table>();
  private readonly tables = new Map<string, Table>();
  private readings = new Map<string, Table>();

  constructor(private readonly shelf?: Shelf) {}

  /** For the next Project. It starts from what this one has used, so the rest is forgotten, and needs no shelf. */
  next(): KeptFacts {
    const next = new KeptFacts();
    next.earlier = this.tables;
    next.readings = this.readings;
    return next;
  }

  /** What was last read from each file, by its path. The reader compares the text. */
  lastRead<Reading extends { text: string }>(kind: string): Map<string, Reading> {
    if (!this.readings.has(kind)) this.readings.set(kind, new Map());
    return this.readings.get(kind) as Map<string, Reading>;
  }

  /** The fact of each item, as far as it is known. Only those whose key is new are gathered. */
  async each<Item, Fact>({
    table: name,
    mayShelve,
    items,
    keyOf,
    gather,
  }: Request<Item, Fact>): Promise<Map<Item, Fact>> {
    const shelf = mayShelve ? this.shelf : undefined;
    const earlier = (this.earlier.get(name) ?? shelf?.read(name)) as Map<unknown, Fact> | undefined;
    const keys = items.map(keyOf);
    const fresh = items.filter((_, at) => !earlier?.has(keys[at]));
    let isDoubted = false;
    const gathered = (fresh.length > 0 ? await gather(fresh, () => (isDoubted = true)) : []).values();
    const [facts, table] = [new Map<Item, Fact>(), new Map<string, Fact>()];
    for (const [at, item] of items.entries()) {
      const key = keys[at];
      const fact = earlier?.has(key) ? earlier.get(key) : gathered.next().value;
      if (fact === undefined) continue;
      facts.set(item, fact);
      if (key !== undefined && (!isDoubted || earlier?.has(key))) table.set(key, fact);
    }
    this.tables.set(name, table);
    if (fresh.length > 0) shelf?.write(name, table);
    return facts;
  }
}
