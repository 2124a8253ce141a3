import { l10n, type Disposable, type Uri, type WebviewPanel } from 'vscode';
import type { Cleaning } from '../../core/upkeep/clean/clean';
import type { SplitChoice } from '../../workflows/compact';
import { openWebview } from '../overview/webview';
import { comparisonsOf, previewTitleOf, type Preview } from '../providers/preview';
import { drawSplit } from './splitPage';

/** The page that asks whether to split. Closing it declines, and so does asking again. */
export class SplitPanel implements Disposable {
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly extensionUri: Uri,
    private readonly preview: Preview,
  ) {}

  async ask(folder: string, choice: SplitChoice): Promise<Cleaning | undefined> {
    this.panel?.dispose();
    const { body, actions } = drawSplit(folder, choice);
    const frame = {
      id: 'memoryBank.split',
      title: l10n.t('Split the Memory Bank'),
      styles: ['overview.css', 'split.css'],
      // The reader comes back from a diff to the same place.
      retainContextWhenHidden: true,
    };
    const diffs = new Set<string>();
    const chosen = await new Promise<Cleaning | undefined>((resolve) => {
      const panel = openWebview(this.extensionUri, frame, (key) => {
        const action = key === undefined ? undefined : actions.get(key);
        if (!action) return void panel.webview.postMessage({ body: body.source });
        if ('compare' in action) {
          const files = comparisonsOf({ changes: action.compare });
          diffs.add(previewTitleOf(files));
          return void this.preview.show(previewTitleOf(files), files);
        }
        resolve(action.answer);
        panel.dispose();
      });
      panel.onDidDispose(() => resolve(undefined));
      this.panel = panel;
    });
    await this.preview.close(...diffs);
    return chosen;
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
