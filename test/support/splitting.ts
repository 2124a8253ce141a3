// What a split must leave as it was, in a form that does not tell where a line stands.
import { findBanks } from '../../src/core/bank/discovery';
import { textOfLine } from '../../src/core/base/range';
import { checkProject } from '../../src/core/check/check';
import { anchorsOf, findAnchor, linksOf } from '../../src/core/markdown/links';
import type { Project } from '../../src/core/project/project';
import { statementsOf } from '../../src/core/verdicts/statements/statements';
import { wordingOf } from '../../src/core/verdicts/statements/wording';

/** These are reported once for a page or a passage, so their number follows the pages'. */
const OF_THE_PAGE = ['oversized', 'duplicate-content', 'garbled'];

const withoutTargets = (line: string) =>
  line.replace(/\]\([^()]*\)|(?<=\]: |href="|src="|@)\S+/g, '').trimEnd();

export async function contentsOf(project: Project) {
  const banks = await findBanks(project);
  const pages = banks.flatMap(({ files }) =>
    files.flatMap(({ path, document }) => (document ? { path, document } : [])),
  );
  const documentOf = (path: string) => pages.find((page) => page.path === path)?.document;
  const lineAt = (path: string, line: number) => {
    const document = documentOf(path);
    return document ? wordingOf(textOfLine(document, line)) : path;
  };
  const [report, tree] = [await checkProject(project), await project.tree()];
  const findings = report.findings.filter(({ rule }) => !OF_THE_PAGE.includes(rule));
  const stale = findings.filter(({ rule }) => rule.startsWith('stale-'));
  return {
    lines: pages.flatMap(({ document }) => document.text.split(/\r?\n/).map(withoutTargets).filter(Boolean)),
    /** Each link with the file, or the heading, that it leads to. */
    links: pages.flatMap(({ path, document }) =>
      linksOf(path, document).flatMap((link) => {
        const target = documentOf(link.path);
        const anchor = target && link.anchor && findAnchor(anchorsOf(target), link.anchor);
        const from = withoutTargets(textOfLine(document, link.line));
        if (anchor) return `${from} → ${lineAt(link.path, anchor.line)}`;
        return target || tree.has(link.path) ? `${from} → ${link.path}` : [];
      }),
    ),
    staleLines: stale.map(({ rule, severity, file, line }) => `${rule} ${severity} ${lineAt(file, line)}`),
    otherFindings: findings
      .filter((finding) => !stale.includes(finding))
      .map(
        ({ rule, severity, file, line, isWholeFile }) =>
          `${rule} ${severity} ${isWholeFile ? file : lineAt(file, line)}`,
      ),
    statements: [...new Set(banks.flatMap(statementsOf).map(({ id, text }) => `${id} ${wordingOf(text)}`))],
  };
}

/** The items of the first list that the second has fewer of. */
export function lacking(items: string[], others: string[]) {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return items.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item)! < 0);
}
