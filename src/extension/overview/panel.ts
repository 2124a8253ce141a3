import { Disposable, env, l10n, Uri, ViewColumn, window } from 'vscode';
import type { LogOutputChannel, WebviewPanel } from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { takingTurns } from '../../core/base/turns';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { commandFor, execute } from '../ui/opening';
import { explain, forLog } from '../ui/wording';
import { html } from './html';
import { drawOverview, type Drawing } from './overview';
import { quiet } from './page';

/** The one webview. It is redrawn while it is in view. */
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
    const assets = Uri.joinPath(this.extensionUri, 'media', 'overview');
    const title = l10n.t('Memory Bank');
    const panel = window.createWebviewPanel('memoryBank.overview', title, ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [assets],
    });
    const { webview } = panel;
    const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
    panel.iconPath = Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    webview.html = html`<!doctype html>
      <html lang="${env.language}">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title}</title>
          <link rel="stylesheet" href="${asset('overview.css')}" />
        </head>
        <body>
          <main>${quiet(l10n.t('Reading the project…'))}</main>
          <script src="${asset('overview.js')}"></script>
        </body>
      </html>`.source;
    // A page that comes back into view starts afresh, and says so with a message that has no key.
    webview.onDidReceiveMessage(({ key }: { key?: string }) => {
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
