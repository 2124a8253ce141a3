import type { Agent } from '../../agents/agent';
import { foundRulesOf } from '../../agents/foundRules';
import { isInForce, type FoundRule } from '../../agents/loading';
import type { Bank } from '../../bank/bank';
import type { Project } from '../../project/project';

export interface LoadedFile {
  path: string;
  tokens: number;
}

export async function readLoaded(project: Project, path: string): Promise<LoadedFile[]> {
  const content = await project.workspace.files.read(path);
  return content.kind === 'text' ? [{ path, tokens: project.parsed(path, content.text).tokens }] : [];
}

export const sumOf = (files: LoadedFile[]): number => files.reduce((sum, { tokens }) => sum + tokens, 0);

/** The always-loaded rules of one agent, each text once. Pages of the bank that it imports are among them. */
export async function loadedRulesOf(project: Project, bank: Bank, agent: Agent): Promise<FoundRule[]> {
  return (await foundRulesOf(project, bank).by(agent))
    .filter(isInForce)
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);
}
