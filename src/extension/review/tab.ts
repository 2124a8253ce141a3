import {
  commands,
  Range,
  ViewColumn,
  type Disposable,
  type ExtensionContext,
  type LogOutputChannel,
  type WebviewPanel,
} from 'vscode';
import { message, UserError } from '../../core/base/message';
import { takingTurns } from '../../core/base/turns';
import type { Destination } from '../../core/claims/claim';
import { selected, type Selection } from '../../core/upkeep/review/items';
import { typedTextOf } from '../../core/upkeep/review/review';
import type { FrontEnd } from '../../workflows/frontEnd';
import { openWebview } from '../overview/webview';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { warn } from '../ui/notifications';
import { commandFor, execute } from '../ui/opening';
import { forLog, l10n } from '../ui/wording';
import type { Deed, Drawing } from './page';
import { ReviewSitting } from './sitting';
import { keepTypedText, keptTypedText, showTypedText } from './typedText';

/** What the command lends to a review, which outlives it. */
export interface Opening {
  front: FrontEnd;
  selection: Selection;
  reportingFailure: (work: () => Promise<void>) => Promise<void>;
}

export interface Surroundings {
  projects: Projects;
  context: ExtensionContext;
  log: LogOutputChannel;
}

/** One project's review. Its decisions stay when the tab is closed. */
export class ReviewTab implements Disposable {
  private panel: WebviewPanel | undefined;
  private sitting: ReviewSitting | undefined;
  private drawing: Drawing | undefined;
  /** Counts the keys that were answered. The page holds further keys back until it grows, and one from an older page is refused. */
  private turn = 0;
  private readonly inTurn = takingTurns();
  private readonly subscription: Disposable;

  constructor(
    private readonly around: Surroundings,
    private readonly project: CheckedProject,
    private opening: Opening,
  ) {
    // Not through `enqueue`: ending like a command, it would announce another command's unsaved change before that one can.
    this.subscription = around.projects.onDidChange(() => {
      this.inTurn(() => this.followProject()).catch((error: unknown) => around.log.error(forLog(error)));
    });
  }

  show(opening: Opening): Promise<void> {
    return this.inTurn(async () => {
      this.opening = opening;
      if (!this.sitting)
        await showTypedText(keptTypedText(this.around.context.workspaceState, this.project.root));
      if (this.sitting?.hasUnwrittenWork)
        this.sitting.notice = l10n.t(
          'This is the review that you began earlier. Its decisions are not written yet.',
        );
      else await this.begin(opening.selection);
      this.reveal();
    });
  }

  dispose(): void {
    this.subscription.dispose();
    this.sitting = undefined;
    this.panel?.dispose();
  }

  private enqueue(work: () => Promise<void> | void): void {
    void this.opening.reportingFailure(() => this.inTurn(() => Promise.resolve(work())));
  }

  private async begin(selection: Selection): Promise<void> {
    const { project, around } = this;
    await project.settled();
    const { report, facts, findings = [] } = around.projects.folderOf(project) ?? {};
    if (!report || !facts)
      throw new UserError(message('The check failed, so there is nothing to review. Try Refresh.'));
    this.sitting = new ReviewSitting(this.opening.front, facts, report, selected(findings, selection));
    this.keepTyping();
  }

  private reveal(): void {
    this.turn += 1;
    if (this.panel) {
      this.panel.reveal();
      return this.draw();
    }
    const frame = {
      id: 'memoryBank.review',
      title: l10n.t('Review Findings'),
      styles: ['review.css'],
      script: 'review.js',
      retainContextWhenHidden: true,
    };
    this.panel = openWebview(this.around.context.extensionUri, frame, (key, rest) =>
      this.enqueue(() => this.receive(key, rest)),
    );
    this.panel.onDidDispose(() => {
      this.panel = undefined;
      this.enqueue(() => this.closed());
    });
  }

  private draw(): void {
    const { sitting, panel, around } = this;
    if (!sitting || !panel) return;
    const { report, findings = [] } = around.projects.folderOf(this.project) ?? {};
    this.drawing = sitting.draw({ report, findings });
    void panel.webview.postMessage({
      body: this.drawing.body.source,
      turn: this.turn,
      text: sitting.review.typing?.text,
    });
    sitting.gatherEvidence(
      () => this.enqueue(() => this.draw()),
      (error) => around.log.error(forLog(error)),
    );
  }

  /** A message without a key tells of typing, or else that the page has started. */
  private async receive(key: string | undefined, { turn, text }: Record<string, unknown>): Promise<void> {
    const typing = this.sitting?.review.typing;
    if (typing && turn === this.turn && typeof text === 'string') typing.text = text;
    if (key === undefined) return text === undefined ? this.draw() : this.keepTyping();
    const deed = turn === this.turn ? this.drawing?.actions.get(key) : undefined;
    try {
      if (deed && this.sitting) await this.carryOut(deed, this.sitting);
    } finally {
      this.turn += 1;
      this.keepTyping();
      this.draw();
    }
  }

  private async carryOut(deed: Deed, sitting: ReviewSitting): Promise<void> {
    if (deed === 'write') await this.write(sitting);
    else if (deed === 'send') this.send(sitting);
    else if (deed === 'discard') await this.begin(this.opening.selection);
    else if (deed === 'reviewRest') await this.begin({});
    else if (deed === 'close') this.panel?.dispose();
    else if ('step' in deed) sitting.step(deed.step);
    else if ('show' in deed) await this.open(deed.show);
    else void execute(commandFor(this.project, deed.run));
  }

  private async write(sitting: ReviewSitting): Promise<void> {
    const { overtaken } = await sitting.write();
    await showTypedText(typedTextOf(overtaken));
    this.send(sitting);
  }

  /** The page does not wait for it, since a model can take minutes. */
  private send(sitting: ReviewSitting): void {
    void this.opening.reportingFailure(() => sitting.send().finally(() => this.draw()));
  }

  /** The focus stays on the page, or the next keys would be typed into that file. */
  private async open({ path, line = 1, isFolder }: Destination): Promise<void> {
    if (isFolder) return execute(commandFor(this.project, { reveal: path }));
    const options = {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      selection: new Range(line - 1, 0, line - 1, 0),
    };
    await commands.executeCommand('vscode.open', this.project.uriOf(path), options);
  }

  private async followProject(): Promise<void> {
    if (!this.panel) return;
    if (await this.sitting?.followUndo()) this.turn += 1;
    this.draw();
  }

  private keepTyping(): void {
    const texts = this.sitting?.hasUnwrittenWork ? this.sitting.review.typedTexts : [];
    keepTypedText(this.around.context.workspaceState, this.project.root, texts);
  }

  private closed(): void {
    const { sitting } = this;
    if (this.panel || !sitting) return;
    if (!sitting.hasUnwrittenWork) return void (this.sitting = undefined);
    const [resume, discard] = [l10n.t('Go On'), l10n.t('Discard')];
    const text = l10n.t(
      'Your decisions are not written yet. Review Findings brings them back while this window is open.',
    );
    void warn([text], resume, discard).then((answer) =>
      this.enqueue(() => {
        // A notification can outlast the review that it is about.
        if (this.sitting !== sitting || this.panel) return;
        if (answer === resume) return this.reveal();
        if (answer !== discard) return;
        this.sitting = undefined;
        this.keepTyping();
      }),
    );
  }
}
