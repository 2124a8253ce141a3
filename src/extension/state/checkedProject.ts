import path from 'node:path';
import { Uri, window, workspace, type Disposable, type WorkspaceFolder } from 'vscode';
import { budgetOf, type Budget } from '../../core/agents/budget/budget';
import type { Bank } from '../../core/bank/bank';
import type { Interruption } from '../../core/base/ports';
import type { ChangePlan } from '../../core/changes/plan';
import { checkProject, type Report } from '../../core/check/check';
import { bankFilesOf } from '../../core/losses/guardedFiles';
import { lossesOf, type Loss } from '../../core/losses/losses';
import { interruptionOf } from '../../core/project/interruption';
import type { Project } from '../../core/project/project';
import { agentOverviews, type AgentOverview } from '../../core/setup/agentOverviews';
import { unrecordedOf, type Unrecorded } from '../../core/upkeep/update/unrecorded';
import { spellingOf } from '../../node/files/boundary';
import { placeOf } from '../../node/files/standIns';
import { openProject } from '../../node/project';
import { applyPlan, vetPlan } from '../../node/writing/writer';
import { CheckQueue } from './checkQueue';
import { editorBuffers, markdownBuffers } from './editorBuffers';
import { watchGit } from './gitWatcher';
import { Recorder } from './recorder';

const AFTER_TYPING_MS = 250;
const AFTER_DISK_CHANGE_MS = 600;

export interface Overview {
  unrecorded: Unrecorded;
  budget: Budget;
  agents: AgentOverview[];
}

/** One workspace folder and the result of its latest check. */
export class CheckedProject implements Disposable {
  /** Absent before the first check ends, and after one that failed. */
  report: Report | undefined;
  /** The facts that `report` rests on, which can be outdated. Asking them again starts no process. */
  reportFacts: Project | undefined;
  failure: unknown;
  /** Kept apart from the report, which is empty once the whole bank is gone. */
  losses: Loss[] = [];
  interruption: Interruption | undefined;
  readonly recorder: Recorder;
  /** The files that git tracks or could track, as of the latest check. */
  private sourceFiles: { hasFile(file: string): boolean } | undefined;
  /** Kept while only unsaved text changes, so that typing starts no git process. */
  private facts: Project | undefined;
  private writes = 0;
  private factsDay: string | undefined;
  private gitWatcher: Disposable | undefined;
  /** Ends a running check when the folder leaves the window. */
  private readonly lifetime = new AbortController();
  private readonly queue = new CheckQueue(() => this.check());

  constructor(
    readonly folder: WorkspaceFolder,
    private readonly onChecked: () => void,
  ) {
    this.recorder = new Recorder(this.root, () => this.lifetime.signal.aborted || onChecked());
    this.queue.request(0);
  }

  get root(): string {
    return this.folder.uri.fsPath;
  }

  /** Of the linked file where git has put a text file in the place of a link, since typing there would break it. */
  uriOf(file: string): Uri {
    const place = workspace.isTrusted ? placeOf(this.root, file) : undefined;
    const isLink = place !== undefined && place !== spellingOf(this.root, file);
    return isLink ? Uri.file(place) : Uri.joinPath(this.folder.uri, file);
  }

  /** The project path of a resource; undefined when it lies outside. */
  pathOf(uri: Uri): string | undefined {
    if (uri.scheme !== 'file') return undefined;
    const relative = path.relative(this.root, uri.fsPath);
    const segments = relative.split(path.sep);
    return segments[0] === '..' || path.isAbsolute(relative) ? undefined : segments.join('/');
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

  isSourceFile(file: string): boolean {
    return this.sourceFiles?.hasFile(file) ?? true;
  }

  /** The project as it is now, unsaved text included, for a command to plan against. */
  open(signal?: AbortSignal): Project {
    return openProject(this.root, { git: workspace.isTrusted, buffers: editorBuffers, signal });
  }

  /** Unsaved text included. Undefined when the file is gone or unreadable. */
  async textOf(file: string): Promise<string | undefined> {
    const content = await this.open().workspace.files.read(file);
    return content.kind === 'text' ? content.text : undefined;
  }

  /** Throws what `apply` would refuse the plan for, so that no preview promises it. */
  vet(plan: ChangePlan): Promise<void> {
    return vetPlan(this.root, plan, { buffers: editorBuffers });
  }

  apply(plan: ChangePlan): Promise<void> {
    return this.write(() => applyPlan(this.root, plan, { buffers: editorBuffers }));
  }

  /** Runs one of our own writes, and ends once it has been checked. */
  async write<T>(work: () => Promise<T>): Promise<T> {
    this.writes += 1;
    try {
      return await work();
    } finally {
      await this.refresh();
      this.writes -= 1;
    }
  }

  get isWriting(): boolean {
    return this.writes > 0;
  }

  /** Gathered when the sidebar first asks, and kept until the disk or git changes: typing costs it nothing. */
  async overviewOf(bank: Bank): Promise<Overview | undefined> {
    const { report, reportFacts: facts } = this;
    if (!report || !facts) return undefined;
    return facts.once(`overview of ${bank.dir}`, async () => {
      const [unrecorded, budget, agents] = await Promise.all([
        unrecordedOf(facts, report, bank),
        budgetOf(facts, bank),
        agentOverviews(facts, bank),
      ]);
      return { unrecorded, budget, agents };
    });
  }

  textChanged(): void {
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

  settled(): Promise<void> {
    return this.queue.settled();
  }

  dispose(): void {
    this.lifetime.abort();
    this.queue.dispose();
    this.recorder.dispose();
    this.gitWatcher?.dispose();
  }

  private async check(): Promise<void> {
    try {
      const facts = this.facts ?? (await this.gatherFacts());
      const report = await checkProject(facts);
      if (facts !== this.reportFacts) await this.guard(facts, report);
      this.sourceFiles = report.banks.length > 0 ? await facts.tree() : undefined;
      this.report = report;
      this.reportFacts = facts;
      this.failure = undefined;
    } catch (error) {
      this.report = undefined;
      this.failure = error;
    }
    if (this.lifetime.signal.aborted) this.gitWatcher?.dispose();
    else this.onChecked();
  }

  private async guard(facts: Project, { banks }: Report): Promise<void> {
    this.interruption = workspace.isTrusted ? await interruptionOf(facts) : undefined;
    this.losses = workspace.isTrusted ? await lossesOf(facts) : [];
    this.recorder.recordAll([...(await bankFilesOf(facts, banks)), ...this.losses.map(({ path }) => path)]);
  }

  private async gatherFacts(): Promise<Project> {
    // A save looks like a loss until it is recorded as the user's.
    await this.recorder.settled();
    const facts = openProject(this.root, {
      git: workspace.isTrusted,
      buffers: markdownBuffers,
      signal: this.lifetime.signal,
    });
    this.facts = facts;
    this.factsDay = new Date().toDateString();
    const { git } = facts.workspace;
    if (git) this.gitWatcher ??= await watchGit(this.root, git, () => this.gitChanged());
    return facts;
  }

  private gitChanged(): void {
    // A checkout that brings a bank shows as new files.
    if (this.report?.banks.length !== 0 || this.losses.length > 0) this.diskChanged();
  }
}
