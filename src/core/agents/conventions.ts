// What several agents' models have in common.
import pluginCall from '../../../templates/packs/plugin-call.js.txt';
import { message } from '../base/message';
import { fillTemplate } from '../base/template';
import type { Json } from '../changes/jsonEdits';
import { findBlock } from '../changes/managedBlock';
import type { Setup } from '../changes/parts';
import type { AgentName, Idleness, RulePlace, RuleSource } from './agent';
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

/** For an agent that drops the end of a long file, where our block is. */
export function cutOff(text: string, limit: number, sizeOf: (text: string) => number): Idleness | undefined {
  const block = findBlock(text);
  if (!('range' in block) || sizeOf(text.slice(0, block.range.end)) <= limit) return undefined;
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
