/** `maven` covers Gradle too; `image` is a container image; `runtime` is a language or toolchain pin. */
export type Ecosystem =
  | 'npm'
  | 'python'
  | 'cargo'
  | 'go'
  | 'maven'
  | 'nuget'
  | 'composer'
  | 'ruby'
  | 'pub'
  | 'swift'
  | 'image'
  | 'runtime';

/** The versions that a declaration allows: `^1.2` is from [1, 2] to below [2]. */
export interface VersionRange {
  /** As written in the manifest. */
  text: string;
  lowest: number[];
  /** Exclusive; absent for a floor such as `>=20`. */
  below?: number[];
}

export interface Dependency {
  ecosystem: Ecosystem;
  /** As written; `group:artifact` for Maven; without registry host and tag for an image. */
  name: string;
  /** Absent when none is given or it cannot be known, as with `workspace:*`. */
  version?: VersionRange;
  /** `indirect` is listed but not asked for, as in go.mod or a version catalogue's constraints. */
  scope: 'main' | 'dev' | 'indirect';
  /** The version serves only where the environment gives none, as in `postgres:${TAG:-16}`. */
  isFallback?: boolean;
}

/** `npm` stands for pnpm, yarn and bun too; `python` is an entry point or a task of a Python tool. */
export type Runner = 'npm' | 'make' | 'just' | 'task' | 'deno' | 'composer' | 'python';

export interface Script {
  runner: Runner;
  name: string;
  /** What it runs, where the manifest says so. */
  body?: string;
}

export interface Manifest {
  path: string;
  name?: string;
  description?: string;
  dependencies: Dependency[];
  scripts: Script[];
  /** More scripts may exist than are listed, through includes, pattern rules or computed names. */
  hasUnlistedScripts?: boolean;
  /** More dependencies may exist than any manifest lists, because code computes them. */
  hasUnlistedDependencies?: boolean;
  /** It could not be read or parsed, so what it declares is unknown. */
  broken?: boolean;
}
