import { Disposable, l10n, workspace, WorkspaceEdit } from 'vscode';
import type { LogOutputChannel, TextDocument, Uri } from 'vscode';
import { findPages, hasPages } from '../../core/agents/pages/pages';
import { lineStartsOf, positionAt } from '../../core/base/range';
import { sha256Of } from '../../core/base/sha256';
import { takingTurns } from '../../core/base/turns';
import { textAfter, type ChangePlan } from '../../core/changes/plan';
import { planRenames } from '../../core/upkeep/renames';
import type { CheckedProject } from '../state/checkedProject';
import { isUnsaved, savedTextOf } from '../state/documents';
import type { Projects } from '../state/projects';
import { noteWaiting } from '../state/waitingChanges';
import { tellOfWaitingChanges } from '../ui/notifications';
import { forLog } from '../ui/wording';
import { rangeOf } from './diagnostics';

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
  /** For the hash of each text that a rename found or left, the first of its unbroken chain of renames. */
  const chains = new Map<string, string>();
  const chainOf = (text: string): string | undefined => chains.get(hashOf(text));
  /** The pages that the latest rename was to change, and what they would then say. */
  let offered = new Map<TextDocument, string>();
  const undoneOrRedone = new WeakSet<TextDocument>();
  /** Undo can be pressed again before the last one is followed. */
  const inTurn = takingTurns();

  async function plansFor(
    files: Moves,
    mode: string,
  ): Promise<{ checked: CheckedProject; plan: ChangePlan }[]> {
    const plans = [];
    for (const checked of projects.all.filter((each) => modeFor(each) === mode)) {
      const own = projects.folderOf(checked);
      const moves = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [checked.pathOf(oldUri), checked.pathOf(newUri)];
        return from && to ? [{ from, to }] : [];
      });
      if (moves.length === 0 || !own || !hasPages(own)) continue;
      const project = checked.open();
      const now = await findPages(project);
      const banks = now.banks.filter(({ dir }) => own.banks.some((bank) => bank.dir === dir));
      const instructions = now.instructions.files.filter(({ path }) =>
        own.instructions.files.some((file) => file.path === path),
      );
      plans.push({ checked, plan: await planRenames(project, [...banks, { files: instructions }], moves) });
    }
    return plans;
  }

  async function editFor(files: Moves): Promise<WorkspaceEdit> {
    const edit = new WorkspaceEdit();
    const metadata = { label: l10n.t('Update the memory bank'), needsConfirmation: false };
    offered = new Map();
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
            rangeOf({ ...from, endLine: to.line, endColumn: to.column }),
            text,
            metadata,
          );
        }
        const after = evened(textAfter(change) ?? '');
        const chain = chainOf(change.expected) ?? hashOf(change.expected);
        chains.set(hashOf(change.expected), chain).set(hashOf(after), chain);
        offered.set(document, after);
      }
    }
    return edit;
  }

  async function afterRename(files: Moves, pages: typeof offered): Promise<void> {
    for (const { checked, plan } of await plansFor(files, 'always'))
      if (plan.changes.length > 0) await checked.apply(plan);
    for (const document of workspace.textDocuments) await saveIfOurs(document);
    for (const [document, after] of pages) if (evened(document.getText()) === after) noteWaiting(document);
    tellOfWaitingChanges();
  }

  /** An agent reads the disk. A page is saved when only renames, done or undone, set it apart from its file. */
  async function saveIfOurs(document: TextDocument): Promise<void> {
    const chain = chains.size > 0 && isUnsaved(document) && chainOf(document.getText());
    if (chain && chain === chainOf(savedTextOf(document))) await document.save();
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
    workspace.onDidRenameFiles(({ files }) => {
      const pages = offered;
      offered = new Map();
      inTurn(() => afterRename(files, pages)).catch(report);
    }),
    // A document turns dirty in an event of its own, after the one that brings its text.
    workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      if (reason !== undefined) undoneOrRedone.add(document);
      else if (contentChanges.length > 0) undoneOrRedone.delete(document);
      if (undoneOrRedone.has(document)) inTurn(() => saveIfOurs(document)).catch(report);
    }),
  );
}

const evened = (text: string): string => text.replace(/\r\n?/g, '\n');

const hashOf = (text: string): string => sha256Of(evened(text));
