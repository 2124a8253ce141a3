import type { Bank, BankFile } from '../../bank/bank';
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

const unread = (path: string, bytes: number): LoadedFile => ({
  path,
  tokens: tokensBySize(bytes),
  isUnread: true,
});

export const loadedRule = (project: Project, { path, text, unreadBytes }: FoundRule): LoadedFile =>
  unreadBytes ? unread(path, unreadBytes) : { path, tokens: project.parsed(path, text).tokens };

export const loadedPage = ({ path, tokens, document }: BankFile): LoadedFile =>
  document ? { path, tokens } : { path, tokens, isUnread: true };

export async function readLoaded(project: Project, path: string): Promise<LoadedFile[]> {
  const content = await project.workspace.files.read(path);
  if (content.kind === 'unreadable' && content.bytes) return [unread(path, content.bytes)];
  return content.kind === 'text' ? [{ path, tokens: project.parsed(path, content.text).tokens }] : [];
}

export const sumOf = (files: LoadedFile[]): number => files.reduce((sum, { tokens }) => sum + tokens, 0);

/** The always-loaded rules of one agent, each text once. Pages of the bank that it imports are among them. */
export async function loadedRulesOf(project: Project, bank: Bank, agent: Agent): Promise<FoundRule[]> {
  return (await foundRulesOf(project, bank).by(agent))
    .filter(isInForce)
    .filter(
      ({ text, unreadBytes }, at, all) => unreadBytes || all.findIndex((other) => other.text === text) === at,
    );
}
