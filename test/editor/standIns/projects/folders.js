// One window serves many projects, in the host suite and in the walk.
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: pause } = require('node:timers/promises');
const vscode = require('vscode');

const { commands, window, workspace } = vscode;

// A newer editor migrates its settings as it starts. They are unsaved for a moment, and cannot be shown then.
const isLeftByTest = ({ isDirty, uri }) => isDirty && !uri.path.endsWith('/User/settings.json');

exports.tidyWindow = async () => {
  for (const document of workspace.textDocuments.filter(isLeftByTest)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
  await commands.executeCommand('notifications.clearAll');
};

/** The editor does not say when a watcher has started. Once it reports a probe, those asked for earlier run too. */
exports.untilWatched = async (file, pattern = `**/${path.basename(file)}`) => {
  const watcher = workspace.createFileSystemWatcher(pattern);
  let isSeen = false;
  watcher.onDidCreate(() => (isSeen = true));
  watcher.onDidChange(() => (isSeen = true));
  for (let turn = 0; !isSeen; turn++) {
    if (turn % 10 === 0) fs.appendFileSync(file, '.');
    await pause(20);
  }
  watcher.dispose();
};

/** The first folder stays, since replacing it would restart the extension host. */
exports.setFolders = async (roots) => {
  const present = workspace.workspaceFolders.length - 1;
  if (present === 0 && roots.length === 0) return;
  for (const root of roots) {
    fs.mkdirSync(path.join(root, 'node_modules'), { recursive: true });
    fs.writeFileSync(path.join(root, 'node_modules', '.gitignore'), '*\n');
  }
  let listener;
  await new Promise((resolve, reject) => {
    listener = workspace.onDidChangeWorkspaceFolders(resolve);
    const folders = roots.map((root) => ({ uri: vscode.Uri.file(root) }));
    if (!workspace.updateWorkspaceFolders(1, present, ...folders))
      reject(new Error('The folders were refused.'));
  }).finally(() => listener.dispose());
  for (const root of roots)
    await exports.untilWatched(path.join(root, 'node_modules', `probe-${path.basename(root)}`));
};
