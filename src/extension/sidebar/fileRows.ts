import { l10n, ThemeColor, ThemeIcon, TreeItemCollapsibleState, type Uri } from 'vscode';
import type { Bank, BankFile, MissingFile, Role } from '../../core/bank/bank';
import { CORE_ROLES } from '../../core/bank/layouts';
import { indexBy } from '../../core/base/grouping';
import { baseName, joinPath, relativePath } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import type { Section } from '../../core/markdown/document';
import { badgeFor } from '../providers/badges';
import type { CheckedProject } from '../state/checkedProject';
import { ageOf, joined, problemsOf, reviewOf, shortTokensOf, tokensOf, worstOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { translate } from '../ui/wording';
import type { Row } from './row';

const FINDINGS_IN_TOOLTIP = 5;
const PAGES_LISTED = 5;

/** The core files in their hierarchy's order, a missing one in its place, then the rest. */
export function fileRows(project: CheckedProject, bank: Bank): Row[] {
  const entries: (BankFile | MissingFile)[] = bank.files.filter(({ core }) => core);
  const rank = (role: Role): number => CORE_ROLES.findIndex((core) => core === role);
  for (const missing of bank.missing) {
    const next = entries.findIndex(({ role }) => rank(role) > rank(missing.role));
    entries.splice(next < 0 ? entries.length : next, 0, missing);
  }
  const core = entries.map((entry) =>
    'tokens' in entry ? fileRow(project, bank, entry) : missingRow(project, bank, entry),
  );
  const others = bank.files.filter((file) => !file.core);
  if (others.length <= PAGES_LISTED) return [...core, ...others.map((file) => fileRow(project, bank, file))];
  return [...core, ...folderRows(project, bank, bank.dir, l10n.t('Other pages'), others)];
}

/** Many pages would push all else out of view, so they are folded into their folders. */
function folderRows(
  project: CheckedProject,
  bank: Bank,
  folder: string,
  label: string,
  files: BankFile[],
): Row[] {
  const paths = new Set(files.map(({ path }) => path));
  const findings = project.report?.findings.filter(({ file }) => paths.has(file)) ?? [];
  const below = indexBy(files, ({ path }) => /^[^/]*(?=\/)/.exec(relativePath(folder, path))?.[0] ?? '');
  const children = (): Row[] => [
    ...[...below].flatMap(([name, inner]) =>
      name ? folderRows(project, bank, joinPath(folder, name), name, inner) : [],
    ),
    ...(below.get('') ?? []).map((file) => ({ ...fileRow(project, bank, file), label: baseName(file.path) })),
  ];
  return [
    {
      project,
      id: `${project.root}:${bank.dir}:${folder}/`,
      label,
      description: joined(
        String(files.length),
        shortTokensOf(files.reduce((sum, { tokens }) => sum + tokens, 0)),
      ),
      tooltip: joined(folder, problemsOf(findings)),
      resourceUri: badgeFor(findings),
      iconPath: iconFor(findings, 'files'),
      collapsibleState: TreeItemCollapsibleState.Collapsed,
      children,
    },
  ];
}

export function iconFor(findings: Finding[], otherwise: string): ThemeIcon {
  const worst = worstOf(findings);
  if (worst === 'error') return new ThemeIcon('error', new ThemeColor('list.errorForeground'));
  if (worst === 'warning') return new ThemeIcon('warning', new ThemeColor('list.warningForeground'));
  return new ThemeIcon(worst ?? otherwise);
}

function fileRow(project: CheckedProject, bank: Bank, file: BankFile): Row {
  const uri = project.uriOf(file.path);
  const findings = project.report?.findings.filter((finding) => finding.file === file.path) ?? [];
  const review = project.report?.reviews[file.path];
  const label = relativePath(bank.dir, file.path);
  const tokens = file.document && tokensOf(file.tokens);
  const sections = withoutTitle(file.document?.sections ?? []);
  return {
    project,
    file: file.path,
    id: `${project.root}:${bank.dir}:${file.path}`,
    label,
    description: joined(ageOf(review), file.document && shortTokensOf(file.tokens)),
    resourceUri: badgeFor(findings),
    accessibilityInformation: { label: `${label}, ${joined(problemsOf(findings), ageOf(review), tokens)}` },
    tooltip: [
      joined(file.path, problemsOf(findings), tokens),
      reviewOf(review),
      ...findings.slice(0, FINDINGS_IN_TOOLTIP).map(({ message }) => `• ${translate(message)}`),
      findings.length > FINDINGS_IN_TOOLTIP && l10n.t('The rest are in the Problems panel.'),
    ]
      .filter(Boolean)
      .join('\n'),
    iconPath: iconFor(findings, file.role === 'record' ? 'history' : 'file'),
    contextValue: 'file',
    command: openAt(uri),
    ...opensTo(project, uri, sections),
  };
}

/** A lone top heading only repeats the file's name. */
function withoutTitle(sections: Section[]): Section[] {
  const [first] = sections;
  return sections.length === 1 && first?.level === 1 && first.children.length > 0 ? first.children : sections;
}

function opensTo(project: CheckedProject, uri: Uri, sections: Section[]): Partial<Row> {
  if (sections.length === 0) return {};
  return {
    collapsibleState: TreeItemCollapsibleState.Collapsed,
    children: () =>
      sections.map((section) => ({
        project,
        label: section.title || l10n.t('(untitled)'),
        iconPath: new ThemeIcon('symbol-number'),
        contextValue: 'section',
        command: openAt(uri, section.line),
        ...opensTo(project, uri, section.children),
      })),
  };
}

function missingRow(project: CheckedProject, bank: Bank, { path }: MissingFile): Row {
  const label = relativePath(bank.dir, path);
  const description = l10n.t('missing · create');
  return {
    project,
    file: path,
    label,
    description,
    accessibilityInformation: { label: `${label}, ${description}` },
    tooltip: l10n.t('Create {0} from what the project says about itself.', path),
    iconPath: new ThemeIcon('new-file', new ThemeColor('disabledForeground')),
    contextValue: 'missing',
    command: {
      command: 'memoryBank.createFile',
      title: l10n.t('Create'),
      arguments: [{ project, file: path }],
    },
  };
}
