import { extensionOf } from '../../base/paths';
import { code, isPlainName } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import type { Dependency, Manifest } from '../../project/manifests/manifest';
import {
  technologyOf,
  versionedBy,
  type Technology,
  type TechnologyKind,
} from '../../project/technologies/catalogue';
import { byFrequency, depthOf, type Survey } from './survey';

const EXTENSIONS: Record<string, string> = {
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Python: 'py',
  Go: 'go',
  Rust: 'rs',
  Java: 'java',
  Kotlin: 'kt',
  Scala: 'scala',
  Swift: 'swift',
  Dart: 'dart',
  C: 'c',
  'C++': 'cpp cc cxx',
  'C#': 'cs',
  PHP: 'php',
  Ruby: 'rb',
  Elixir: 'ex exs',
  Haskell: 'hs',
  Lua: 'lua',
  Zig: 'zig',
  GDScript: 'gd',
  Shell: 'sh bash',
  PowerShell: 'ps1',
  HTML: 'html',
};
const LANGUAGE_OF = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(' ').map((one) => [one, name] as const)),
);

const KIND_ORDER: TechnologyKind[] = ['language', 'runtime', 'framework', 'service', 'library', 'tool'];
const MAX_MANIFESTS_READ = 200;
const MAX_LINES = 8;
const MAX_PER_LINE = 10;
/** A manifest near the root with fewer known technologies than this is filled up with plain dependencies. */
const MIN_PER_LINE = 5;

export function isSource(path: string): boolean {
  return LANGUAGE_OF.has(extensionOf(path));
}

/** A line for each manifest, since the packages of one project may use different versions. */
export function stackLines({ paths, manifests, phrases }: Survey): string[] {
  const languages = mainLanguages(paths).join(phrases.separator);
  const lines = languages ? [fillTemplate(phrases.languages, { list: languages })] : [];
  const remaining = manifests
    .filter(({ path }) => isPlainName(path))
    .slice(0, MAX_MANIFESTS_READ)
    .map((manifest) => ({ manifest, entries: entriesOf(manifest) }));

  const said = new Set<string>();
  const news = ({ manifest, entries }: (typeof remaining)[number]): number => {
    const count = entries.filter(({ name }) => !said.has(name)).length;
    return count > 0 && !manifest.path.includes('/') ? count + 1000 : count;
  };
  // The root comes first, then whichever package adds most to the picture.
  while (lines.length < MAX_LINES) {
    const [next] = remaining.sort((a, b) => news(b) - news(a)).splice(0, 1);
    if (!next || news(next) === 0) break;
    const shown = next.entries.filter(({ name }) => !said.has(name)).slice(0, MAX_PER_LINE);
    for (const { name } of shown) said.add(name);
    const list = shown
      .map(({ name, version }) => (version ? `${name} ${version}` : name))
      .join(phrases.separator);
    lines.push(fillTemplate(phrases.labelled, { path: code(next.manifest.path), list }));
  }
  return lines;
}

function mainLanguages(paths: string[]): string[] {
  const languages = paths.flatMap((path) => LANGUAGE_OF.get(extensionOf(path)) ?? []);
  return byFrequency(languages)
    .filter(([, count]) => count >= languages.length / 10)
    .slice(0, 4)
    .map(([name]) => name);
}

interface StackEntry {
  name: string;
  version?: string;
}

function entriesOf({ path, dependencies }: Manifest): StackEntry[] {
  const known = new Map<string, StackEntry & { rank: number }>();
  const others: StackEntry[] = [];
  for (const dependency of dependencies.filter(({ scope }) => scope !== 'indirect')) {
    const technology = technologyShownBy(dependency);
    const version = versionOf(dependency);
    if (!technology) {
      const isWorthNaming =
        depthOf(path) < 2 && dependency.scope === 'main' && version && isPlainName(dependency.name);
      if (isWorthNaming) others.push({ name: code(dependency.name), version });
    } else if (!known.get(technology.name)?.version) {
      const isDevLibrary = technology.kind === 'library' && dependency.scope === 'dev';
      known.set(technology.name, {
        name: technology.name,
        version: versionedBy(technology, dependency) ? version : undefined,
        rank: isDevLibrary ? KIND_ORDER.length : KIND_ORDER.indexOf(technology.kind),
      });
    }
  }
  const technologies = [...known.values()].sort((a, b) => a.rank - b.rank);
  return [...technologies, ...others.slice(0, Math.max(0, MIN_PER_LINE - known.size))];
}

/** An npm scope is no proof: `@fastify/busboy` is used without Fastify, which would be declared itself. */
function technologyShownBy(dependency: Dependency): Technology | undefined {
  const { ecosystem, name } = dependency;
  const technology = name.startsWith('@types/') ? undefined : technologyOf(dependency);
  if (ecosystem !== 'npm' || !technology?.versionFrom.npm?.length) return technology;
  return versionedBy(technology, dependency) || technology.packages.npm?.includes(name)
    ? technology
    : undefined;
}

/** As declared. Markdown would take a pair of `*` for emphasis, and `x` means the same. */
function versionOf({ version }: Dependency): string | undefined {
  const text = version?.text.replace(/^==\s*/, '').replaceAll('*', 'x');
  return text && /^[\w\s.,^~<>=!|+-]{1,24}$/.test(text) ? text.replace(/\s+/g, ' ') : undefined;
}
