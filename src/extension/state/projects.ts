import { Disposable, EventEmitter, window, workspace, type TextDocument, type Uri } from 'vscode';
import { hasPages, pageSetsOf } from '../../core/agents/pages/pages';
import type { Bank, PageFile, PageSet } from '../../core/bank/bank';
import type { Loss } from '../../core/losses/losses';
import { CheckedProject } from './checkedProject';
import { affectsReport, isChecked } from './relevance';
import { windowStateOf, type FolderState, type WindowState } from './state';

/** The projects of this window and their one state, from which every view is drawn. */
export class Projects implements Disposable {
  all: CheckedProject[] = [];
  state: WindowState = windowStateOf([], workspace.isTrusted);
  private readonly changed = new EventEmitter<WindowState>();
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

  folderOf({ root }: CheckedProject): FolderState | undefined {
    return this.state.folders.find((folder) => folder.root === root);
  }

  banksOf(project: CheckedProject): Bank[] {
    return this.folderOf(project)?.banks ?? [];
  }

  get withBank(): CheckedProject[] {
    return this.all.filter((project) => this.banksOf(project).length > 0);
  }

  /** Those with a bank or instruction files. */
  get withPages(): CheckedProject[] {
    return this.all.filter((project) => {
      const folder = this.folderOf(project);
      return folder && hasPages(folder);
    });
  }

  lossesOf(project: CheckedProject): Loss[] {
    return this.folderOf(project)?.losses ?? [];
  }

  /** The page at that address. A window that has just opened waits for its first check. */
  async pageAt(uri: Uri): Promise<{ project: CheckedProject; pageSet: PageSet; file: PageFile } | undefined> {
    for (const project of this.all) {
      const path = project.pathOf(uri);
      if (path && !project.report && !project.state.failure) await project.settled();
      const folder = this.folderOf(project);
      for (const pageSet of path && folder ? pageSetsOf(folder) : []) {
        const file = pageSet.files.find((each) => each.path === path);
        if (file) return { project, pageSet, file };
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

  private publish(): void {
    const projects = this.all.map(({ state, root, folder }) => ({ ...state, root, name: folder.name }));
    this.state = windowStateOf(projects, workspace.isTrusted);
    this.changed.fire(this.state);
  }

  private followFolders(): void {
    const before = this.all;
    this.all = (workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(
        (folder) =>
          before.find(({ root }) => root === folder.uri.fsPath) ??
          new CheckedProject(folder, () => this.publish()),
      );
    for (const project of before) if (!this.all.includes(project)) project.dispose();
    this.publish();
  }

  private fileChanged(uri: Uri, event: 'content' | 'existence'): void {
    for (const project of this.all) {
      const file = project.pathOf(uri);
      if (file && project.recorder.guards(file)) project.recorder.written();
      if (file && affectsReport(project.state, file, event)) project.diskChanged();
    }
  }

  private textChanged({ uri }: TextDocument): void {
    for (const project of this.all) {
      const file = project.pathOf(uri);
      if (file && isChecked(project.state, file)) project.textChanged();
    }
  }
}
