// What a statement names, by the look of its words. It guides a search, and proves nothing.
import { baseName, joinPath } from '../../base/paths';
import { remembering } from '../../base/remembering';
import { isCode } from '../../project/fileKinds';
import type { PathIndex } from '../../project/pathIndex';
import type { Statement } from './statement';

/** A name that fits more files than this tells nothing. */
export const MOST_NAMESAKES = 3;

const TOKEN = /[\w@][\w@./-]*\w/g;
const PATH = /\/|\w\.[a-z]\w*$/i;
/** `getUser`, `UserStore`, `user_id` or `DB_HOST`. */
const IDENTIFIER = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
/** A shorter one, or a year, is in every file. */
const NUMBER = /(?<![\w.])(?!20[1-3]\d\b)\d{4,6}\b/g;
const SHORTEST_NAME = 4;

export interface Names {
  paths: string[];
  symbols: string[];
  /** Such as a port. */
  numbers: string[];
}

const namesIn = remembering((text): Names => {
  const shown = text.replace(/\w+:\/\/\S+/g, '');
  const spanned = new Set([...shown.matchAll(/`(\w+)(?:\(\))?`/g)].map(([, word]) => word));
  const paths = (shown.match(TOKEN) ?? []).filter((token) => PATH.test(token));
  const symbols = (shown.match(/[A-Za-z_]\w*/g) ?? []).filter(
    (word) => word.length >= SHORTEST_NAME && (IDENTIFIER.test(word) || spanned.has(word)),
  );
  return { paths: [...new Set(paths)], symbols: [...new Set(symbols)], numbers: text.match(NUMBER) ?? [] };
});

export const namesOf = ({ text }: Statement): Names => namesIn(text);

/** The files of code that it names by their path, their name, or the symbol that they are named after. */
export function filesNamedBy(statement: Statement, index: PathIndex): string[] {
  const { paths, symbols } = namesOf(statement);
  const folder = statement.form === 'tree' ? baseName((statement.leads.at(-1) ?? '').replace(/\/$/, '')) : '';
  const byPath = paths.map((path) => {
    const within = index.endingIn(joinPath(folder, path));
    return within.length > 0 ? within : index.endingIn(path);
  });
  const candidates = [...byPath, ...symbols.map((symbol) => index.withStem(symbol))]
    .map((named) => named.filter((path) => index.hasFile(path) && isCode(path)))
    .filter((named) => named.length <= MOST_NAMESAKES);
  return [...new Set(candidates.flat())];
}
