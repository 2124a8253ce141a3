import { pinned, scopeOfGroup, type Scope } from '../dependencies';
import { bracketsAfter, cutLines, literalsIn, codeIn } from '../formats/code';
import { entriesAt, stringAt } from '../formats/data';
import { parseSettings } from '../formats/settings';
import type { Script } from '../manifest';
import type { Reader } from '../reader';
import { rangeOf } from '../versions';
import { withConfiguredTools } from './pyproject';
import { requirements } from './requirements';

const CONFIGURED_TOOLS = ['flake8', 'mypy', 'isort', 'pytest', 'coverage', 'pylint', 'pycodestyle', 'tox'];
const LISTS: Record<string, Scope> = {
  install_requires: 'main',
  tests_require: 'dev',
  setup_requires: 'dev',
};

function entryPoints(lines: string[]): Script[] {
  return lines.flatMap((line) => {
    const [name, body] = line.split('=').map((part) => part.trim());
    return name && body ? [{ runner: 'python', name, body }] : [];
  });
}

export const setupCfg: Reader = {
  file: /^setup\.cfg$/,
  read({ text }) {
    const settings = parseSettings(text);
    const lines = (value: unknown): string[] => cutLines(stringAt(value) ?? '');
    const literal = (key: string): string | undefined => {
      const value = stringAt(settings, 'metadata', key);
      return /^(?:attr|file):/.test(value ?? '') ? undefined : value;
    };
    const sections = Object.keys(settings).flatMap((section) => section.split(/[:.-]/));
    const declared = [
      ...pinned('python', rangeOf(settings.options?.python_requires)),
      ...Object.entries(LISTS).flatMap(([key, scope]) => requirements(lines(settings.options?.[key]), scope)),
      ...entriesAt(settings, 'options.extras_require').flatMap(([extra, list]) =>
        requirements(lines(list), scopeOfGroup(extra)),
      ),
    ];
    return {
      name: literal('name'),
      description: literal('description'),
      dependencies: withConfiguredTools(
        declared,
        CONFIGURED_TOOLS.filter((tool) => sections.includes(tool)),
      ),
      scripts: ['console_scripts', 'gui_scripts'].flatMap((key) =>
        entryPoints(lines(settings['options.entry_points']?.[key])),
      ),
    };
  },
};

/** The list or dictionary given for a keyword, in place or through a variable. */
function collectionFor(code: string, keyword: string): string | undefined {
  const assignedTo = (name: string): string | undefined =>
    bracketsAfter(code, new RegExp(`\\b${name}['"]?\\s{0,40}[=:]\\s{0,40}[[({]`))[0]?.inside;
  const variable = new RegExp(`\\b${keyword} ?= ?(\\w{1,60})\\s{0,40}[,)]`).exec(code)?.[1];
  return assignedTo(keyword) ?? (variable && assignedTo(variable));
}

/** Undefined unless the collection holds nothing but strings. */
function literalList(collection: string | undefined): string[] | undefined {
  if (collection === undefined) return undefined;
  const { strings, rest } = literalsIn(collection);
  return /[^\s,]/.test(rest) ? undefined : strings;
}

export const setupPy: Reader = {
  file: /^setup\.py$/,
  read({ text }) {
    if (!/\b(?:setuptools|distutils)\b/.test(text)) return undefined;
    const code = codeIn(text, '#');
    const call = bracketsAfter(code, /\bsetup\(/).at(-1)?.inside ?? '';
    const literal = (keyword: string): string | undefined =>
      new RegExp(`\\b${keyword} ?= ?(['"])((?:(?!\\1).){1,300})\\1\\s{0,40}(?:,|$)`).exec(call)?.[2];
    const list = (keyword: string): string[] | undefined => literalList(collectionFor(code, keyword));
    const extras = bracketsAfter(
      collectionFor(code, 'extras_require') ?? '',
      /['"]([\w.-]{1,60})['"] ?:\s{0,40}\[/,
    );
    return {
      name: literal('name'),
      description: literal('description'),
      dependencies: [
        ...pinned('python', rangeOf(literal('python_requires'))),
        ...Object.entries(LISTS).flatMap(([keyword, scope]) => requirements(list(keyword) ?? [], scope)),
        ...extras.flatMap(({ match, inside }) =>
          requirements(literalList(inside) ?? [], scopeOfGroup(match[1] ?? '')),
        ),
      ],
      scripts: entryPoints([...(list('console_scripts') ?? []), ...(list('gui_scripts') ?? [])]),
      hasUnlistedScripts:
        (code.includes('console_scripts') && !list('console_scripts')) || /\bscripts ?=/.test(call),
      hasUnlistedDependencies:
        code.includes('install_requires') &&
        !list('install_requires') &&
        !/requirements[\w/-]{0,40}\.(?:txt|in)/.test(code),
    };
  },
};
