import { Uri, window, workspace, type Disposable, type WorkspaceFolder } from 'vscode';
import { hasPages } from '../../core/agents/pages/pages';
import { textIn } from '../../core/base/textIn';
import { takingTurns } from '../../core/base/turns';
import type { ChangePlan } from '../../core/changes/plan';
import { checkProject, type Report } from '../../core/check/check';
import { bankFilesOf } from '../../core/losses/guardedFiles';
import { lossesOf, type Loss } from '../../core/losses/losses';
import { interruptionOf } from '../../core/project/interruption';
import type { Project } from '../../core/project/project';
import { spellingOf } from '../../node/files/boundary';
import { placeOf } from '../../node/files/standIns';
import { openProject } from '../../node/project';
import { hasChangeToUndo } from '../../node/writing/undo';
import { applyPlan, vetPlan } from '../../node/writing/writer';
import { CheckQueue } from './checkQueue';
import { editorBuffers, markdownBuffers } from './editorBuffers';
import { watchGit } from './gitWatcher';
import { watchLedger } from './ledgerWatcher';
import { Recorder } from './recorder';
import { pathIn, type ProjectState } from './state';

const AFTER_TYPING_MS = 250;
const AFTER_TYPING_A_NAME_MS = 1000;
const AFTER_DISK_CHANGE_MS = 600;

/** One workspace folder. It checks it when asked, writes to it, and keeps its part of the window's state. */
export class CheckedProject implements Disposable {
  state: ProjectState = { losses: [] };
  readonly recorder: Recorder;
  /** Kept while only unsaved text changes. */
  private facts: Project | undefined;
  /** A keystroke starts no process. A new name that only git can look up waits for a longer pause. */
  private typing: 'under way' | 'awaiting a pause' | undefined;
  private writes = 0;
  private readonly inTurn = takingTurns();
  private factsDay: string | undefined;
  private gitWatcher: Disposable | undefined;
  private ledgerWatcher: { close(): void } | undefined;
  /** Ends a running check when the folder leaves the window. */
  private readonly lifetime = new AbortController();
  private readonly queue = new CheckQueue(() => this.check());

  constructor(
    readonly folder: WorkspaceFolder,
    private readonly onChanged: () => void,
  ) {
    this.recorder = new Recorder(this.root, (snapshotFailure) => this.update({ snapshotFailure }));
    this.queue.request(0);
  }

  get root(): string {
    return this.folder.uri.fsPath;
  }

  get report(): Report | undefined {
    return this.state.report;
  }

  get losses(): Loss[] {
    return this.state.losses;
  }

  update(change: Partial<ProjectState>): void {
    this.state = { ...this.state, ...change };
    if (!this.lifetime.signal.aborted) this.onChanged();
  }

  /** Of the linked file where git has put a text file in the place of a link, since typing there would break it. */
  uriOf(file: string): Uri {
    const place = workspace.isTrusted ? placeOf(this.root, file) : undefined;
    const isLink = place !== undefined && place !== spellingOf(this.root, file);
    return isLink ? Uri.file(place) : Uri.joinPath(this.folder.uri, file);
  }

  /** The project path of a resource; undefined when it lies outside. */
  pathOf(uri: Uri): string | undefined {
    return uri.scheme === 'file' ? pathIn(this.root, uri.fsPath) : undefined;
  }

  /** The project path of the file in the active editor. */
  get activePath(): string | undefined {
    return window.activeTextEditor && this.pathOf(window.activeTextEditor.document.uri);
  }

  /** The first bank file that has unsaved text. */
  get unsavedPage(): string | undefined {
    const pages = this.report?.banks.flatMap(({ files }) => files);
    return pages?.find(({ path }) => editorBuffers.textOf(this.uriOf(path).fsPath) !== undefined)?.path;
  }

  /** The project as it is now, unsaved text included, for a command to plan against. */
  open(): Project {
    return openProject(this.root, { git: workspace.isTrusted, buffers: editorBuffers });
  }

  /** Unsaved text included. Undefined when the file is gone or unreadable. */
  textOf(file: string): Promise<string | undefined> {
    return textIn(this.open().workspace.files, file);
  }

  /** Throws what `apply` would refuse the plan for, so that no preview promises it. */
  vet(plan: ChangePlan): Promise<void> {
    return vetPlan(this.root, plan, { buffers: editorBuffers });
  }

