import { extensionOf } from '../../../base/paths';
import { byFrequency } from '../survey';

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

export function isSource(path: string): boolean {
  return LANGUAGE_OF.has(extensionOf(path));
}

export function mainLanguages(paths: string[]): string[] {
  const languages = paths.flatMap((path) => LANGUAGE_OF.get(extensionOf(path)) ?? []);
  return byFrequency(languages)
    .filter(([, count]) => count >= languages.length / 10)
    .slice(0, 4)
    .map(([name]) => name);
}
