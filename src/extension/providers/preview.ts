import { commands, Disposable, EventEmitter, l10n, Uri, window, workspace, type Tab } from 'vscode';
import { baseName } from '../../core/base/paths';
import { textAfter, textBefore, type ChangePlan } from '../../core/changes/plan';

const SCHEME = 'memory-bank-preview';
const NO_FILE = Uri.from({ scheme: SCHEME, path: '/-' });
/** The editor asks for a text again when it scrolls back into view, so texts outlive their first showing. */
const DIFFS_KEPT = 20;

/** Undefined stands for a file that does not exist. */
interface Comparison {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export function comparisonsOf({ changes }: Pick<ChangePlan, 'changes'>): Comparison[] {
  return changes.map((change) => ({
    path: change.path,
    before: textBefore(change),
    after: textAfter(change),
  }));
}

/** Shows changes in the editor's own diff view. Both sides are read-only copies. */
export class Preview implements Disposable {
  private readonly diffs = new Map<number, Comparison[]>();
  private shown = 0;
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions = Disposable.from(
    this.changed,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: ({ path, query }) => {
        const [side, diff] = query.split('-');
        const file = this.diffs.get(Number(diff))?.find((candidate) => `/${candidate.path}` === path);
        return (side === 'before' ? file?.before : file?.after) ?? '';
      },
    }),
  );

  /** Opens a diff that stays until the user closes it. */
  async show(title: string, files: Comparison[]): Promise<void> {
    await this.open(title, files);
  }

  /** Keeps the diff open for as long as `decide` takes. `redraw` shows a part of the plan in its place. */
  async during<T>(plan: ChangePlan, decide: (redraw: (part: ChangePlan) => void) => Thenable<T>): Promise<T> {
    const files = comparisonsOf(plan);
    const title = previewTitleOf(files);
    try {
      const diff = await this.open(title, files);
      return await decide((part) => {
        const kept = comparisonsOf(part);
        for (const file of files) {
          file.after = (kept.find(({ path }) => path === file.path) ?? { after: file.before }).after;
          this.changed.fire(uriOf(file, 'after', diff));
        }
      });
    } finally {
      await this.close(title);
    }
  }

  /** The API has no type for the tab of a diff over several files, so its title has to do. */
  async close(...titles: string[]): Promise<void> {
    const isOurs = ({ label }: Tab): boolean => titles.some((title) => label.startsWith(title));
    await window.tabGroups.close(window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isOurs)));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async open(title: string, files: Comparison[]): Promise<number> {
    const diff = (this.shown += 1);
    this.diffs.set(diff, files).delete(diff - DIFFS_KEPT);
    // An empty text under a file's name would be validated, and an empty SKILL.md stays in Problems as an error.
    const sidesOf = (file: Comparison): (Uri | undefined)[] =>
      (['before', 'after'] as const).map((side) =>
        file[side] === undefined ? undefined : uriOf(file, side, diff),
      );
    const [only] = files.length === 1 ? files : [];
    if (only) {
      const sides = sidesOf(only).map((side) => side ?? NO_FILE);
      await commands.executeCommand('vscode.diff', ...sides, title, { preview: false });
    } else {
      const resources = files.map((file) => [uriOf(file, 'after', diff), ...sidesOf(file)]);
      await commands.executeCommand('vscode.changes', title, resources);
    }
    return diff;
  }
}

export function previewTitleOf(files: Comparison[]): string {
  const [only] = files.length === 1 ? files : [];
  return l10n.t('Preview: {0}', only ? baseName(only.path) : l10n.t('Memory Bank'));
}

function uriOf({ path }: Comparison, side: 'before' | 'after', diff: number): Uri {
  return Uri.from({ scheme: SCHEME, path: `/${path}`, query: `${side}-${diff}` });
}
