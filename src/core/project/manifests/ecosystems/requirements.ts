import { baseName, folderOf, resolvePath } from '../../../base/paths';
import { dependency, runtime, scopeOfGroup, type Scope } from '../dependencies';
import { cutLines } from '../formats/code';
import { listAt, parseYaml, stringAt, stringsAt } from '../formats/data';
import type { Dependency } from '../manifest';
import type { Reader, Source } from '../reader';
import { rangeOf } from '../versions';

const REQUIREMENT = /^([a-z\d][\w.-]*) ?(?:\[[^\]]*\])? ?($|[<>=!~(@].*)/i;
const INCLUDE = /^(?:-r|--requirement)[ =]*(\S+)/;
const MOST_INCLUDES = 30;
const LONGEST_REQUIREMENT = 500;

/** One PEP 508 requirement or line of a requirements file; nothing for options, paths and comments. */
function requirement(line: string, scope: Scope): Dependency[] {
  const [content = ''] = line
    .slice(0, LONGEST_REQUIREMENT)
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?:^| )#|;| --| ?\\$/);
  const [, name, range] = REQUIREMENT.exec(content.trim()) ?? [];
  if (name && !/\.(?:whl|zip|tar\.gz)$/.test(name)) {
    return [dependency('python', name, rangeOf(range?.replace(/[()]/g, '')), scope)];
  }
  const fromUrl =
    /[#&]egg=([\w.-]+)/.exec(content) ?? /^(?:-e )?git\+\S*?\/([\w-]+)(?:\.git)?(?:@\S*)?$/.exec(content);
  return fromUrl?.[1] ? [dependency('python', fromUrl[1], undefined, scope)] : [];
}

export const requirements = (lines: string[], scope: Scope): Dependency[] =>
  lines.flatMap((line) => requirement(line, scope));

const NAME = /^(?:[\w.-]+[-_.])?requirements(?:[-_.][\w.-]+)?\.(?:txt|in)$/i;
const FOLDER = /(?:^|\/)requirements$/;
const ANY_LIST = /\.(?:txt|in)$/;

const isListedItself = (path: string): boolean =>
  NAME.test(baseName(path)) || (FOLDER.test(folderOf(path)) && ANY_LIST.test(path));

/** Follows `-r` into files that are not manifests by name. */
async function readRequirements(source: Source): Promise<{ dependencies: Dependency[] }> {
  const scope = scopeOfGroup(baseName(source.path));
  const dependencies: Dependency[] = [];
  const paths = new Set([source.path]);
  for (const path of paths) {
    for (const line of cutLines((await source.read(path)) ?? '')) {
      const target = INCLUDE.exec(line.trim())?.[1];
      const included = target && resolvePath(folderOf(path), target);
      if (included && !isListedItself(included) && paths.size < MOST_INCLUDES) paths.add(included);
      dependencies.push(...requirement(line, scope));
    }
  }
  return { dependencies };
}

export const requirementsFile: Reader = { file: NAME, read: readRequirements };
export const requirementsFolder: Reader = { file: ANY_LIST, folder: FOLDER, read: readRequirements };

/** `channel::name=version=build` */
function condaPackage(specification: string): Dependency[] {
  const [, name, range] = /^(?:[\w/-]+::)?([\w.-]+)(.*)$/.exec(specification) ?? [];
  if (!name) return [];
  const version = rangeOf(range?.replace(/([\w*])=.*/, '$1'));
  return [name === 'python' ? runtime(name, version) : dependency('python', name, version)];
}

export const condaEnvironment: Reader = {
  file: /^environment(?:[-_.][\w-]+)?\.ya?ml$/,
  read({ text }) {
    // Deployment templates go by this name too, and many are not valid YAML.
    if (!/^dependencies:/m.test(text)) return undefined;
    return {
      dependencies: listAt(parseYaml(text), 'dependencies').flatMap((item) => [
        ...condaPackage(stringAt(item) ?? ''),
        ...requirements(stringsAt(item, 'pip'), 'main'),
      ]),
    };
  },
};
