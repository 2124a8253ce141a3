import type { BankFile, PageSet } from '../../bank/bank';
import { tokensBySize } from '../../base/tokens';
import type { Project } from '../../project/project';
import type { Agent } from '../agent';
import { foundRulesOf } from '../foundRules';
import { isInForce, type FoundRule } from '../loading';

export interface LoadedFile {
  path: string;
  tokens: number;
  /** It cannot be read, so `tokens` is a guess from its size. */
  isUnread?: boolean;
}

export const loadedRule = (project: Project, { path, text, unreadBytes }: FoundRule): LoadedFile =>
  unreadBytes
    ? { path, tokens: tokensBySize(unreadBytes), isUnread: true }
    : { path, tokens: project.parsed(path, text).tokens };

export const loadedPage = ({ path, tokens, document }: BankFile): LoadedFile =>
  document ? { path, tokens } : { path, tokens, isUnread: true };

export const sumOf = (files: { tokens: number }[]): number =>
  files.reduce((sum, { tokens }) => sum + tokens, 0);

/** The always-loaded rules of one agent, each text once. Pages of the bank that it imports are among them. */
export async function loadedRulesOf(project: Project, pageSet: PageSet, agent: Agent): Promise<FoundRule[]> {
  return (await foundRulesOf(project, pageSet).by(agent))
    .filter(isInForce)
    .filter(
      ({ text, unreadBytes }, at, all) => unreadBytes || all.findIndex((other) => other.text === text) === at,
    );
}
