import type { Dependency, Ecosystem, VersionRange } from './manifest';

export type Scope = Dependency['scope'];

export const RUNTIMES = [
  'node',
  'bun',
  'deno',
  'npm',
  'pnpm',
  'yarn',
  'python',
  'go',
  'rust',
  'java',
  'kotlin',
  'gradle',
  'dotnet',
  'php',
  'ruby',
  'dart',
  'flutter',
  'swift',
  'unity',
  'godot',
] as const;

export type Runtime = (typeof RUNTIMES)[number];

export function dependency(
  ecosystem: Ecosystem,
  name: string,
  version?: VersionRange,
  scope: Scope = 'main',
): Dependency {
  return version ? { ecosystem, name, version, scope } : { ecosystem, name, scope };
}

export function runtime(name: Runtime, version?: VersionRange, scope: Scope = 'main'): Dependency {
  return dependency('runtime', name, version, scope);
}

/** Nothing when the version is unknown, for manifests in which only the version is news. */
export function pinned(name: Runtime, version: VersionRange | undefined): Dependency[] {
  return version ? [runtime(name, version)] : [];
}

/** The scope of a freely named group, such as a Python extra or a requirements file. */
export function scopeOfGroup(name: string): Scope {
  return /(?:^|[^a-z])(?:dev|develop|development|tests?|testing|lint|linting|docs?|typing|ci)(?![a-z])/i.test(
    name,
  )
    ? 'dev'
    : 'main';
}

export function withoutRepeats(dependencies: Dependency[]): Dependency[] {
  if (new Set(dependencies.map(({ name }) => name)).size === dependencies.length) return dependencies;
  const keyOf = ({ ecosystem, name, version, scope }: Dependency): string =>
    [ecosystem, name, version?.text, version?.lowest, version?.below, scope].join('\n');
  return [...new Map(dependencies.map((entry) => [keyOf(entry), entry])).values()];
}
