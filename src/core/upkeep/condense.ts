import template from '../../../templates/condense-brief.md';
import { banksByLoad } from '../agents/budget/banksByLoad';
import type { LoadPart } from '../agents/budget/load';
import { archiveFolderOf, type Bank } from '../bank/bank';
import { findBanks } from '../bank/discovery';
import { ancestorOf, provenanceEdits, provenanceOf } from '../bank/provenance';
import { isReview } from '../bank/reviewChange';
import { inEnglish, message } from '../base/message';
import { joinPath } from '../base/paths';
import { asFolder, listSection } from '../base/quoting/fencing';
import { fillTemplate } from '../base/template';
import { estimateTokens } from '../base/tokens';
import type { ChangePlan } from '../changes/plan';
import { checkProject, type Report } from '../check/check';
import type { Document } from '../markdown/document';
import { markerPattern } from '../markdown/markers';
import type { Project } from '../project/project';

/** Characters for each list, so that a chat link can carry the brief. */
const ROOM = { files: 900, sections: 1400, repeats: 1400, provenance: 1600 };
const SECTIONS_SHOWN = 10;

/** A smaller loss of tokens is an ordinary edit. */
const CONDENSED_BELOW = 0.95;

function largestSections(bank: Bank, parts: LoadPart[]): string[] {
  return bank.files
    .filter((file) => parts.some(({ path }) => path === file.path))
    .flatMap(({ path, document }) => {
      if (!document) return [];
      const [title, ...others] = document.sections;
      return (others.length === 0 ? (title?.children ?? []) : document.sections).map((section) => ({
        place: `${path}:${section.line}`,
        title: section.title,
        tokens: estimateTokens(document.text.slice(section.range.start, section.range.end)),
      }));
    })
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, SECTIONS_SHOWN)
    .map(({ place, title, tokens }) => `${tokens} ${place} ${title}`);
}

async function provenanceRows(project: Project, bank: Bank, parts: LoadPart[]): Promise<string[]> {
  const rows: string[] = [];
  for (const { path } of parts) {
    const document = bank.files.find((file) => file.path === path)?.document;
    const provenance = document && provenanceOf(document);
    if (!provenance) continue;
    const ancestor = await ancestorOf(project, path, document.text);
    const addition = provenance.lineage.includes(ancestor) ? '' : `; add to lineage: ${ancestor}`;
    rows.push(`${path}: compaction_generation: ${provenance.generation + 1}${addition}`);
  }
  return rows;
}

/** Asks the user's agent to shorten the heaviest bank, for when archiving is not enough. */
export async function condenseBrief(project: Project, options: { budget?: number } = {}): Promise<string> {
  const [[{ bank, parts, total, limit }], report] = await Promise.all([
    banksByLoad(project, options.budget),
    checkProject(project),
  ]);
  const repeats = report.findings
    .filter(({ rule, file }) => rule === 'duplicate-content' && parts.some(({ path }) => path === file))
    .map(({ file, line, message: reason }) => `${file}:${line} ${inEnglish(reason)}`);
  const sizes = parts.map(
    ({ path, tokens, kind }) => `${tokens} ${path}${kind === 'rules' ? ' (rules)' : ''}`,
  );
  return fillTemplate(template, {
    folder: asFolder(bank.dir),
    archive: asFolder(archiveFolderOf(bank)),
    topics: asFolder(joinPath(bank.dir, 'topics')),
    tokens: String(total),
    budget: String(limit),
    goal: total > limit ? `Cut at least ${total - limit}.` : 'It fits, so cut only what is repeated.',
    sections: [
      ...listSection('Tokens by file', sizes, ROOM.files),
      ...listSection('Largest sections', largestSections(bank, parts), ROOM.sections),
      ...listSection('Said twice', repeats, ROOM.repeats),
      ...listSection(
        'Front matter to set in each of these files that you condense, keeping its earlier lineage',
        await provenanceRows(project, bank, parts),
        ROOM.provenance,
      ),
    ].join('\n\n'),
  });
}

/** Archiving shortens a file too, but rewrites nothing. */
function wasCondensed(before: Document, after: Document): boolean {
  const [old = '', now = ''] = [before, after].map(({ text, frontMatter }) =>
    text.slice(frontMatter?.range.end ?? 0),
  );
  const [was, is] = [old, now].map((text) => text.match(markerPattern('archive'))?.join());
  return estimateTokens(now) < CONDENSED_BELOW * estimateTokens(old) && (was === is || isReview(old, now));
}

/** Sets the values that the brief gave, in the files that were condensed since `before` and lack them. */
export async function planProvenance(project: Project, before: Report): Promise<ChangePlan> {
  const plan: ChangePlan = { title: message('Record that files were condensed'), changes: [], notes: [] };
  const earlier = new Map(
    before.banks.flatMap(({ files }) => files).map((file) => [file.path, file.document]),
  );
  for (const { path, document } of (await findBanks(project)).flatMap(({ files }) => files)) {
    const old = earlier.get(path);
    const was = old && provenanceOf(old);
    if (!document || !was || !wasCondensed(old, document)) continue;
    if (!document.frontMatter) {
      plan.notes.push(message('{0} has lost its front matter, so its provenance cannot be recorded.', path));
      continue;
    }
    const isExtended = provenanceOf(document)?.lineage.some((entry) => !was.lineage.includes(entry));
    const ancestors = isExtended ? [] : [await ancestorOf(project, path, old.text)];
    const lineage = [...new Set([...was.lineage, ...ancestors])];
    const edits = provenanceEdits(document, { generation: was.generation + 1, lineage });
    if (edits.length > 0) plan.changes.push({ kind: 'edit', path, expected: document.text, edits });
  }
  return plan;
}
