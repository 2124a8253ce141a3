import { folderOf } from '../../base/paths';
import { code, isPlainName } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import { isSource } from './stack/languages';
import { byFrequency, depthOf, type Survey } from './survey';

const MAX_FOLDERS = 8;
const MAX_CHILDREN = 5;

const TEST_FOLDER = /^(?:.*?\/)??(?:tests?|spec|__tests__|e2e)(?=\/)/;
const CI_PLACES = [
  '.github/workflows/',
  '.gitlab-ci.yml',
  '.circleci/',
  'Jenkinsfile',
  'azure-pipelines.yml',
];

/** The top folders, those with most source files first, each with its largest parts. */
export function layoutLines({ paths, phrases }: Survey): string[] {
  const visible = paths.filter((path) => !/(?:^|\/)\./.test(path));
  const listOf = (names: string[]): string =>
    [...names.slice(0, MAX_CHILDREN).map(code), ...(names.length > MAX_CHILDREN ? ['…'] : [])].join(
      phrases.separator,
    );

  const { folders, sources } = childrenOf(visible);
  const lines = folders.slice(0, MAX_FOLDERS).map((folder) => {
    const inside = childrenOf(
      visible.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length)),
    );
    const list = listOf([...inside.folders, ...inside.sources]);
    return list ? fillTemplate(phrases.labelled, { path: code(folder), list }) : code(folder);
  });
  const programs = sources.filter((name) => !/\.(?:config|test|spec)\./.test(name));
  if (programs.length > 0) lines.push(fillTemplate(phrases.rootFiles, { list: listOf(programs) }));
  return lines;
}

/** What the files alone show about the state of the work. */
export function statusLines({ paths, phrases }: Survey): string[] {
  const testFolders = byFrequency(paths.filter(isSource).flatMap((path) => TEST_FOLDER.exec(path) ?? []));
  const tests = testFolders.map(([folder]) => `${folder}/`).filter(isPlainName);
  const ci = CI_PLACES.filter((place) =>
    paths.some((path) => path === place || `${folderOf(path)}/` === place),
  );
  const line = (phrase: string, places: string[]): string[] =>
    places.length > 0
      ? [fillTemplate(phrase, { list: places.slice(0, 2).map(code).join(phrases.separator) })]
      : [];
  return [...line(phrases.tests, tests), ...line(phrases.ci, ci)];
}

function childrenOf(paths: string[]): { folders: string[]; sources: string[] } {
  const foldersOf = (some: string[]): string[] =>
    byFrequency(
      some.filter((path) => depthOf(path) > 0).map((path) => path.slice(0, path.indexOf('/') + 1)),
    ).map(([folder]) => folder);
  const sources = paths.filter(isSource);
  return {
    folders: [...new Set([...foldersOf(sources), ...foldersOf(paths)])].filter(isPlainName),
    sources: sources.filter((path) => depthOf(path) === 0 && isPlainName(path)).sort(),
  };
}
