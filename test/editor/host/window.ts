// What a test does in the window that it runs in.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Internals } from '../../../src/extension/extension';
import type { Element } from '../../../src/extension/sidebar/bankTree';
import type { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { setFolders, tidyWindow } from '../standIns/projects/folders';

export async function extension(): Promise<Internals> {
  const installed = vscode.extensions.getExtension<Internals>('memory-bank-keeper.memory-bank-keeper');
  assert.ok(installed);
  return installed.activate();
}

export async function settled() {
  for (const project of (await extension()).projects.all) {
    await project.settled();
    await project.recorder.settled();
  }
}

/** Takes the place of the folders of the test before. */
export async function openFolders(...roots: string[]) {
  await extension();
  await setFolders(roots);
  await settled();
}

export async function resetWindow() {
  await tidyWindow();
  await chooseRoute(undefined);
  unanswered = 0;
}

export async function lostFiles() {
  await vscode.commands.executeCommand('memoryBank.refresh');
  await settled();
  return (await extension()).projects.all.flatMap(({ losses }) => losses.map(({ path }) => path));
}

export async function edit(change: (edit: vscode.WorkspaceEdit) => void) {
  const workspaceEdit = new vscode.WorkspaceEdit();
  change(workspaceEdit);
  assert.ok(await vscode.workspace.applyEdit(workspaceEdit));
}

export async function chooseRoute(id: string | undefined) {
  await (await extension()).choices.update('route', id);
}

export const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export const ACCEPT = 'workbench.action.acceptSelectedQuickOpenItem';
export const DISMISS = 'workbench.action.closeQuickOpen';

// The editor does not tell when a question shows, so the extension's calls are counted on their way to it.
let unanswered = 0;
function counted(ask: (...args: never[]) => unknown) {
  return (...args: never[]) => (unanswered++, ask(...args));
}
const { showQuickPick, showInputBox, createQuickPick } = vscode.window;
Object.assign(vscode.window, {
  showQuickPick: counted(showQuickPick),
  showInputBox: counted(showInputBox),
  createQuickPick() {
    const pick = createQuickPick();
    return Object.assign(pick, { show: counted(pick.show.bind(pick)) });
  },
});

/** Gives this answer once to each question that the command asks. */
export async function answering(answer: string | string[], command: Thenable<unknown>) {
  let hasEnded = false;
  const ending = Promise.resolve(command).finally(() => (hasEnded = true));
  for (;;) {
    await eventually(() => assert.ok(hasEnded || unanswered > 0, 'the command neither asks nor ends'));
    if (hasEnded) return ending;
    unanswered--;
    // The window takes messages in order, so after these it has the question and then its choices.
    for (let trip = 0; trip < 2; trip++) await vscode.commands.executeCommand('noop');
    for (const step of [answer].flat()) await vscode.commands.executeCommand(step);
  }
}

/** Answers a command's quick pick once its diff shows. */
export async function withPreview(command: Thenable<unknown>, answer: string, meanwhile = () => {}) {
  await eventually(() => assert.ok(tabs().some(({ label }) => label.startsWith('Preview'))));
  meanwhile();
  await answering(answer, command);
}

/** The two sides of the diff in view. */
export function shownDiff() {
  return eventually(async () => {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    assert.ok(input instanceof vscode.TabInputTextDiff);
    const sides = [input.original, input.modified].map((uri) => vscode.workspace.openTextDocument(uri));
    return (await Promise.all(sides)).map((side) => side.getText());
  });
}

export async function quickFix(folder: Folder, file: string, title: RegExp, line: number) {
  const { uri } = await vscode.workspace.openTextDocument(uriOf(folder, file));
  return eventually(async () => {
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      new vscode.Range(line, 0, line, 200),
    );
    const action = actions.find((candidate) => title.test(candidate.title));
    assert.ok(action, `offered: ${actions.map((candidate) => candidate.title).join(' | ')}`);
    return action;
  });
}

export const uriOf = (folder: Folder, file: string) => vscode.Uri.file(folder.path(file));

export function diagnostics(folder: Folder, file: string, rule: string) {
  return vscode.languages
    .getDiagnostics(uriOf(folder, file))
    .filter(({ source, code }) => source === 'Memory Bank' && code === rule);
}

export function expectDiagnostics(folder: Folder, file: string, rule: string, count: number) {
  return eventually(() => {
    const found = diagnostics(folder, file, rule);
    assert.equal(
      found.length,
      count,
      `${rule} in ${file}: ${found.map(({ message }) => message).join(' | ')}`,
    );
    return found;
  });
}

/** Leaves the document unsaved. */
export async function type(folder: Folder, file: string, text: string, line = Infinity) {
  const { document } = await vscode.window.showTextDocument(uriOf(folder, file));
  const place = new vscode.Position(Math.min(line, document.lineCount - 1), 0);
  await edit((it) => it.insert(document.uri, place, text));
  return document;
}

/** A row as the editor gets it, with what a command in its menu gets. */
export type Row = Element & vscode.TreeItem & { label: string };

export async function rows(parent?: Row) {
  const { tree } = await extension();
  if (!parent) await tree.drawRows();
  return tree.getChildren(parent).map((element) => ({ ...element, ...tree.getTreeItem(element) }) as Row);
}

export const labels = (list: Row[]) => list.map(({ label }) => label);

/** The rows of the first bank. */
export async function bankRows() {
  const bank = (await rows()).find(({ contextValue }) => contextValue === 'bank');
  assert.ok(bank, 'the tree has no bank');
  return rows(bank);
}

export async function fileRows() {
  return (await bankRows()).filter(({ file }) => file);
}

export async function fileRow(label: string) {
  const row = (await bankRows()).find((candidate) => candidate.label === label);
  assert.ok(row, `no row is named ${label}`);
  return row;
}

export async function click({ command }: { command?: vscode.Command }) {
  assert.ok(command);
  await vscode.commands.executeCommand(command.command, ...(command.arguments ?? []));
}
