import { Disposable, EventEmitter, window, workspace, type TextDocument, type Uri } from 'vscode';
import type { Bank, BankFile } from '../../core/bank/bank';
import { isInside } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import type { Loss } from '../../core/losses/losses';
import { CheckedProject } from './checkedProject';
import { affectsReport, isChecked } from './relevance';

/** The checked projects of this window. Views and providers read it and redraw on `onDidChange`. */
export class Projects implements Disposable {
  all: CheckedProject[] = [];
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: Disposable;

  constructor() {
    const files = workspace.createFileSystemWatcher('**');
    this.subscriptions = Disposable.from(
      this.changed,
      files,
      files.onDidCreate((uri) => this.fileChanged(uri, 'existence')),
      files.onDidDelete((uri) => this.fileChanged(uri, 'existence')),
      files.onDidChange((uri) => this.fileChanged(uri, 'content')),
      workspace.onDidSaveTextDocument(({ uri }) => this.fileChanged(uri, 'content')),
      workspace.onDidChangeTextDocument(({ document }) => this.textChanged(document)),
      // Closing a document can discard unsaved text.
      workspace.onDidCloseTextDocument((document) => this.textChanged(document)),
      workspace.onDidChangeWorkspaceFolders(() => this.followFolders()),
      workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      window.onDidChangeWindowState(() => this.all.forEach((project) => project.refreshIfDayChanged())),
    );
    this.followFolders();
  }

  /** A bank that two nested workspace folders both hold belongs to the inner one. */
  banksOf(project: CheckedProject): Bank[] {
    const taken = this.innerBankDirs(project);
    return project.report?.banks.filter((bank) => !taken.includes(bank.dir)) ?? [];
  }

  get withBank(): CheckedProject[] {
    return this.all.filter((project) => this.banksOf(project).length > 0);
  }

  findingsOf(project: CheckedProject): Finding[] {
    const taken = this.innerBankDirs(project);
    return project.report?.findings.filter(({ file }) => !taken.some((dir) => isInside(dir, file))) ?? [];
  }

  lossesOf(project: CheckedProject): Loss[] {
    const isInners = ({ path }: Loss): boolean =>
      this.all.some(
        (inner) =>
          project.pathOf(inner.folder.uri) &&
          inner.losses.some((loss) => project.pathOf(inner.uriOf(loss.path)) === path),
      );
    const taken = this.innerBankDirs(project);
    return project.losses.filter((loss) => !isInners(loss) && !taken.some((dir) => isInside(dir, loss.path)));
  }

  /** The bank file at that address. A window that has just opened waits for its first check. */
  async pageAt(uri: Uri): Promise<{ project: CheckedProject; bank: Bank; file: BankFile } | undefined> {
    for (const project of this.all) {
      const path = project.pathOf(uri);
      if (path && !project.report && !project.failure) await project.settled();
      for (const bank of path ? this.banksOf(project) : []) {
        const file = bank.files.find((each) => each.path === path);
        if (file) return { project, bank, file };
      }
    }
    return undefined;
  }

  async refresh(): Promise<void> {
    await Promise.all(this.all.map((project) => project.refresh()));
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const project of this.all) project.dispose();
  }

  private innerBankDirs(outer: CheckedProject): string[] {
    return this.all
      .filter((inner) => outer.pathOf(inner.folder.uri))
      .flatMap(
        (inner) => inner.report?.banks.flatMap(({ dir }) => outer.pathOf(inner.uriOf(dir)) ?? []) ?? [],
      );
  }

  private followFolders(): void {
    const before = this.all;
    this.all = (workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(
        (folder) =>
          before.find(({ root }) => root === folder.uri.fsPath) ??
          new CheckedProject(folder, () => this.changed.fire()),
      );
    for (const project of before) if (!this.all.includes(project)) project.dispose();
    this.changed.fire();
  }

  private fileChanged(uri: Uri, event: 'content' | 'existence'): void {
    for (const project of this.all) {
      const file = project.pathOf(uri);
      if (file && project.recorder.guards(file)) project.recorder.written();
      if (file && affectsReport(project, file, event)) project.diskChanged();
    }
  }

  private textChanged({ uri }: TextDocument): void {
    for (const project of this.all) {
      const file = project.pathOf(uri);
      if (file && isChecked(project, file)) project.textChanged();
    }
  }
}
