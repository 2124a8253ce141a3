import {
  commands,
  Disposable,
  EventEmitter,
  l10n,
  ThemeColor,
  ThemeIcon,
  TreeItemCollapsibleState,
  window,
  workspace,
  type LogOutputChannel,
  type TreeDataProvider,
  type TreeView,
  TreeItemCheckboxState,
} from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { CONFIG_FILE } from '../../core/bank/config';
import { UserError } from '../../core/base/message';
import { isInside, joinPath, relativePath } from '../../core/base/paths';
import { withoutSecrets } from '../../core/base/secrets/mask';
import { badgeFor } from '../providers/badges';
import type { CheckedProject } from '../state/checkedProject';
import type { FollowUps } from '../state/followUps';
import type { Projects } from '../state/projects';
import { joined, problemsOf, shortTokensOf, tokensOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { explain, forLog, translate, withoutLinks } from '../ui/wording';
import { agentRows } from './agentRows';
import { budgetRows } from './budgetRows';
import { fileRows, iconFor } from './fileRows';
import { noteOnLaterFolders } from './laterFolders';
import { lossRows } from './lossRows';
import { outcomeRows } from './outcomeRows';
import type { Row } from './row';
import { unrecordedRows } from './unrecordedRows';
import { workRows } from './workRows';

export class BankTree implements TreeDataProvider<Row>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: TreeView<Row>;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly projects: Projects,
    private readonly followUps: FollowUps,
    private readonly log: LogOutputChannel,
  ) {
    const view = (this.view = window.createTreeView('memoryBank.files', {
      treeDataProvider: this,
      manageCheckboxStateManually: true,
    }));
    const update = (): void => {
      const state = this.state();
      view.message = state === 'found' ? this.notices() : undefined;
      view.badge = this.badge();
      void commands.executeCommand('setContext', 'memoryBank.state', state);
      this.changed.fire();
    };
    this.subscriptions = Disposable.from(
      view,
      this.changed,
      projects.onDidChange(update),
      followUps.onDidChange(update),
      view.onDidChangeCheckboxState(async ({ items }) => {
        for (const [row, state] of items)
          await commands.executeCommand('memoryBank.tick', {
            ...row,
            done: state === TreeItemCheckboxState.Checked,
          });
        // A tick that was refused must not stay on show.
        update();
      }),
    );
    update();
  }

  getTreeItem(row: Row): Row {
    for (const part of ['label', 'description', 'tooltip'] as const) {
      const text = row[part];
      if (typeof text === 'string') row[part] = withoutSecrets(text);
    }
    // A screen reader would otherwise get the tooltip alone.
    row.accessibilityInformation ??= { label: [row.label, row.description].filter(Boolean).join(', ') };
    return row;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return parent.children?.() ?? [];
    const { all } = this.projects;
    // In a window with several folders, each row has to say whose it is, even a lone bank's.
    const ownerOf = ({ folder }: CheckedProject): string | undefined =>
      all.length > 1 ? folder.name : undefined;
    const failures = all.filter(({ failure }) => failure).map(failureRow);
    const losses = all.flatMap((project) =>
      lossRows(project, this.projects.lossesOf(project), ownerOf(project)),
    );
    const banks = all.flatMap((project) =>
      this.projects.banksOf(project).map((bank) => this.bankRow(project, bank)),
    );
    const outcomes = all
      .flatMap((project) => this.followUps.of(project) ?? [])
      .flatMap((followUp) => outcomeRows(followUp, ownerOf(followUp.project)));
    const isAlone = banks.length === 1 && all.length === 1;
    return [...failures, ...losses, ...(isAlone ? await this.getChildren(banks[0]) : banks), ...outcomes];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Chooses the welcome text and the title bar's buttons. */
  private state(): 'found' | 'failed' | 'checking' | 'none' {
    const { all } = this.projects;
    if (all.some(({ report }) => report?.banks.length)) return 'found';
    if (all.some(({ failure }) => failure)) return 'failed';
    return all.some(({ report }) => !report) ? 'checking' : 'none';
  }

  /** Hints are only likely, so they do not call for attention. */
  private badge(): { value: number; tooltip: string } | undefined {
    const problems = this.projects.all
      .flatMap((project) => this.projects.findingsOf(project))
      .filter(({ severity }) => severity !== 'info');
    const tooltip = problemsOf(problems);
    // Some versions of the editor keep the old badge when it is unset.
    return tooltip ? { value: problems.length, tooltip } : this.view.badge && { value: 0, tooltip: '' };
  }

  private notices(): string | undefined {
    const { all } = this.projects;
    const notices = all.flatMap(({ folder, report }) =>
      (report?.banks.length ? report.notices : []).map((notice) =>
        all.length > 1 ? `${folder.name}: ${translate(notice)}` : translate(notice),
      ),
    );
    for (const { recorder } of all) {
      if (recorder.failure) notices.push(l10n.t('No snapshots are taken: {0}', explain(recorder.failure)));
    }
    const onRules = noteOnLaterFolders(this.projects.withBank);
    if (onRules) notices.push(onRules);
    if (!workspace.isTrusted) notices.unshift(l10n.t('Restricted Mode.'));
    return withoutLinks([...new Set(notices)].join(' ')) || undefined;
  }

  private bankRow(project: CheckedProject, bank: Bank): Row {
    const findings = this.projects.findingsOf(project).filter(({ file }) => isInside(bank.dir, file));
    const folder = relativePath(bank.home, bank.dir);
    const needsRoot = this.projects.all.length > 1 || bank.home === '';
    return {
      project,
      bank: bank.dir,
      id: `${project.root}:${bank.dir}`,
      label: joinPath(needsRoot ? project.folder.name : '', bank.home),
      description: joined(folder === 'memory-bank' ? undefined : folder, shortTokensOf(bank.tokens)),
      tooltip: joined(project.uriOf(bank.dir).fsPath, problemsOf(findings), tokensOf(bank.tokens)),
      resourceUri: badgeFor(findings),
      iconPath: iconFor(findings, 'book'),
      contextValue: 'bank',
      collapsibleState: TreeItemCollapsibleState.Expanded,
      children: async () => [
        ...workRows(project, bank),
        ...fileRows(project, bank),
        ...(await this.overviewRows(project, bank)),
      ],
    };
  }

  /** The files are still listed when this fails. */
  private async overviewRows(project: CheckedProject, bank: Bank): Promise<Row[]> {
    const overview = await project.overviewOf(bank).catch((error) => this.log.error(forLog(error)));
    if (!overview) return [];
    return [
      ...unrecordedRows(project, bank, overview.unrecorded),
      ...budgetRows(project, bank, overview.budget),
      ...agentRows(project, bank, overview.agents),
    ];
  }
}

function failureRow(project: CheckedProject): Row {
  const label = l10n.t('Cannot check {0}', project.folder.name);
  const reason = explain(project.failure);
  const isConfiguration = project.failure instanceof UserError && reason.includes(CONFIG_FILE);
  return {
    project,
    label,
    description: reason,
    tooltip: `${label}\n${reason}`,
    iconPath: new ThemeIcon('error', new ThemeColor('list.errorForeground')),
    command: isConfiguration
      ? openAt(project.uriOf(CONFIG_FILE))
      : { command: 'memoryBank.showLog', title: l10n.t('Show Log') },
  };
}
