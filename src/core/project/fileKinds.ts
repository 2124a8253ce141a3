import { wordSet } from '../base/grouping';
import { baseName, extensionOf } from '../base/paths';

/** Installed packages and tool state: never searched, even when they are committed. */
export const FOREIGN_FOLDERS = wordSet(`node_modules bower_components .git .hg .svn .venv venv site-packages
  __pycache__ .tox .gradle .next .nuxt .turbo .cache .pnpm-store .yarn .terraform .vscode-test`);

/** Files that people write by hand and commit. */
const SOURCE_EXTENSIONS = wordSet(`ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi ipynb rb erb php java
  kt kts scala groovy gradle go rs c h cc cpp hpp cs fs vb csproj fsproj sln xaml axaml razor cshtml swift m mm dart
  lua gd tscn tres ex exs erl hs clj zig nim jl sol sh bash zsh fish ps1 psm1 psd1 bat cmd css scss sass less
  proto graphql gql prisma tf hcl nix cmake`);

export const PROSE_EXTENSIONS = wordSet('md mdx mdc markdown rst adoc');

export const LOCK_FILES =
  wordSet(`package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb
  deno.lock Cargo.lock go.sum poetry.lock uv.lock pdm.lock Pipfile.lock composer.lock Gemfile.lock pubspec.lock
  packages.lock.json packages-lock.json Package.resolved Podfile.lock gradle.lockfile`);

/** What agents are told is no evidence of what the project does. */
export const AGENT_ENTRIES =
  wordSet(`.clinerules .cline .cursor .cursorrules .claude .windsurf .windsurfrules .roo
  .roorules .roomodes .kilocode .kilocoderules .opencode .agents .codex .gemini .specstory .memorybank.json .devin .kilo
  .memory-bank-keeper .mcp.json opencode.json opencode.jsonc kilo.json kilo.jsonc`);

export function isForeignFolder(name: string): boolean {
  return FOREIGN_FOLDERS.has(name);
}

export function isSourceFile(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path));
}

/** Such a file sets environment variables. */
export function setsVariables(path: string): boolean {
  return /env|compose|docker/i.test(baseName(path));
}

/** Text and data can mention anything without using it. */
const DATA_EXTENSIONS = wordSet('txt csv tsv log pdf svg map tsbuildinfo rtf eml');

/** These remember what the project once had, whatever their format. */
const RECORD = /^(?:change-?logs?|changes|history|news|release[_-]?notes)(?:\.\w+)?$|\.lock$/i;

/** Whether a name in this file shows that the project uses it. */
export function showsUse(path: string): boolean {
  const name = baseName(path);
  const isData =
    DATA_EXTENSIONS.has(extensionOf(path)) &&
    name !== 'CMakeLists.txt' &&
    !/requirements|constraints/.test(path);
  const isRecord = RECORD.test(name) && !isSourceFile(path);
  return isCode(path) && !isData && !isRecord && !/^\..*ignore$|^\.gitattributes$/.test(name);
}

const NOT_OUR_OWN = new RegExp(
  `(?:^|/)(?:${[...FOREIGN_FOLDERS, ...AGENT_ENTRIES].join('|').replaceAll('.', '\\.')})(?:/|$)`,
);

/** It is neither installed, nor something that agents are told. */
export const isOurOwn = (path: string): boolean => !NOT_OUR_OWN.test(path);

/** Source, configuration and assets, as against prose, lock files, agent rules and installed packages. */
export function isCode(path: string): boolean {
  return !PROSE_EXTENSIONS.has(extensionOf(path)) && !LOCK_FILES.has(baseName(path)) && isOurOwn(path);
}

/** Tests, samples, copies and tool settings, as against the product. */
export function isIncidental(path: string): boolean {
  return /(?:^|\/)\.[^/]*\/|(?:^|[/._-])(?:tests?|examples?|samples?|fixtures|testdata|templates?|vendor|third_party|archive|backups?)\//i.test(
    path,
  );
}
