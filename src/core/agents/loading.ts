// Plays an agent's start-up: which rule files it finds, and which of them are in force.
import { message } from '../base/message';
import { folderOf, foldersAbove, joinPath, resolvePath } from '../base/paths';
import type { Files } from '../base/ports';
import type { Range } from '../base/range';
import type { Agent, Idleness, RuleSource } from './agent';
import { filesOfSource, sourcesOf } from './ruleFolders';

export const IMPORT_HOPS = 4;
export const IMPORT = /(?<=^|\s)@([\w.][^\s`]*?)(?=[.,;:)]*(?:\s|$))/g;
const CODE = /^(`{3,}|~{3,})[^]*?^\1|`[^`\n]*`/gm;

export interface FoundRule {
  path: string;
  text: string;
  /** The size of a file that we cannot read, and whose `text` is therefore empty. */
  unreadBytes?: number;
  idle?: Idleness;
  /** As for its source. */
  unsure?: boolean;
}

export const isInForce = ({ idle, unsure }: FoundRule): boolean => !idle && !unsure;

export async function readRule(files: Files, path: string): Promise<FoundRule | undefined> {
  const content = await files.read(path);
  if (content.kind === 'text') return { path, text: content.text };
  return content.kind === 'unreadable' && content.bytes
    ? { path, text: '', unreadBytes: content.bytes }
    : undefined;
}

async function whyPassedOver(
  files: Files,
  source: RuleSource,
  folder: string,
): Promise<Idleness | undefined> {
  if (source.ignored) return { reason: message('It passes over files with this ending.'), broken: false };
  for (const rival of (source.unless ?? []).map((path) => joinPath(folder, path))) {
    const [first] = await filesOfSource(files, { path: rival, extensions: ['md', 'txt'], subfolders: true });
    if (first) return { reason: message('It reads {0} instead.', rival), broken: false };
  }
  return undefined;
}

/** Each `@word` outside code. It is an import if it names a file from the rule's own folder. */
export function importsIn(text: string): (Range & { target: string })[] {
  if (!text.includes('@')) return [];
  const prose = text.replace(CODE, (code) => '`'.repeat(code.length));
  return [...prose.matchAll(IMPORT)].map(({ 0: whole, 1: target = '', index }) => ({
    target,
    start: index,
    end: index + whole.length,
  }));
}

async function importsOf(
  files: Files,
  { path, text }: FoundRule,
  seen: Set<string>,
  hops: number,
): Promise<FoundRule[]> {
  const found: FoundRule[] = [];
  for (const { target } of hops > 0 ? importsIn(text) : []) {
    const imported = resolvePath(folderOf(path), target);
    if (!imported || seen.has(imported)) continue;
    seen.add(imported);
    const rule = await readRule(files, imported);
    if (rule) found.push(rule, ...(await importsOf(files, rule, seen, hops - 1)));
  }
  return found;
}

/** Each file once, whatever links and imports lead to it. `workFolder` is the package that is worked on. */
export async function rulesFoundBy(files: Files, agent: Agent, workFolder = ''): Promise<FoundRule[]> {
  const inner = workFolder ? [...foldersAbove(workFolder).reverse(), workFolder] : [];
  const found: FoundRule[] = [];
  const imported = new Set<string>();
  for (const source of await sourcesOf(files, agent)) {
    for (const folder of source.nested ? ['', ...inner] : ['']) {
      for (const path of await filesOfSource(files, { ...source, path: joinPath(folder, source.path) })) {
        const read = await readRule(files, path);
        if (!read) continue;
        const idle = (await whyPassedOver(files, source, folder)) ?? agent.idleBecause?.(path, read.text);
        const rule = { ...read, idle, unsure: source.unsure };
        found.push(rule);
        if (agent.expandsImports && isInForce(rule))
          found.push(...(await importsOf(files, rule, imported, IMPORT_HOPS)));
      }
    }
  }
  const byFile = new Map<string, FoundRule>();
  for (const rule of found) {
    const real = files.realPath?.(rule.path) ?? rule.path;
    const earlier = byFile.get(real);
    if (!earlier || (isInForce(rule) && !isInForce(earlier))) byFile.set(real, rule);
  }
  return [...byFile.values()];
}
