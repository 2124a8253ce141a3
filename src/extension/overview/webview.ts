import { env, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { l10n } from '../ui/wording';
import { html } from './html';
import { quiet } from './page';

interface Frame {
  id: string;
  title: string;
  /** Files in `media/overview`. */
  styles: string[];
  script?: string;
  retainContextWhenHidden?: boolean;
}

/** An empty page, which shows the body that is posted to it. It reports a button's key, and no key when it has started. */
export function openWebview(
  extensionUri: Uri,
  { id, title, styles, script = 'overview.js', retainContextWhenHidden }: Frame,
  onMessage: (key: string | undefined, rest: Record<string, unknown>) => void,
): WebviewPanel {
  const assets = Uri.joinPath(extensionUri, 'media', 'overview');
  const panel = window.createWebviewPanel(id, title, ViewColumn.Active, {
    enableScripts: true,
    localResourceRoots: [assets],
    retainContextWhenHidden,
  });
  const { webview } = panel;
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  panel.iconPath = Uri.joinPath(extensionUri, 'media', 'icon.png');
  webview.html = html`<!doctype html>
    <html lang="${env.language}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${styles.map((name) => html`<link rel="stylesheet" href="${asset(name)}" />`)}
      </head>
      <body>
        <main>${quiet(l10n.t('Reading the project…'))}</main>
        <script src="${asset(script)}"></script>
      </body>
    </html>`.source;
  webview.onDidReceiveMessage(({ key, ...rest }: { key?: string }) => onMessage(key, rest));
  return panel;
}
