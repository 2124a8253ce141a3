import ignore, { type Ignore } from 'ignore';
import { foldersAbove, joinPath } from '../base/paths';
import type { Files } from '../base/ports';
import { remembering } from '../base/remembering';

const rulesOf = remembering((lines) => ignore({ allowRelativePaths: true }).add(lines));

/** Building the patterns of a whole file takes long, so each path gets only those whose first word it holds. */
function rulesByPath(text: string): (path: string) => Ignore {
  const lines = text
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({ line, word: /^[^[\\]*?([a-z\d]+)/i.exec(line)?.[1]?.toLowerCase() ?? '' }));
  return (path) => {
    const lower = path.toLowerCase();
    let fitting = '';
    for (const { line, word } of lines) if (lower.includes(word)) fitting += `${line}\n`;
    return rulesOf(fitting);
  };
}

/** The project's own `.gitignore` files. Personal excludes stay out, so that every clone gives the same answer. */
export class IgnoreRules {
  private readonly byFolder = new Map<string, (path: string) => Ignore>();

  async load(files: Files, folder: string): Promise<void> {
    const content = await files.read(joinPath(folder, '.gitignore'));
    if (content.kind === 'text') this.byFolder.set(folder, rulesByPath(content.text));
  }

  /** A folder's path ends in `/`. The path need not exist. */
  ignores(path: string): boolean {
    for (const folder of [...foldersAbove(path.replace(/\/$/, '')), '']) {
      const within = folder === '' ? path : path.slice(folder.length + 1);
      const verdict = this.byFolder.get(folder)?.(within).test(within);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  /** For a path whose folder is not known: whether any of the files would ignore it. */
  ignoresAnywhere(path: string): boolean {
    return [...this.byFolder.values()].some((rulesFor) => rulesFor(path).ignores(path));
  }
}
