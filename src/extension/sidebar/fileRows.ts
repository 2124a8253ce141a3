import type { Bank, BankFile, MissingFile, PageFile } from '../../core/bank/bank';
import { rankOf } from '../../core/bank/layouts';
import { topicsFolderOf } from '../../core/bank/topics';
import { indexBy } from '../../core/base/grouping';
import { joinPath, relativePath } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import type { Section } from '../../core/markdown/document';
import type { FolderState } from '../state/state';
import {
  ageOf,
  badgeOf,
  joined,
  problemsOf,
  reviewOf,
  shortTokensOf,
  tokensOf,
  worstOf,
} from '../ui/figures';
import { verifiedOf } from '../ui/verification';
import { l10n, translate } from '../ui/wording';
import { groupRow, type Row } from './row';

const FINDINGS_IN_TOOLTIP = 5;
const PAGES_LISTED = 5;

/** The core files in their hierarchy's order, a missing one in its place, then their topics and the rest. */
export function fileRows(folder: FolderState, bank: Bank): Row[] {
  const entries: (BankFile | MissingFile)[] = bank.files.filter(({ core }) => core);
  for (const missing of bank.missing) {
    const next = entries.findIndex(({ role }) => rankOf(role) > rankOf(missing.role));
    entries.splice(next < 0 ? entries.length : next, 0, missing);
  }
  const rowOf = (entry: BankFile | MissingFile): Row =>
    'tokens' in entry ? fileRow(folder, bank.dir, entry) : missingRow(bank, entry);
  const rows = [...entries.map(rowOf), ...topicRows(folder, bank)];
  const others = bank.files.filter(({ core, topicOf }) => !core && !topicOf);
  if (others.length <= PAGES_LISTED) return [...rows, ...others.map(rowOf)];
  return [...rows, pagesRow(folder, bank.dir, l10n.t('Other pages'), others)];
}

/** One group, which opens to the topics of each core page. */
function topicRows(folder: FolderState, bank: Bank): Row[] {
  const dir = topicsFolderOf(bank);
  const topics = bank.files.filter(({ topicOf }) => topicOf);
  const byPage = bank.files.flatMap(({ path }) => {
    const own = topics.filter(({ topicOf }) => topicOf === path);
    const label = l10n.t('From {0}', relativePath(bank.dir, path));
    return own.length > 0 ? { ...pagesRow(folder, dir, label, own), startsOpen: true } : [];
  });
  return groupRow(pagesRow(folder, dir, l10n.t('Topics'), topics), byPage);
}

/** Many pages would push all else out of view, so they are folded into their folders. */
export function pagesRow(folder: FolderState, dir: string, label: string, files: PageFile[]): Row {
  const paths = new Set(files.map(({ path }) => path));
  const findings = folder.findings.filter(({ file }) => paths.has(file));
  const below = indexBy(files, ({ path }) => /^[^/]*(?=\/)/.exec(relativePath(dir, path))?.[0] ?? '');
  return {
    label,
    description: joined(
      String(files.length),
      shortTokensOf(files.reduce((sum, { tokens }) => sum + tokens, 0)),
    ),
    tooltip: joined(dir, problemsOf(findings)),
    badge: badgeOf(findings),
    ...iconFor(findings, 'files'),
    children: [
      ...[...below].flatMap(([name, inner]) =>
        name ? pagesRow(folder, joinPath(dir, name), name, inner) : [],
      ),
      ...(below.get('') ?? []).map((file) => fileRow(folder, dir, file)),
    ],
  };
}

export function iconFor(findings: Finding[], otherwise: string): Pick<Row, 'icon' | 'tone'> {
  const worst = worstOf(findings);
  return { icon: worst ?? otherwise, tone: worst === 'info' ? undefined : worst };
}

export function fileRow(folder: FolderState, dir: string, file: PageFile): Row {
  const findings = folder.findings.filter((finding) => finding.file === file.path);
  const assessments = folder.assessments.filter(({ statement }) => statement.page.path === file.path);
  const review = folder.report?.reviews[file.path];
  const label = relativePath(dir, file.path);
  const tokens = file.document && tokensOf(file.tokens);
  return {
    file: file.path,
    label,
    description: joined(ageOf(review), file.document && shortTokensOf(file.tokens)),
    badge: badgeOf(findings),
    spoken: `${label}, ${joined(problemsOf(findings), ageOf(review), tokens)}`,
    tooltip: [
      joined(file.path, problemsOf(findings), verifiedOf(assessments), tokens),
      reviewOf(review),
      ...findings.slice(0, FINDINGS_IN_TOOLTIP).map(({ message }) => `• ${translate(message)}`),
      findings.length > FINDINGS_IN_TOOLTIP && l10n.t('The rest are in the Problems panel.'),
    ]
      .filter(Boolean)
      .join('\n'),
    ...iconFor(findings, file.role === 'record' ? 'history' : 'file'),
    contextValue: 'core' in file ? 'file' : 'instructionFile',
    action: { open: file.path },
    children: sectionRows(file.path, withoutTitle(file.document?.sections ?? [])),
  };
}

/** A lone top heading only repeats the file's name. */
function withoutTitle(sections: Section[]): Section[] {
  const [first] = sections;
  return sections.length === 1 && first?.level === 1 && first.children.length > 0 ? first.children : sections;
}

function sectionRows(file: string, sections: Section[]): Row[] {
  return sections.map(({ title, line, children }) => ({
    label: title || l10n.t('(untitled)'),
    icon: 'symbol-number',
    action: { open: file, line },
    children: sectionRows(file, children),
  }));
}

function missingRow(bank: Bank, { path: file }: MissingFile): Row {
  return {
    file,
    label: relativePath(bank.dir, file),
    description: l10n.t('missing · create'),
    tooltip: l10n.t('Create {0} from what the project says about itself.', file),
    icon: 'new-file',
    tone: 'faint',
    contextValue: 'missing',
    action: { command: 'memoryBank.createFile', on: { file } },
  };
}
