import {
  Disposable,
  l10n,
  Range,
  workspace,
  WorkspaceEdit,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
} from 'vscode';
import { findBanks } from '../../core/bank/discovery';
import { textAfter, type ChangePlan } from '../../core/changes/plan';
import { planRenames } from '../../core/features/renames';
import { lineStartsOf, positionAt } from '../../core/text/range';
import type { CheckedProject } from '../model/checkedProject';
import type { Projects } from '../model/projects';
import { forLog } from '../wording';

type Moves = readonly { oldUri: Uri; newUri: Uri }[];

const modeFor = ({ folder }: CheckedProject): string | undefined =>
  workspace.isTrusted
    ? workspace.getConfiguration('memoryBank', folder).get<string>('updateOnRename')
    : 'never';

/**
 * With `prompt`, the edits join the rename, and the editor asks about them as it does for any refactoring.
 * It cannot be kept from asking, so with `always` they follow the rename, and follow it back on Undo.
 */
export function followRenames(projects: Projects, log: LogOutputChannel): Disposable {
  /** The pages that had no unsaved text, and what they said before and after. */
  let offered: { document: TextDocument; texts: string[] }[] = [];

  async function plansFor(
    files: Moves,
    mode: string,
  ): Promise<{ checked: CheckedProject; plan: ChangePlan }[]> {
    const plans = [];
    for (const checked of projects.all.filter((each) => modeFor(each) === mode)) {
      const dirs = projects.banksOf(checked).map(({ dir }) => dir);
      const moves = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [checked.pathOf(oldUri), checked.pathOf(newUri)];
        return from && to ? [{ from, to }] : [];
      });
      if (moves.length === 0 || dirs.length === 0) continue;
      const project = checked.open();
      const banks = (await findBanks(project)).filter(({ dir }) => dirs.includes(dir));
      plans.push({ checked, plan: await planRenames(project, banks, moves) });
    }
    return plans;
  }

  async function editFor(files: Moves): Promise<WorkspaceEdit> {
    const edit = new WorkspaceEdit();
    const metadata = { label: l10n.t('Update the memory bank'), needsConfirmation: false };
    const pages: typeof offered = [];
    for (const { checked, plan } of await plansFor(files, 'prompt')) {
      for (const change of plan.changes) {
        if (change.kind !== 'edit') continue;
        const document = await workspace.openTextDocument(checked.uriOf(change.path));
        // The editor evens out mixed line endings, so lines and columns hold where offsets do not.
        if (evened(document.getText()) !== evened(change.expected)) continue;
        const starts = lineStartsOf(change.expected);
        for (const { start, end, text } of change.edits) {
          const [from, to] = [positionAt(starts, start), positionAt(starts, end)];
          edit.replace(
            document.uri,
            new Range(from.line - 1, from.column - 1, to.line - 1, to.column - 1),
            text,
            metadata,
          );
        }
        if (!document.isDirty)
          pages.push({ document, texts: [change.expected, textAfter(change) ?? ''].map(evened) });
      }
    }
    if (pages.length > 0) offered = pages;
    return edit;
  }

  async function afterRename(files: Moves): Promise<void> {
    for (const { checked, plan } of await plansFor(files, 'always'))
      if (plan.changes.length > 0) await checked.apply(plan);
    await saveOffered();
  }

  /** An agent reads the disk. Only our own edit, or its undoing, is saved. */
  async function saveOffered(): Promise<void> {
    for (const { document, texts } of offered)
      if (document.isDirty && texts.includes(evened(document.getText()))) await document.save();
  }

  const report = (error: unknown): void =>
    log.error(
      l10n.t(
        'The memory bank could not follow a rename. Its stale paths will show in Problems. {0}',
        forLog(error),
      ),
    );
  return Disposable.from(
    workspace.onWillRenameFiles((event) => event.waitUntil(editFor(event.files).catch(report))),
    workspace.onDidRenameFiles(({ files }) => void afterRename(files).catch(report)),
    workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      const isOffered = offered.some((page) => page.document === document);
      if (isOffered && reason !== undefined && contentChanges.length > 0)
        setTimeout(() => void saveOffered().catch(report));
    }),
  );
}

const evened = (text: string): string => text.replace(/\r\n?/g, '\n');
