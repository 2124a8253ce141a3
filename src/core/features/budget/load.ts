import { AGENTS } from '../../agents/agents';
import { JOURNAL_NAMES } from '../../agents/instructions';
import { archiveFolderOf, type Bank } from '../../bank/bank';
import type { Config } from '../../bank/config';
import { ESSENTIAL_ROLES } from '../../bank/layouts';
import type { Project } from '../../project/project';
import { compareText } from '../../text/grouping';
import { baseName, isInside, joinPath } from '../../text/paths';
import { loadedRulesOf, readLoaded, sumOf } from './loadedRules';

/** docs/budget.md says how it was chosen. */
export const DEFAULT_BUDGET = 25_000;

/** Agents load these folders with all that is below them. */
const RULE_FOLDERS = ['.kilocode/rules', '.kilo/rules', '.roo/rules', '.claude/rules', '.clinerules'];

export interface LoadPart {
  path: string;
  tokens: number;
  kind: 'bank' | 'rules';
}

export interface Load {
  limit: number;
  total: number;
  /** What each task loads, largest first. */
  parts: LoadPart[];
}

/** The folder of rules that holds the bank, if one does. */
export const ruleFolderOf = (bank: Bank): string | undefined =>
  RULE_FOLDERS.find((folder) => isInside(folder, bank.dir));

async function journalOf(project: Project, bank: Bank): Promise<{ path: string; tokens: number }[]> {
  for (const name of JOURNAL_NAMES) {
    const journal = await readLoaded(project, joinPath(bank.dir, name));
    if (journal.length > 0) return journal;
  }
  return [];
}

function loadedPagesOf(bank: Bank, { reading }: Config): { path: string; tokens: number }[] {
  if (bank.layout === 'indexed') return bank.files.filter(({ role }) => role === 'active');
  const isLoadedWhole = ruleFolderOf(bank) !== undefined;
  const isDecisionLog = (path: string): boolean =>
    bank.layout === 'roo' && /^decision[-_ ]?log\.md$/i.test(baseName(path));
  return bank.files.filter(
    ({ path, core, role }) =>
      !isInside(archiveFolderOf(bank).toLowerCase(), path.toLowerCase()) &&
      (isLoadedWhole ||
        (reading === 'essentials' ? core && ESSENTIAL_ROLES.includes(role) : core || isDecisionLog(path))),
  );
}

/** For one of these agents: the one that loads most. It starts no process. */
export async function loadOf(project: Project, bank: Bank, agents = AGENTS): Promise<Load> {
  const [config, journal, rules] = await Promise.all([
    project.config(),
    journalOf(project, bank),
    loadedRulesOf(project, bank, agents),
  ]);
  const all = [
    ...rules.map(({ path, tokens }): LoadPart => ({ path, tokens, kind: 'rules' })),
    ...[...loadedPagesOf(bank, config), ...journal].map(({ path, tokens }): LoadPart => ({
      path,
      tokens,
      kind: 'bank',
    })),
  ];
  const parts = [...new Map(all.map((part) => [part.path, part])).values()].sort(
    (a, b) => b.tokens - a.tokens || compareText(a.path, b.path),
  );
  return { limit: config.budget ?? DEFAULT_BUDGET, total: sumOf(parts), parts };
}
