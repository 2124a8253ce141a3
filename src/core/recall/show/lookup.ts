// From what was typed to a page and a section. Only pages that were found already are compared, so no path is ever opened.
import { pageFilesOf, type Pages } from '../../agents/pages/pages';
import { bankFor, type PageFile } from '../../bank/bank';
import { message, UserError } from '../../base/message';
import { baseName, isInside, percentDecoded, readingsFrom, withoutExtension } from '../../base/paths';
import type { Document } from '../../markdown/document';
import { anchorsOf, lettersOf } from '../../markdown/links';
import { maskedName } from '../../markdown/masking';
import { passagesOf, type Passage } from '../context/passages';
import { folded } from '../query/terms';
import { addressOf } from './address';

const CHOICES = 5;

const keyOf = (text: string): string => lettersOf(folded(text));

/** What the first test that finds anything finds. */
function firstFound<T>(items: T[], tests: ((item: T) => boolean)[]): T[] {
  return tests.reduce<T[]>((found, test) => (found.length > 0 ? found : items.filter(test)), []);
}

/** By the pairs of letters that they share, which a slip of the finger leaves mostly intact. */
function nearestFirst<T>(items: T[], typed: string, nameOf: (item: T) => string): T[] {
  const pairsIn = (text: string): string[] =>
    [...keyOf(text)].map((it, at, all) => `${all[at - 1] ?? ''}${it}`);
  const wanted = new Set(pairsIn(typed));
  const likenessOf = (pairs: string[]): number =>
    pairs.filter((pair) => wanted.has(pair)).length / (pairs.length + wanted.size + 1);
  return items
    .map((item) => ({ item, likeness: likenessOf(pairsIn(nameOf(item))) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ item }) => item);
}

const listed = (names: string[]): string =>
  [...names.slice(0, CHOICES), ...(names.length > CHOICES ? ['…'] : [])].join(', ');

const severalError = (typed: string, names: string[]): UserError =>
  new UserError(message('"{0}" could mean any of these: {1}', maskedName(typed), listed(names)));

/** The pages that a path or a name may mean, by the closest reading that finds any. */
export function pagesMeantBy(typed: string, pages: Pages, cwd: string): PageFile[] {
  const path = typed.trim().replaceAll('\\', '/').normalize();
  const bank = bankFor(pages.banks, cwd);
  const places = [path, percentDecoded(path)].flatMap((spelling) =>
    readingsFrom([cwd, '', bank?.dir ?? ''], spelling),
  );
  const namesIn = (text: string): string[] =>
    text
      .replace(/\.(?:md[cx]?|txt)$/i, '')
      .split('/')
      .map(keyOf);
  const names = namesIn(path);
  const found = firstFound(pageFilesOf(pages), [
    ...places
      .flatMap((place) => [place, `${place}.md`])
      .map((place) => (file: PageFile) => file.path.normalize() === place),
    (file) => names.every(Boolean) && namesIn(file.path).slice(-names.length).join() === names.join(),
    // With a folder or an extension it names a file, and another file is no answer.
    (file) =>
      !/[./]/.test(path) &&
      keyOf(path) !== '' &&
      keyOf(withoutExtension(baseName(file.path))).includes(keyOf(path)),
  ]);
  return firstFound(found, [
    (file) => bank?.files.some((own) => own === file && own.core) ?? false,
    (file) => bank !== undefined && isInside(bank.dir, file.path),
    () => true,
  ]);
}

export function onePage(typed: string, pages: Pages, cwd: string): PageFile {
  const namesOf = (files: PageFile[]): string[] => files.map(({ path }) => maskedName(path));
  const found = pagesMeantBy(typed, pages, cwd);
  if (found.length > 1) throw severalError(typed, namesOf(found));
  if (found[0]) return found[0];
  const nameOf = (path: string): string => withoutExtension(baseName(path.replaceAll('\\', '/')));
  const near = nearestFirst(pageFilesOf(pages), nameOf(typed), ({ path }) => nameOf(path));
  throw new UserError(
    message(
      '"{0}" is neither a page of a memory bank nor an instruction file. The nearest: {1}',
      maskedName(typed),
      listed(namesOf(near)),
    ),
  );
}

type Place = Passage<PageFile>;

const titleOf = ({ headings }: Place): string => headings.at(-1)?.text ?? '';

export const passageAt = (file: PageFile, line: number): Place | undefined =>
  passagesOf(file).find((passage) => line < passage.line + passage.lines.length);

/** An anchor on a line of its own names the heading that follows it. */
function lineOfAnchor(document: Document, name: string): number | undefined {
  const anchor = anchorsOf(document).findLast((each) => each.name === name);
  const next = anchor?.isExplicit ? document.blocks.find(({ line }) => line > anchor.line) : undefined;
  const isInHeading = document.blocks.some(({ kind, line }) => kind === 'heading' && line === anchor?.line);
  return next?.kind === 'heading' && !isInHeading ? next.line : anchor?.line;
}

/** By slug, by its words, by `Outer > Inner`, or by a part of its words. The first of `files` wins at each step. */
export function oneSection(typed: string, files: [PageFile, ...PageFile[]]): Place {
  const [page] = files;
  const heading = percentDecoded(typed).replace(/^[#\s]+|\s+$/g, '');
  const all = files.flatMap((file) => passagesOf(file).filter(({ headings }) => headings.length > 0));
  const anchored = new Map(
    files.map((file) => [file, file.document && lineOfAnchor(file.document, heading)]),
  );
  const key = keyOf(heading);
  const steps = heading.split(/[>›#]/).map(keyOf);
  const tests: ((place: Place) => boolean)[] = [
    ({ file, line, lines }) => {
      const at = anchored.get(file) ?? 0;
      return line <= at && at < line + lines.length;
    },
    (place) => titleOf(place).toLowerCase() === heading.toLowerCase(),
    (place) => key !== '' && keyOf(titleOf(place)) === key,
    (place) =>
      steps.length > 1 &&
      keyOf(titleOf(place)) === steps.at(-1) &&
      steps.every((step) => place.headings.some(({ text }) => keyOf(text).includes(step))),
    (place) => key !== '' && keyOf(titleOf(place)).includes(key),
  ];
  const found = firstFound(firstFound(all, tests), [({ file }) => file === page, () => true]);
  const addressesOf = (places: Place[]): string[] => places.map(({ file, line }) => addressOf(file, line));
  if (found.length > 1) throw severalError(heading, addressesOf(found));
  if (found[0]) return found[0];
  const near = addressesOf(nearestFirst(all, heading, titleOf));
  throw new UserError(
    message(
      '{0} has no heading "{1}". The nearest: {2}',
      maskedName(page.path),
      maskedName(heading),
      listed(near.length > 0 ? near : [maskedName(page.path)]),
    ),
  );
}
