// What the code itself shows of the stack: which dependencies it leans on, and what it uses without declaring it.
import { extensionOf, joinPath } from '../../../base/paths';
import { textIn } from '../../../base/textIn';
import type { Dependency } from '../../../project/manifests/manifest';
import { isOfProject, type Survey } from '../survey';
import { isSource } from './languages';

export interface SourceFile {
  /** From the bank's home. */
  path: string;
  text: string;
}

const MOST_FILES = 400;
const FILES_AT_ONCE = 16;
const LONGEST_TEXT = 100_000;
const OPENING = 6000;

/** In JavaScript and Dart; in a block of Go; in Ruby; in most other languages. */
const IMPORTS =
  /\b(?:from|import|require)\s?\(?['"]([^'"\n]{1,120})['"]|^\t(?:[\w.]+ )?"([^"\s]{1,120})"\r?$|^[ \t]{0,8}(?:import|from|use|using) (?:static )?([\w.:\\]{1,120})/gm;

export const isTest = (path: string): boolean =>
  /(?:^|[/._-])(?:tests?|specs?|testing|e2e)[/._-]|[a-z]Tests?[/.]/.test(path) ||
  /(?:^|\/)Tests?\//.test(path);

/** Those that a new page may quote. */
export async function readSources(survey: Survey, paths: string[]): Promise<SourceFile[]> {
  const open = new Set(await survey.quotable(paths.map((path) => joinPath(survey.home, path))));
  const wanted = paths.filter((path) => open.has(joinPath(survey.home, path)));
  const read: SourceFile[] = [];
  for (let start = 0; start < wanted.length; start += FILES_AT_ONCE) {
    const batch = wanted.slice(start, start + FILES_AT_ONCE).map(async (path) => ({
      path,
      text: (await textIn(survey.files, joinPath(survey.home, path)))?.slice(0, LONGEST_TEXT) ?? '',
    }));
    read.push(...(await Promise.all(batch)));
    await survey.pause?.();
  }
  return read;
}

/** The source files; in a large project, of an even spread of them. */
export async function sampleOfSources(survey: Survey): Promise<SourceFile[]> {
  const all = survey.paths.filter(
    (path) => (isSource(path) || ['vue', 'svelte'].includes(extensionOf(path))) && isOfProject(path),
  );
  const step = Math.ceil(all.length / MOST_FILES);
  return readSources(
    survey,
    all.filter((_path, at) => at % step === 0),
  );
}

const moduleKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^package:/, '')
    .replaceAll('-', '_')
    .replace(/[.:\\/]+/g, '/');

/** Counts the files of the product that import a dependency. It misses one that is imported under another name. */
export function importCounter(sources: SourceFile[]): (dependency: Dependency) => number {
  const counts = new Map<string, number>();
  for (const { text } of sources.filter(({ path }) => !isTest(path))) {
    const modules = [...text.slice(0, OPENING).matchAll(IMPORTS)].flatMap(([, quoted, listed, bare]) =>
      moduleKey(quoted ?? listed ?? bare ?? '')
        .split('/')
        .map((_part, at, parts) => parts.slice(0, at + 1).join('/')),
    );
    for (const key of new Set(modules)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return ({ ecosystem, name }) =>
    counts.get(moduleKey(ecosystem === 'maven' ? name.replace(/:.*/, '') : name)) ?? 0;
}
