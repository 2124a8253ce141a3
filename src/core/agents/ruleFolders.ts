import { holdsBank } from '../bank/layouts';
import { baseName, extensionOf, joinPath } from '../base/paths';
import type { Files } from '../base/ports';
import type { Agent, RuleSource } from './agent';

const MAX_DEPTH = 4;
const SYSTEM_FILES = ['.DS_Store', '.gitkeep', '.gitignore'];

export async function sourcesOf(files: Files, agent: Agent): Promise<RuleSource[]> {
  return [...agent.sources, ...((await agent.configuredSources?.(files)) ?? [])];
}

/** Asks the disk and not git, since agents load ignored rules too. */
export async function filesOfSource(files: Files, source: RuleSource): Promise<string[]> {
  const kind = await files.kindOf(source.path);
  if (kind === 'folder') return filesIn(files, source, source.path, 0);
  return kind ? [source.path] : [];
}

/** Roo and Kilo have rules for one mode, such as `.roo/rules-code/` and `.roorules-code`. */
export async function modeSources(
  files: Files,
  folder: string,
  rootPrefixes: string[],
): Promise<RuleSource[]> {
  const named = async (parent: string, prefixes: string[]): Promise<string[]> =>
    (await files.list(parent))
      .filter(({ name }) => prefixes.some((prefix) => name.startsWith(prefix)))
      .map(({ name }) => joinPath(parent, name));
  const paths = [...(await named(folder, ['rules-'])), ...(await named('', rootPrefixes))];
  return paths.map((path) => ({ path, extensions: ['md', 'txt'], subfolders: true, unsure: true }));
}

async function filesIn(files: Files, source: RuleSource, folder: string, depth: number): Promise<string[]> {
  const entries = await files.list(folder);
  // A bank may live among the rules, as in .kilocode/rules/memory-bank.
  const names = entries.map(({ name }) => name);
  if (depth > 0 && holdsBank(baseName(folder), names)) return [];

  const found: string[] = [];
  for (const { name, kind } of entries) {
    const path = joinPath(folder, name);
    if (kind === 'file') {
      if (source.extensions?.includes(extensionOf(name)) && !SYSTEM_FILES.includes(name)) found.push(path);
    } else if (source.subfolders && depth < MAX_DEPTH && !source.except?.includes(name)) {
      found.push(...(await filesIn(files, source, path, depth + 1)));
    }
  }
  return found.sort();
}
