import ignore from 'ignore';
import { foldersAbove, joinPath } from '../base/paths';
import type { Files } from '../base/ports';
import { remembering } from '../base/remembering';

const rulesOf = remembering((text) => ignore({ allowRelativePaths: true }).add(text));

/** The project's own `.gitignore` files. Personal excludes stay out, so that every clone gives the same answer. */
export class IgnoreRules {
  private readonly texts = new Map<string, string>();

  async load(files: Files, folder: string): Promise<void> {
    const content = await files.read(joinPath(folder, '.gitignore'));
    if (content.kind === 'text') this.texts.set(folder, content.text);
  }

  /** A folder's path ends in `/`. The path need not exist. */
  ignores(path: string): boolean {
    for (const folder of [...foldersAbove(path.replace(/\/$/, '')), '']) {
      const within = folder === '' ? path : path.slice(folder.length + 1);
      const text = this.texts.get(folder);
      const match = text ? rulesOf(text).test(within) : undefined;
      if (match?.ignored || match?.unignored) return match.ignored;
    }
    return false;
  }

  /** For a path whose folder is not known: whether any of the files would ignore it. */
  ignoresAnywhere(path: string): boolean {
    return [...this.texts.values()].some((text) => rulesOf(text).ignores(path));
  }
}
