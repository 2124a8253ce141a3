// Holds an agent's citation against the project, and gives the form in which it is found again.
import { baseName, extensionOf, readingsFrom, withoutExtension } from '../../base/paths';
import { overlaps } from '../../base/range';
import { holdsSecret } from '../../base/secrets/mask';
import { findSecrets } from '../../base/secrets/secrets';
import { PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import { isTrivial, isWholeLine, placeOfNewQuote, placeOfQuote } from '../evidence/quotes';
import type { Statement } from '../statements/statement';
import { LIMITS, type Citation } from '../verdict';
import { Objection } from './objection';

export interface Citing {
  project: Project;
  isAdmissible: (path: string) => boolean;
  /** The project path of an absolute one. */
  pathOf: (absolute: string) => string;
  statement: Statement;
}

/** As an agent's tools print a line. */
const LINE_NUMBER = /^\s*\d+\s*[:|→\t]/gm;

async function pathCited(
  given: string,
  { project, isAdmissible, pathOf, statement }: Citing,
): Promise<string> {
  const spelt = given.trim().replace(/(?::\d+){1,2}(?:-\d+)?$|#L\d+.*$/, '');
  const isAbsolute = /^(?:[\\/]|[a-z]:[\\/])/i.test(spelt);
  const relative = (isAbsolute ? pathOf(spelt) : spelt).replaceAll('\\', '/').normalize();
  const readings = /^(?:\/|~|[a-z]:\/)|\0/i.test(relative)
    ? []
    : readingsFrom(['', statement.page.home], relative);
  if (readings.length === 0) throw new Objection('outside', { path: given });
  const { files } = project.workspace;
  const tree = await project.tree();
  for (const path of readings) {
    const real = files.realPath?.(path) ?? path;
    if (!isAdmissible(path) || !isAdmissible(real)) throw new Objection('noEvidence', { path: given });
    const isListed = tree.has(real) || tree.isIgnored(real) || tree.isOutOfSight(real);
    if (isListed && (await files.kindOf(real))) return real;
    if (tree.hasFile(path)) throw new Objection('outside', { path: given });
  }
  const namesakes = tree.named(baseName(relative)).filter(isAdmissible);
  const namesake =
    namesakes.find((path) => `/${relative}`.toLowerCase().endsWith(`/${path.toLowerCase()}`)) ?? namesakes[0];
  throw new Objection(namesake ? 'elsewhere' : 'noFile', { path: given, namesake: namesake ?? '' });
}

/** Documentation goes stale as a bank does, so it shows only what is said of that very file. */
const isHearsay = (path: string, { text, leads }: Statement): boolean =>
  PROSE_EXTENSIONS.has(extensionOf(path)) &&
  ![text, ...leads]
    .join()
    .toLowerCase()
    .includes(withoutExtension(baseName(path)).toLowerCase());

async function quoteCited(path: string, given: string, { project, statement }: Citing): Promise<string> {
  if (holdsSecret(given.slice(0, 20_000))) throw new Objection('secretQuote', { path });
  const values = { path, quote: given };
  if (given.trim().replace(/\s+/g, ' ').length > LIMITS.quote) throw new Objection('longQuote', { path });
  if (isHearsay(path, statement)) throw new Objection('hearsay', { path });
  const content = await project.once(`text of ${path}`, () => project.workspace.files.read(path));
  if (content.kind !== 'text') throw new Objection('unreadable', { path });
  const { text } = content;
  if (isTrivial(given, true)) throw new Objection('trivial', values);
  const found =
    placeOfNewQuote(text, given) ??
    placeOfNewQuote(text, given.replace(LINE_NUMBER, '').replace(/^\s*`([^]+)`\s*$/, '$1'));
  if (!found) throw new Objection('noQuote', values);
  const { place, quoted } = found;
  // A value is known for a secret by what stands around it.
  const secrets = await project.once(`secrets of ${path}`, () => Promise.resolve(findSecrets(text)));
  if (secrets.some(({ range }) => overlaps(range, place))) throw new Objection('secretQuote', { path });
  if (isTrivial(text.slice(quoted.start, quoted.end), isWholeLine(text, quoted)))
    throw new Objection('trivial', values);
  const quote = text.slice(place.start, place.end).trim().replace(/\s+/g, ' ');
  if (quote.length > LIMITS.quote) throw new Objection('longQuote', { path });
  if (holdsSecret(quote)) throw new Objection('secretQuote', { path });
  if (!placeOfQuote(text, quote)) throw new Objection('commentedOut', values);
  return quote;
}

export async function checkedCitation(citation: Citation, citing: Citing): Promise<Citation> {
  if ('absent' in citation) return citation;
  const path = await pathCited(citation.path, citing);
  return citation.quote === undefined
    ? { path }
    : { path, quote: await quoteCited(path, citation.quote, citing) };
}
