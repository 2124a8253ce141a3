// What several agents' models have in common.
import pluginCall from '../../../templates/packs/plugin-call.js.txt';
import { message } from '../base/message';
import { resolvePath } from '../base/paths';
import type { Files } from '../base/ports';
import { fillTemplate } from '../base/template';
import type { Json } from '../changes/jsonEdits';
import { findBlock } from '../changes/managedBlock';
import type { Setup } from '../changes/parts';
import type { AgentName, Idleness, IgnoreFile, RulePlace, RuleSource } from './agent';
import { leadsToBank } from './existingInstructions';
import { settingIn } from './settings';
import { MCP_SERVER } from './stub';

export const AGENTS_MD: RuleSource = { path: 'AGENTS.md' };

export const SHARED_SKILLS = '.agents/skills';

export function ruleFolder(path: string, extensions = ['md']): RuleSource {
  return { path, extensions, subfolders: true };
}

/** The second name is for a project where the first is taken by a rule that is not always applied. */
export function placesIn(folder: string, ending = 'md', header = ''): RulePlace[] {
  return ['memory-bank', 'memory-bank-keeper'].map((name) => ({
    path: `${folder}/${name}.${ending}`,
    header,
  }));
}

export function scopedBy(key: string): Idleness {
  return { reason: message('"{0}" limits it to some files.', key), broken: false };
}

export const WRONG_ENDING: Idleness = {
  reason: message('It passes over files with this ending.'),
  broken: false,
};

export const obeying =
  (...lists: IgnoreFile[]) =>
  (): Promise<IgnoreFile[]> =>
    Promise.resolve(lists);

/** An entry of OpenCode's or Kilo's `instructions`: a file, or a folder's files of one ending. Other patterns are passed over. */
function sourceOf(entry: unknown): RuleSource[] {
  const path = typeof entry === 'string' ? resolvePath('', entry) : undefined;
  const [, folder, deep, ending] = /^([^*]+)\/(\*\*\/)?\*\.(\w+)$/.exec(path ?? '') ?? [];
  if (folder && ending) return [{ path: folder, extensions: [ending], subfolders: deep !== undefined }];
  return path ? [{ path }] : [];
}

export async function instructionsListedIn(files: Files, settings: string): Promise<RuleSource[]> {
  const listed = await settingIn(files, [settings], ['instructions']);
  return Array.isArray(listed) ? listed.flatMap(sourceOf) : [];
}

/** For an agent that drops the end of a long file. `kept` is the length of what it reads. */
export function cutOff(text: string, kept: number): Idleness | undefined {
  if (text.length <= kept) return undefined;
  const block = findBlock(text);
  const isLost =
    'range' in block ? block.range.end > kept : leadsToBank(text) && !leadsToBank(text.slice(0, kept));
  if (!isLost) return undefined;
  return {
    reason: message('The file is so long that its end is cut off, and the instructions with it.'),
    broken: true,
  };
}

export function mcpEntry(path: string, key: string, value: Json): Promise<Setup> {
  return Promise.resolve({ parts: [{ kind: 'member', path, at: [key, MCP_SERVER], value }] });
}

/** A plugin is one file, so each carries the lines that call the tool. */
export function pluginText(template: string, agent: AgentName): string {
  return fillTemplate(template, { call: fillTemplate(pluginCall, { agent }).trim() });
}