  apply(plan: ChangePlan): Promise<void> {
    return this.write(() => applyPlan(this.root, plan, { buffers: editorBuffers }));
  }

  /** For gestures that can follow each other quickly: each is planned against what the one before it has written. */
  planAndApply(planFor: (project: Project) => Promise<ChangePlan>): Promise<void> {
    return this.write(() =>
      this.inTurn(async () => applyPlan(this.root, await planFor(this.open()), { buffers: editorBuffers })),
    );
  }

  /** Runs one of our own writes, and ends once it has been checked. */
  async write<T>(work: () => Promise<T>): Promise<T> {
    this.writes += 1;
    try {
      return await work();
    } finally {
      // The check can take seconds, and Undo is wanted at once.
      this.update({ canUndo: hasChangeToUndo(this.root) });
      await this.refresh();
      this.writes -= 1;
    }
  }

  get isWriting(): boolean {
    return this.writes > 0;
  }

  textChanged(): void {
    this.typing = 'under way';
    this.queue.request(AFTER_TYPING_MS);
  }

  diskChanged(): void {
    this.facts = undefined;
    this.queue.request(AFTER_DISK_CHANGE_MS);
  }

  /** Ages and review dates move on without any event. */
  refreshIfDayChanged(): void {
    if (this.factsDay !== new Date().toDateString()) this.diskChanged();
  }

  refresh(): Promise<void> {
    this.facts = undefined;
    this.queue.request(0);
    return this.settled();
  }

  async settled(): Promise<void> {
    do await this.queue.settled();
    while (this.typing && !this.lifetime.signal.aborted);
  }

  dispose(): void {
    this.lifetime.abort();
    this.queue.dispose();
    this.recorder.dispose();
    this.ledgerWatcher?.close();
    this.gitWatcher?.dispose();
  }

  private async check(): Promise<void> {
    const change = await this.checked().catch((failure: unknown) => ({ report: undefined, failure }));
    if (change) this.update(change);
    if (this.lifetime.signal.aborted) this.gitWatcher?.dispose();
  }

  private async checked(): Promise<Partial<ProjectState> | undefined> {
    const isKeystroke = this.typing === 'under way';
    this.typing = undefined;
    const facts = this.facts ?? (await this.gatherFacts());
    const report = await (isKeystroke && facts === this.state.facts
      ? facts.withoutGit(checkProject)
      : checkProject(facts));
    if (!report) return this.awaitPause();
    const guarded = facts !== this.state.facts && workspace.isTrusted ? await this.guard(facts, report) : {};
    const sourceFiles = hasPages(report) ? await facts.tree() : undefined;
    return { ...guarded, report, facts, sourceFiles, failure: undefined };
  }

  /** The last report stays meanwhile, so no warning flickers. */
  private awaitPause(): undefined {
    // Another check is due already.
    if (this.typing || !this.facts) return;
    this.typing = 'awaiting a pause';
    this.queue.request(AFTER_TYPING_A_NAME_MS);
  }

  private async guard(facts: Project, { banks }: Report): Promise<Partial<ProjectState>> {
    const interruption = await interruptionOf(facts);
    const losses = await lossesOf(facts);
    this.recorder.recordAll([...(await bankFilesOf(facts, banks)), ...losses.map(({ path }) => path)]);
    return { interruption, losses, canUndo: hasChangeToUndo(this.root) };
  }

  private async gatherFacts(): Promise<Project> {
    // A save looks like a loss until it is recorded as the user's.
    await this.recorder.settled();
    // Anew for each check, since the folder may have been made or replaced.
    this.ledgerWatcher?.close();
    if (!this.lifetime.signal.aborted) this.ledgerWatcher = watchLedger(this.root, () => this.diskChanged());
    const facts = openProject(this.root, {
      git: workspace.isTrusted,
      buffers: markdownBuffers,
      signal: this.lifetime.signal,
      kept: this.state.facts?.kept.next(),
    });
    this.facts = facts;
    this.factsDay = new Date().toDateString();
    const { git } = facts.workspace;
    if (git) this.gitWatcher ??= await watchGit(this.root, git, () => this.gitChanged());
    return facts;
  }

  private gitChanged(): void {
    // A checkout that brings a bank shows as new files.
    if (!this.report || hasPages(this.report) || this.losses.length > 0) this.diskChanged();
  }
}
