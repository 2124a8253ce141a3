import { baseName, folderOf } from '../../base/paths';
import type { Manifest } from '../../project/manifests/manifest';
import { endsIn } from '../../project/pathIndex';
import type { Word } from './shell';

/** The options by which each tool picks a package or a folder. */
const SCOPE_OPTIONS: Record<string, string[]> = {
  npm: ['--workspace', '-w', '--prefix'],
  pnpm: ['--filter', '-F', '--dir', '-C'],
  yarn: ['workspace', '--cwd'],
  bun: ['--filter', '-F', '--cwd'],
  composer: ['--working-dir', '-d'],
  make: ['--directory', '-C'],
};

/** Patterns, variables and placeholders stand for any number of packages. */
const LITERAL = /^@?\w[\w.-]*(?:\/\w[\w.-]*)*$/;

/** The one package, by name or folder, in which a command runs its script. `earlier` is the line's command before it. */
export function scopeOf([program, ...rest]: Word[], script: Word, earlier: Word[] = []): string | undefined {
  const options = SCOPE_OPTIONS[program?.text ?? ''] ?? [];
  // The others hand what follows the script's name to the script.
  const end = ['npm', 'make'].includes(program?.text ?? '')
    ? rest.findIndex(({ text }) => text === '--')
    : rest.indexOf(script);
  const words = (end < 0 ? rest : rest.slice(0, end)).flatMap(({ text }) => text.split('='));
  const picked = words.filter((_, at) => options.includes(words[at - 1] ?? ''));
  const entered =
    earlier[0]?.text === 'cd' && !words.some((word) => word.startsWith('-')) ? earlier[1]?.text : undefined;
  const scope = (picked[0] ?? entered)?.replace(/^["']|["']$/g, '').replace(/^\.\/|\/$/g, '');
  return picked.length <= 1 && scope !== undefined && LITERAL.test(scope) && !scope.includes('..')
    ? scope
    : undefined;
}

/** pnpm takes `web` for `@shop/web`. */
export const isInScope = (scope: string, { name = '', path }: Manifest): boolean =>
  name === scope || baseName(name) === scope || endsIn(folderOf(path), scope);
