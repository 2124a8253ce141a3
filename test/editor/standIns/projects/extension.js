// Lets the walk, which runs in another process, put the next project into a window that is already open.
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const { setFolders, tidyWindow } = require('./folders');

exports.activate = () => {
  let former = {};
  vscode.commands.registerCommand('standIn.openProject', async () => {
    const request = path.join(process.env.TEST_SCRATCH, 'next-project');
    await tidyWindow();
    const { root, settings } = JSON.parse(fs.readFileSync(request, 'utf8'));
    for (const name of Object.keys({ ...former, ...settings }))
      await vscode.workspace.getConfiguration().update(name, settings[name], true);
    former = settings;
    await setFolders([root]);
    fs.rmSync(request);
  });
};
