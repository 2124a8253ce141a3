import type { Agent } from '../../agents/agent';
import { AGENTS, agentsInUse } from '../../agents/agents';
import { foundRulesOf } from '../../agents/foundRules';
import { importsIn, isInForce } from '../../agents/loading';
import type { Bank } from '../../bank/bank';
import { compareText } from '../../base/grouping';
import { folderOf, resolvePath } from '../../base/paths';
import type { Document } from '../../markdown/document';
import type { Project } from '../../project/project';

/** A rule file that loads for every task. */
export interface StandingRule {
  path: string;
  document: Document;
  tokens: number;
  /** The agents in use that load it; where none does, as with a lone AGENTS.md, all that would. */
  agents: Agent[];
  /** Those of them that the project shows a sign of. */
  inUse: Agent[];
  isUnread: boolean;
}

/** Such a file loads with the rule that imports it, whatever its own header says. */
export const importedAmong = (rules: StandingRule[]): Set<string> =>
  new Set(
    rules.flatMap(({ path, document }) =>
      importsIn(document.text).flatMap(({ target }) => resolvePath(folderOf(path), target) ?? []),
    ),
  );

/** Largest first, without the pages of the banks that a rule imports. */
export async function standingRulesOf(project: Project, banks: Bank[]): Promise<StandingRule[]> {
  const found = foundRulesOf(project, { files: [] });
  const used = await agentsInUse(found.files);
  const pages = new Set(banks.flatMap(({ files }) => files.map(({ path }) => path)));
  const byFile = new Map<string, StandingRule>();
  for (const agent of AGENTS) {
    for (const { path, text, unreadBytes } of (await found.by(agent)).filter(isInForce)) {
      const real = found.files.realPath?.(path) ?? path;
      if (pages.has(real)) continue;
      const { document, tokens } = project.parsed(real, text);
      const rule = byFile.get(real) ?? {
        path: real,
        document,
        tokens,
        agents: [],
        inUse: [],
        isUnread: !!unreadBytes,
      };
      rule.agents.push(agent);
      if (used.includes(agent)) rule.inUse.push(agent);
      byFile.set(real, rule);
    }
  }
  return [...byFile.values()]
    .map((rule) => (rule.inUse.length > 0 ? { ...rule, agents: rule.inUse } : rule))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.path, b.path));
}
