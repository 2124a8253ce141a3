import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { bankIn, RENAME, TECH, trueProject } from '../projects';
import { ACCEPT, answering, extension, fileRow, openFolders, resetWindow, tabs, type, uriOf } from './window';

const run = vscode.commands.executeCommand;
const lineInView = () =>
  vscode.window.activeTextEditor?.document.lineAt(vscode.window.activeTextEditor.selection.active).text;

async function hoverAt(project: Folder, line: number, column: number) {
  const { uri } = await vscode.workspace.openTextDocument(uriOf(project, TECH));
  const hovers = await run<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    uri,
    new vscode.Position(line, column),
  );
  return hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]).at(0)!;
}

describe('navigation', () => {
  afterEach(resetWindow);

  it('makes links of paths and symbols, in unsaved text too', async () => {
    const project = trueProject({ 'src/boil.ts': '\nexport function boilWater() {}\n' });
    await openFolders(project.root);
    const { uri } = await type(project, TECH, '- It calls `boilWater()`.\n', 6);
    const links = await run<vscode.DocumentLink[]>('vscode.executeLinkProvider', uri, 10);
    const targets = links.map(({ target }) => `${target?.path.split('/').at(-1)}#${target?.fragment}`);
    assert.deepEqual(targets.sort(), ['boil.ts#L2', 'guard.ts#', 'timer.ts#']);
    const [place] = await run<vscode.Location[]>(
      'vscode.executeDefinitionProvider',
      uri,
      new vscode.Position(6, 15),
    );
    assert.deepEqual([place.uri.fsPath, place.range.start.line], [uriOf(project, 'src/boil.ts').fsPath, 1]);
  });

  it('makes links in a rule file that has no Markdown ending', async () => {
    const project = trueProject({ '.cursorrules': 'See `src/guard.ts`.\n' });
    await openFolders(project.root);
    const { uri } = await vscode.workspace.openTextDocument(uriOf(project, '.cursorrules'));
    const [link] = await run<vscode.DocumentLink[]>('vscode.executeLinkProvider', uri, 10);
    assert.equal(link.target?.fsPath, uriOf(project, 'src/guard.ts').fsPath);
  });

  it("shows the evidence on hover, with the project's words inert", async () => {
    const project = trueProject();
    project.commit(RENAME, '[Click](command:evil) <img src=x> ![i](https://example.invalid/i.png)');
    await openFolders(project.root);
    const { value, isTrusted, supportHtml } = await hoverAt(project, 4, 32);
    assert.match(
      value.replaceAll('\\', ''),
      /^Moved in \w{7} .*: \[Click\][^]*It is now src\/auth\/gate\.ts/,
    );
    assert.deepEqual(value.match(/(?<!\\)[[<]\w+/g), ['[Open']);
    assert.ok(!isTrusted && !supportHtml);
  });

  it('completes paths and scripts in the bank, and nowhere else', async () => {
    const project = trueProject();
    await openFolders(project.root);
    const offered = async (file: string, text: string) => {
      const { uri } = await type(project, file, `${text}\n`, 1);
      const { items } = await run<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        uri,
        new vscode.Position(1, text.length),
      );
      return items.flatMap(({ label, kind }) =>
        typeof label === 'string' || kind === vscode.CompletionItemKind.Snippet ? [] : label.label,
      );
    };
    assert.deepEqual(await offered(TECH, '`src/'), ['guard.ts', 'timer.ts']);
    assert.deepEqual(await offered(TECH, '`npm run '), ['test']);
    assert.deepEqual(await offered('README.md', '`src/'), []);
  });

  it('goes from a file to what the bank says about it', async () => {
    const project = trueProject();
    await openFolders(project.root);
    await answering(ACCEPT, run('memoryBank.showMentions', uriOf(project, 'src/timer.ts')));
    assert.equal(lineInView(), '- Boiling is timed in `src/timer.ts`.');
  });

  it("adds a selected comment to its package's bank", async () => {
    const project = trueProject({
      'api/package.json': '{}',
      'api/tax.ts': '// Tax is rounded last.\n',
      ...bankIn('api/memory-bank'),
    });
    await openFolders(project.root);
    await vscode.window.showTextDocument(uriOf(project, 'api/tax.ts'), {
      selection: new vscode.Range(0, 0, 1, 0),
    });
    await answering(ACCEPT, run('memoryBank.addEntry'));
    assert.equal(project.git('status', '--porcelain'), 'M api/memory-bank/systemPatterns.md');
    assert.match(
      project.read('api/memory-bank/systemPatterns.md'),
      /## Key Decisions\n\n- `api\/tax\.ts`: Tax is rounded last\.\n$/,
    );
  });
});

describe('a rename in the editor', () => {
  const setting = (value?: string) =>
    vscode.workspace.getConfiguration('memoryBank').update('updateOnRename', value, true);
  afterEach(async () => {
    await setting(undefined);
    await resetWindow();
  });

  async function rename(project: Folder, from: string, to: string) {
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uriOf(project, from), uriOf(project, to));
    assert.ok(await vscode.workspace.applyEdit(edit));
  }

  // The editor asks nothing while it runs tests.
  for (const mode of ['prompt', 'always']) {
    it(`is followed and saved with ${mode}`, async () => {
      const project = trueProject();
      const before = project.read(TECH);
      await setting(mode);
      await openFolders(project.root);
      await rename(project, 'src', 'lib');
      await eventually(() => assert.equal(project.read(TECH), before.replaceAll('src/', 'lib/')));
    });
  }

  it('is left alone with never', async () => {
    const project = trueProject();
    await setting('never');
    await openFolders(project.root);
    await rename(project, 'src/guard.ts', 'src/gate.ts');
    await run('memoryBank.refresh');
    assert.match((await vscode.workspace.openTextDocument(uriOf(project, TECH))).getText(), /src\/guard\.ts/);
  });

  it("does not save the user's unsaved text", async () => {
    const project = trueProject();
    const before = project.read(TECH);
    await openFolders(project.root);
    const document = await type(project, TECH, 'Half a thought\n', 1);
    await rename(project, 'src/guard.ts', 'src/gate.ts');
    await run('memoryBank.refresh');
    assert.match(document.getText(), /Half a thought[^]*src\/gate\.ts/);
    assert.equal(project.read(TECH), before);
  });
});

describe('the tree', () => {
  afterEach(resetWindow);

  it('counts problems on its badge, and opens a preview', async () => {
    const project = trueProject(RENAME);
    const { view } = (await extension()).tree;
    await openFolders(project.root);
    assert.deepEqual(view.badge, { value: 1, tooltip: '1 problem' });
    await run('memoryBank.openPreview', await fileRow('techContext.md'));
    await eventually(() =>
      assert.deepEqual(
        tabs().map(({ label }) => label),
        ['Preview techContext.md'],
      ),
    );
    await openFolders();
    assert.ok(!view.badge?.value);
  });
});
