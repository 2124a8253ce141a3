// A package leaves its name behind in fields, routes and messages. Code that still depends on it loads it.
import { extensionOf } from '../base/paths';
import { escapeRegExp } from '../base/patterns';
import { textIn } from '../base/textIn';
import { withoutComments } from './comments';
import { isSourceFile, showsUse } from './fileKinds';
import { grep } from './grep';
import type { Project } from './project';

/** A name in more files than this is in use, whatever they say. */
const FILES_READ = 100;

/** These are written by hand like code, but name what they use as configuration does. */
const DECLARATIVE = /^(?:sh|bash|zsh|ps1|bat|cmd|prisma|tf|hcl|nix|cmake|gradle|kts|\w+proj)$/;

const TEST_FILE = /(?:^|\/)(?:(?:__)?tests?(?:__)?\/|test_)|[._-](?:test|spec)\.\w+$/;

function loadsIn(path: string, text: string, word: string): boolean {
  const name = escapeRegExp(word);
  const isProgram = isSourceFile(path) && !DECLARATIVE.test(extensionOf(path));
  // An import, a line of a list of imports, an address, or a call into it.
  const loading = `\\b(?:import|from|require|use|using|include)\\b.{0,200}${name}|^\\s*(?:\\w+ )?"[\\w./-]*${name}[\\w./-]*"\\s*$|://\\S{0,200}${name}|${name}\\S{0,20}://|\\b${name}(?:\\.|::)\\w+[.(]`;
  return new RegExp(isProgram ? loading : `\\b${name}\\b`, 'im').test(withoutComments(text));
}

/** Those of the words, in lower case, that the product imports, calls or configures. Tests do not count. */
export async function loadedAmong(project: Project, words: string[]): Promise<Set<string>> {
  const hits = await grep(project, words, 'name');
  const loaded = new Set<string>();
  for (const word of words) {
    const holders = [...(hits ?? [])].flatMap(([found, files]) => (found.includes(word) ? [...files] : []));
    const paths = [...new Set(holders)].filter((path) => showsUse(path) && !TEST_FILE.test(path));
    if (!hits || paths.length > FILES_READ) loaded.add(word);
    for (const path of paths) {
      if (loaded.has(word)) break;
      if (loadsIn(path, (await textIn(project.workspace.files, path)) ?? '', word)) loaded.add(word);
    }
  }
  return loaded;
}
