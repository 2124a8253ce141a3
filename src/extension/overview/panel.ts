import { l10n } from 'vscode';
import type { Disposable, LogOutputChannel, Uri, WebviewPanel } from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { takingTurns } from '../../core/base/turns';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { commandFor, execute } from '../ui/opening';
import { explain, forLog } from '../ui/wording';
import { drawOverview, type Drawing } from './overview';
import { quiet } from './page';
import { openWebview } from './webview';

/** The overview's tab. It is redrawn while it is in view. */
export class OverviewPanel implements Disposable {
  private panel: WebviewPanel | undefined;
  private shown: { project: CheckedProject; dir: string } | undefined;
  private drawing: Drawing | undefined;
  private readonly inTurn = takingTurns();
  private readonly subscription: Disposable;

  constructor(
    private readonly projects: Projects,
    private readonly extensionUri: Uri,
    private readonly log: LogOutputChannel,
  ) {
    this.subscription = projects.onDidChange(() => void this.draw());
  }

  async show(project: CheckedProject, bank: Bank): Promise<void> {
    this.shown = { project, dir: bank.dir };
    if (this.panel) this.panel.reveal();
    else this.panel = this.create();
    await this.draw();
  }

  dispose(): void {
    this.subscription.dispose();
    this.panel?.dispose();
  }

  private create(): WebviewPanel {
    const frame = { id: 'memoryBank.overview', title: l10n.t('Memory Bank'), styles: ['overview.css'] };
    // A page that comes back into view starts afresh.
    const panel = openWebview(this.extensionUri, frame, (key) => {
      const action = key === undefined ? undefined : this.drawing?.actions?.get(key);
      if (action && this.shown) void execute(commandFor(this.shown.project, action));
      else void this.draw();
    });
    panel.onDidDispose(() => (this.panel = this.drawing = this.shown = undefined));
    return panel;
  }

  private draw(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.panel?.visible || !this.shown) return;
      const { project, dir } = this.shown;
      this.drawing = await drawOverview(this.projects.state, project.root, dir).catch((error: unknown) => {
        this.log.error(forLog(error));
        return { body: quiet(l10n.t('The overview could not be drawn: {0}', explain(error))) };
      });
      void this.panel?.webview.postMessage({ body: this.drawing.body.source });
    });
  }
}
