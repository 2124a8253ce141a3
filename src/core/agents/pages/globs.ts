// Agents read globs in slightly different ways. Where they differ, the reading that matches most is taken.
import ignore from 'ignore';
import { withoutBraces } from '../../base/wildcards';

/** Extended globs, nested braces, alternatives and lists with spaces, which only some agents take. */
const BEYOND_US = /[@+!?*]\(|[{}|\s]/;

/** In .gitignore's syntax. `[id]` may be a set of letters or a folder's name. */
function patternsOf(glob: string, isAnchored: boolean): string[] {
  const path = glob.replaceAll('\\', '/').replace(/^\.?\/|\/\*\*$/g, '');
  const pattern = isAnchored ? path : `**/${path}`;
  return [pattern, pattern.replace(/[[\]]/g, '\\$&')];
}

/** Tells the paths that any of the globs may match. Undefined where that cannot be known. */
export function matcherOf(globs: string[], isAnchored = false): ((path: string) => boolean) | undefined {
  const plain = globs.filter((glob) => !glob.startsWith('!')).flatMap(withoutBraces);
  if (plain.length === 0 || plain.some((glob) => BEYOND_US.test(glob))) return undefined;
  const matcher = ignore({ allowRelativePaths: true }).add(
    plain.flatMap((glob) => patternsOf(glob, isAnchored)),
  );
  return (path) => matcher.ignores(path);
}

/** What a glob says before its first wildcard, up to a slash. */
export const literalPartOf = (glob: string): string =>
  glob.replace(/^(?:\.?\/|\*\*\/)+/, '').replace(/\/?[^/]*[*?[{].*$|\/$/, '');
