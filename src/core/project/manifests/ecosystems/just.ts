import { folderOf, resolvePath } from '../../../base/paths';
import { cutLines, literalsIn } from '../formats/code';
import type { Script } from '../manifest';
import type { Reader } from '../reader';

const MOST_IMPORTS = 30;

export const justfile: Reader = {
  file: /^\.?justfile$/i,
  async read(source) {
    const scripts: Script[] = [];
    let hasUnlistedScripts = false;
    const paths = new Set([source.path]);
    for (const path of paths) {
      const text = await source.read(path);
      hasUnlistedScripts ||= text === undefined;
      let recipe: Script | undefined;
      for (const line of cutLines(text?.replaceAll('\\\n', ' ') ?? '')) {
        if (line.trim() === '' || line.startsWith('#')) continue;
        if (/^\s/.test(line)) {
          if (recipe) recipe.body = recipe.body ? `${recipe.body}\n${line.trim()}` : line.trim();
          continue;
        }
        // A parameter's default may hold a colon.
        const { strings, rest } = literalsIn(line);
        const name = /^@?([a-z_][\w-]*)(?: [^:#]*)?:(?!=)/i.exec(rest)?.[1];
        const otherName = /^(?:alias|mod\??) +([\w-]+)/.exec(rest)?.[1];
        recipe = name ? { runner: 'just', name } : undefined;
        if (recipe) {
          scripts.push(recipe);
        } else if (otherName) {
          scripts.push({ runner: 'just', name: otherName });
          hasUnlistedScripts ||= rest.startsWith('mod');
        } else if (/^import\?? +(?:#|$)/.test(rest)) {
          const imported = resolvePath(folderOf(path), strings[0] ?? '');
          if (imported && paths.size < MOST_IMPORTS) paths.add(imported);
          else hasUnlistedScripts = true;
        } else {
          hasUnlistedScripts ||= /^set +fallback\b/.test(rest) && !rest.includes('false');
        }
      }
    }
    return { scripts, hasUnlistedScripts };
  },
};
