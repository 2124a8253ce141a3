// Lets the walk, which runs in another process, put the next project into a window that is already open.
// It asks through a file: a palette would close when the last test's editor takes the focus late.
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: pause } = require('node:timers/promises');
const vscode = require('vscode');
const { setFolders, tidyWindow } = require('./folders');

const [request, answer] = ['next-project', 'next-project-answer'].map((name) =>
  path.join(process.env.TEST_SCRATCH, name),
);
let former = {};

async function openProject({ root, settings }) {
  await vscode.commands.executeCommand('workbench.action.closeQuickOpen');
  await tidyWindow();
  for (const name of Object.keys({ ...former, ...settings }))
    await vscode.workspace.getConfiguration().update(name, settings[name], true);
  former = settings;
  await setFolders([root]);
}

async function serve() {
  for (; ; await pause(50)) {
    if (!fs.existsSync(request)) continue;
    const project = JSON.parse(fs.readFileSync(request, 'utf8'));
    fs.rmSync(request);
    const failure = await openProject(project).catch((error) => error.stack);
    fs.writeFileSync(answer, JSON.stringify({ failure }));
  }
}

exports.activate = () => void serve();
