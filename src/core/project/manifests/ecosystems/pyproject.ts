import { dependency, pinned, runtime, scopeOfGroup, type Scope } from '../dependencies';
import {
  at,
  entriesAt,
  identityIn,
  listAt,
  parseToml,
  stringAt,
  stringsAt,
  versionIn,
  type Table,
} from '../formats/data';
import type { Dependency, Script } from '../manifest';
import { sameName } from '../names';
import type { Reader } from '../reader';
import { rangeOf } from '../versions';
import { requirements } from './requirements';

const SCRIPT_TABLES = [
  'project.scripts',
  'project.gui-scripts',
  'project.entry-points.console_scripts',
  'tool.poetry.scripts',
  'tool.poetry.plugins.console_scripts',
  'tool.pdm.scripts',
  'tool.poe.tasks',
  'tool.taskipy.tasks',
  'tool.rye.scripts',
  'tool.pixi.tasks',
];
const DEVELOPMENT_LISTS = ['build-system.requires', 'tool.uv.dev-dependencies', 'tool.rye.dev-dependencies'];
const DEVELOPMENT_GROUPS = ['dependency-groups', 'tool.pdm.dev-dependencies'];

const listedPackages = (list: unknown, scope: Scope): Dependency[] => requirements(stringsAt(list), scope);

/** The `name = "range"` tables of Poetry, Pipenv and Pixi. A list holds one range a platform. */
function keyedPackages(table: unknown, scope: Scope): Dependency[] {
  return entriesAt(table).map(([name, value]) => {
    const ranges = listAt(value).map((alternative) => versionIn(alternative) ?? '*');
    const version = rangeOf(ranges.join(' || '));
    return name === 'python' ? runtime(name, version) : dependency('python', name, version, scope);
  });
}

function scriptsIn(table: unknown): Script[] {
  return entriesAt(table).map(([name, task]) => ({
    runner: 'python',
    name,
    body: stringAt(task) ?? stringAt(task, 'cmd') ?? stringAt(task, 'shell'),
  }));
}

function declaredPackages(data: Table): Dependency[] {
  const under = (path: string): unknown => at(data, ...path.split('.'));
  return [
    pinned('python', rangeOf(stringAt(under('project.requires-python')))),
    listedPackages(under('project.dependencies'), 'main'),
    ...entriesAt(under('project.optional-dependencies')).map(([extra, list]) =>
      listedPackages(list, scopeOfGroup(extra)),
    ),
    keyedPackages(under('tool.poetry.dependencies'), 'main'),
    keyedPackages(under('tool.poetry.dev-dependencies'), 'dev'),
    ...entriesAt(under('tool.poetry.group')).map(([name, group]) =>
      keyedPackages(at(group, 'dependencies'), name === 'main' ? 'main' : 'dev'),
    ),
    keyedPackages(under('tool.pixi.dependencies'), 'main'),
    keyedPackages(under('tool.pixi.pypi-dependencies'), 'main'),
    ...DEVELOPMENT_LISTS.map((path) => listedPackages(under(path), 'dev')),
    ...DEVELOPMENT_GROUPS.flatMap((path) => entriesAt(under(path))).map(([, list]) =>
      listedPackages(list, 'dev'),
    ),
    ...entriesAt(under('tool.hatch.envs')).flatMap(([, environment]) =>
      ['dependencies', 'extra-dependencies'].map((key) => listedPackages(at(environment, key), 'dev')),
    ),
  ].flat();
}

/** A tool that is configured is in use, however it gets installed. */
export function withConfiguredTools(declared: Dependency[], tools: string[]): Dependency[] {
  const undeclared = tools.filter((tool) => !declared.some(({ name }) => sameName('python', name, tool)));
  return [...declared, ...undeclared.map((tool) => dependency('python', tool, undefined, 'dev'))];
}

const MOST_TOOLS = 100;

export const pyproject: Reader = {
  file: /^pyproject\.toml$/,
  read({ text }) {
    const data = parseToml(text);
    const tools = entriesAt(data, 'tool').map(([name]) => name);
    const dynamic = stringsAt(data, 'project', 'dynamic');
    return {
      ...identityIn(stringAt(data, 'project', 'name') ? data.project : at(data, 'tool', 'poetry')),
      dependencies: withConfiguredTools(declaredPackages(data), tools.slice(0, MOST_TOOLS)),
      scripts: [
        ...SCRIPT_TABLES.map((path) => at(data, ...path.split('.'))),
        ...entriesAt(data, 'tool', 'hatch', 'envs').map(([, environment]) => at(environment, 'scripts')),
      ].flatMap(scriptsIn),
      hasUnlistedScripts: dynamic.includes('scripts') || at(data, 'tool', 'poe', 'include') !== undefined,
      hasUnlistedDependencies:
        dynamic.includes('dependencies') && !tools.includes('poetry') && !text.includes('requirements'),
    };
  },
};

export const pipfile: Reader = {
  file: /^Pipfile$/,
  read({ text }) {
    const data = parseToml(text);
    const python =
      stringAt(data, 'requires', 'python_full_version') ?? stringAt(data, 'requires', 'python_version');
    const categories = Object.keys(data).filter(
      (key) => !['source', 'requires', 'scripts', 'pipenv'].includes(key),
    );
    return {
      dependencies: [
        ...pinned('python', rangeOf(python)),
        ...categories.flatMap((key) => keyedPackages(data[key], scopeOfGroup(key))),
      ],
      scripts: scriptsIn(data.scripts),
    };
  },
};
