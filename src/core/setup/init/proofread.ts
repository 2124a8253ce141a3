import type { Bank } from '../../bank/bank';
import { configOf, CONFIG_FILE } from '../../bank/config';
import { Draft } from '../../changes/draft';
import { checkProject } from '../../check/check';
import { Project } from '../../project/project';
import type { Facts } from './fact';
import type { Page } from './pages';

/** A README can be out of date too. This checks the pages before they exist and drops the lines with findings. */
export async function withoutStaleLines(
  project: Project,
  bank: Bank,
  pages: Page[],
  facts: Facts,
): Promise<Facts> {
  const { workspace } = project;
  // Git does not list the pages yet, so the configuration has to lead to them.
  const config = {
    path: CONFIG_FILE,
    text: JSON.stringify({ ...(await configOf(project)), folder: bank.dir }),
  };
  const files = new Draft(workspace.files);
  for (const { path, text } of [...pages, config]) await files.write(path, text);
  const { findings } = await checkProject(new Project({ ...workspace, files }));
  const flagged = new Set(
    findings
      .filter(({ rule, severity }) => severity !== 'info' || rule.startsWith('stale-'))
      .flatMap((finding) => [finding, ...finding.related])
      .map(({ file, line }) => pages.find(({ path }) => path === file)?.text.split('\n')[line - 1]),
  );
  return Object.fromEntries(
    Object.entries(facts).map(([slot, lines]) => [
      slot,
      lines.filter(({ text }) => !flagged.has(text) && !flagged.has(`- ${text}`)),
    ]),
  );
}
