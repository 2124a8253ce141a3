// What a test does in the window that it runs in.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Internals } from '../../../src/extension/extension';
import type { Element } from '../../../src/extension/sidebar/bankTree';
import type { Folder } from '../../support/repository';
import { eventually } from '../polling';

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

/** The first folder stays, since replacing it would restart the extension host. */
async function setFolders(roots: string[]) {
  const { projects } = await extension();
  const present = (vscode.workspace.workspaceFolders ?? []).length - 1;
  if (present === 0 && roots.length === 0) return;
  const folders = roots.map((root) => ({ uri: vscode.Uri.file(root) }));
  await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(1, present, ...folders)));
  await eventually(() => assert.equal(projects.all.length, roots.length + 1));
}

/** Changes a file until the editor reports it. Watchers that were asked for earlier are then running too. */
export async function changeUntilSeen(file: string, pattern?: vscode.GlobPattern) {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern ?? `**/${path.basename(file)}`);
  let seen = false;
  watcher.onDidCreate(() => (seen = true));
  watcher.onDidChange(() => (seen = true));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  let attempts = 0;
  await eventually(() => {
    if (!seen && attempts++ % 10 === 0) fs.appendFileSync(file, '.');
    assert.ok(seen, `the editor reported no change to ${file}`);
  });
  watcher.dispose();
}

export async function openFolders(...roots: string[]) {
  for (const root of roots) {
    fs.mkdirSync(path.join(root, 'node_modules'), { recursive: true });
    fs.writeFileSync(path.join(root, 'node_modules', '.gitignore'), '*\n');
  }
  await setFolders(roots);
  for (const [index, root] of roots.entries()) {
    await changeUntilSeen(path.join(root, 'node_modules', `probe-${index}`));
  }
  await settled();
}

export async function resetWindow() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  await vscode.commands.executeCommand('notifications.clearAll');
  await setFolders([]);
  await chooseRoute(undefined);
}

export async function chooseRoute(id: string | undefined) {
  await (await extension()).choices.update('route', id);
}

export const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export const ACCEPT = 'workbench.action.acceptSelectedQuickOpenItem';
export const DISMISS = 'workbench.action.closeQuickOpen';

/** Gives each quick pick the same answer until the command has ended. */
export async function answering(answer: string, command: Thenable<unknown>) {
  let ended = false;
  void command.then(() => (ended = true));
  await eventually(async () => {
    if (!ended) await vscode.commands.executeCommand(answer);
    assert.ok(ended);
  });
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
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(Math.min(line, document.lineCount - 1), 0), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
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
