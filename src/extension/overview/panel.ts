import {
  commands,
  Disposable,
  env,
  l10n,
  Uri,
  ViewColumn,
  window,
  workspace,
  type LogOutputChannel,
  type WebviewPanel,
} from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { isInside, joinPath } from '../../core/base/paths';
import { periodsOf } from '../../core/upkeep/trends';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { problemsOf } from '../ui/figures';
import { explain, forLog } from '../ui/wording';
import { budgetSection, timelineSection } from './charts';
import { filesSection } from './files';
import { html, type Markup } from './html';
import { agentsSection, unrecordedSection, workSection } from './lists';
import { Page, quiet } from './page';

/** The one webview. It is drawn here, from escaped text, and redrawn while it is in view. */
export class OverviewPanel implements Disposable {
  private panel: WebviewPanel | undefined;
  private shown: { project: CheckedProject; dir: string } | undefined;
  private page: Page | undefined;
  private drawings = 0;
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
      const action = key === undefined ? undefined : this.page?.actions.get(key);
      if (action) void commands.executeCommand(action.command, ...((action.arguments ?? []) as unknown[]));
      else void this.draw();
    });
    panel.onDidDispose(() => (this.panel = this.page = this.shown = undefined));
    return panel;
  }

  private async draw(): Promise<void> {
    if (!this.panel?.visible) return;
    const drawing = (this.drawings += 1);
    const { page, body } = await this.compose().catch((error: unknown) => {
      this.log.error(forLog(error));
      return { page: undefined, body: quiet(l10n.t('The overview could not be drawn: {0}', explain(error))) };
    });
    if (drawing !== this.drawings) return;
    this.page = page;
    await this.panel?.webview.postMessage({ body: body.source });
  }

  private async compose(): Promise<{ page?: Page; body: Markup }> {
    const { project, dir } = this.shown ?? {};
    if (project?.failure) return { body: quiet(explain(project.failure)) };
    const bank =
      project && this.projects.all.includes(project)
        ? project.report?.banks.find((each) => each.dir === dir)
        : undefined;
    const { report, reportFacts: facts } = project ?? {};
    const overview = bank && (await project?.overviewOf(bank));
    if (!project || !bank || !report || !facts || !overview)
      return { body: quiet(l10n.t('This memory bank is no longer in the workspace.')) };

    const periods = await facts.once(`periods of ${bank.dir}`, () => periodsOf(facts, bank, overview.budget));
    const page = new Page({ ...overview, project, report, bank, periods });
    const problems = problemsOf(
      report.findings.filter(
        ({ file }) => isInside(bank.dir, file) || !report.banks.some((other) => isInside(other.dir, file)),
      ),
    );
    const body = html`<header class="top">
        <h1>${joinPath(project.folder.name, bank.home)} <span class="quiet">${bank.dir}</span></h1>
        ${page.button('problems', { command: 'workbench.actions.view.problems', title: '' }, problems ?? l10n.t('No problems found'), { kind: 'link' })}
        ${page.button('search', page.command('search'), l10n.t('Search'), { kind: 'link' })}
      </header>
      ${!workspace.isTrusted && quiet(l10n.t('Memory Bank writes nothing and runs no git in Restricted Mode.'))}
      <div class="grid">
        ${[filesSection, budgetSection, timelineSection, workSection, unrecordedSection, agentsSection].map((draw) => draw(page))}
      </div>`;
    return { page, body };
  }
}
