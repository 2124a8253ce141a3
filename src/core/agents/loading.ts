// Plays an agent's start-up: which rule files it finds, and which of them are in force.
import { message } from '../base/message';
import { folderOf, foldersAbove, joinPath, resolvePath } from '../base/paths';
import type { Files } from '../base/ports';
import type { Range } from '../base/range';
import type { Agent, Idleness, RuleSource } from './agent';
import { WRONG_ENDING } from './conventions';
import { filesOfSource, sourcesOf } from './ruleFolders';
import { isUsersOwn, passedOverFor, withUserFiles } from './settings';

export const IMPORT_HOPS = 4;
export const IMPORT = /(?<=^|\s)@([\w.][^\s`]*?)(?=[.,;:!?)]*(?:\s|$))/g;
const CODE_OR_COMMENT = /^(`{3,}|~{3,})[^]*?^\1|`[^`\n]*`|<!--(?:(?!<!--)[^])*?-->/gm;

const UTF16: Idleness = {
  reason: message('It is saved as UTF-16, and agents read rules as UTF-8. Save it as UTF-8.'),
  broken: true,
};

export interface Import extends Range {
  target: string;
  /** Punctuation follows it. An agent may take that for part of the name, and load nothing. */
  isRunOn: boolean;
}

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
  if (content.kind === 'text') return { path, text: content.text, ...(content.isUtf16 && { idle: UTF16 }) };
  return content.kind === 'unreadable' && content.bytes
    ? { path, text: '', unreadBytes: content.bytes }
    : undefined;
}

async function whyPassedOver(
  files: Files,
  source: RuleSource,
  folder: string,
): Promise<Idleness | undefined> {
  if (source.ignored) return WRONG_ENDING;
  for (const rival of (source.unless ?? []).map((path) =>
    isUsersOwn(path) ? path : joinPath(folder, path),
  )) {
    const [first] = await filesOfSource(files, { path: rival, extensions: ['md', 'txt'], subfolders: true });
    if (first) return passedOverFor(rival);
  }
  return undefined;
}

/** Each `@word` outside code and comments. It is an import if it names a file from the rule's own folder. */
export function importsIn(text: string): Import[] {
  if (!text.includes('@')) return [];
  const prose = text.replace(CODE_OR_COMMENT, (code) => '`'.repeat(code.length));
  return [...prose.matchAll(IMPORT)].map(({ 0: whole, 1: target = '', index }) => ({
    target,
    start: index,
    end: index + whole.length,
    isRunOn: /\S/.test(prose.charAt(index + whole.length)),
  }));
}

async function importsOf(
  files: Files,
  agent: Agent,
  { path, text }: FoundRule,
  seen: Set<string>,
  hops: number,
): Promise<FoundRule[]> {
  const found: FoundRule[] = [];
  for (const { target, isRunOn } of hops > 0 ? importsIn(text) : []) {
    const imported = resolvePath(folderOf(path), target);
    if (!imported || seen.has(imported)) continue;
    if (isRunOn) {
      const rule = agent.mayTrimImports ? await readRule(files, imported) : undefined;
      if (rule) found.push({ ...rule, unsure: true });
      continue;
    }
    seen.add(imported);
    const rule = await readRule(files, imported);
    if (rule) found.push(rule, ...(rule.idle ? [] : await importsOf(files, agent, rule, seen, hops - 1)));
  }
  return found;
}

export interface Start {
  /** The package that is worked on. */
  workFolder?: string;
  /** Without them, the answer is that for a teammate who has no settings. */
  userFiles?: Files;
}

/** Each file once, whatever links and imports lead to it. */
export async function rulesFoundBy(
  files: Files,
  agent: Agent,
  { workFolder, userFiles }: Start = {},
): Promise<FoundRule[]> {
  const around = withUserFiles(files, userFiles);
  const inner = workFolder ? [...foldersAbove(workFolder).reverse(), workFolder] : [];
  const found: FoundRule[] = [];
  const imported = new Set<string>();
  for (const source of await sourcesOf(files, agent)) {
    for (const folder of source.nested ? ['', ...inner] : ['']) {
      for (const path of await filesOfSource(files, { ...source, path: joinPath(folder, source.path) })) {
        const read = await readRule(files, path);
        if (!read) continue;
        const idle =
          (await whyPassedOver(around, source, folder)) ??
          read.idle ??
          agent.idleBecause?.(path, read.text) ??
          (await agent.idleAmong?.(around, path, read.text));
        const rule = { ...read, idle, unsure: source.unsure };
        found.push(rule);
        if (agent.expandsImports && isInForce(rule))
          found.push(...(await importsOf(files, agent, rule, imported, IMPORT_HOPS)));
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
