import type { Bank } from '../../bank/bank';
import { isInside } from '../../base/paths';
import { asMarkdownLine } from '../../base/quoting/markdownLine';
import { estimateTokens } from '../../base/tokens';
import { isRoutine } from '../../project/history';
import type { Project } from '../../project/project';

const MAX_COMMITS = 6;
const MAX_SUBJECT_TOKENS = 45;

export async function recentLines(project: Project, bank: Bank): Promise<string[]> {
  const isWork = (path: string): boolean =>
    isInside(bank.home, path) && (bank.dir === bank.home || !isInside(bank.dir, path));
  const lines = new Map<string, string>();
  for (const { date, subject, changes } of (await project.history())?.commits ?? []) {
    if (lines.size === MAX_COMMITS) break;
    if (isRoutine(subject) || !changes.some(({ path }) => isWork(path))) continue;
    const text = asMarkdownLine(subject);
    if (text && !lines.has(text) && estimateTokens(text) <= MAX_SUBJECT_TOKENS)
      lines.set(text, `${date}: ${text}`);
  }
  return [...lines.values()];
}
