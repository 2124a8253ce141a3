import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { SECRET } from '../../support/agentProject';
import { assertNoSecret, projectWithSecrets } from '../../support/plantedSecrets';
import { ACTIVE, TECH, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  expectDiagnostics,
  openFolders,
  resetWindow,
  rows,
  uriOf,
  type Row,
} from './window';

const run = vscode.commands.executeCommand;

/** A mask shows that a secret was quoted at all. */
function expectMasked(texts: unknown[], name: string) {
  const shown = JSON.stringify(texts).replaceAll('\\', '');
  assertNoSecret(shown, name);
  assert.ok(shown.includes('[secret]'), `${name} quotes no secret: ${shown}`);
}

async function wordsBelow(parent?: Row): Promise<unknown[]> {
  const words: unknown[] = [];
  for (const row of await rows(parent)) {
    const { label, description, tooltip, accessibilityInformation } = row;
    words.push(label, description, tooltip, accessibilityInformation, ...(await wordsBelow(row)));
  }
  return words;
}

describe('a recognised secret, in the editor', () => {
  afterEach(resetWindow);

  it('is masked in Problems, quick fixes, hovers, completions and the sidebar', async () => {
    const project = projectWithSecrets();
    await openFolders(project.root);
    const page = await vscode.workspace.openTextDocument(uriOf(project, TECH));
    await expectDiagnostics(project, TECH, 'secret', 3);

    const problems = [ACTIVE, TECH].flatMap((file) => vscode.languages.getDiagnostics(uriOf(project, file)));
    expectMasked(
      problems.map(({ message, relatedInformation }) => [
        message,
        relatedInformation?.map((each) => each.message),
      ]),
      'Problems',
    );
    const whole = new vscode.Range(0, 0, page.lineCount, 0);
    const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', page.uri, whole);
    assertNoSecret(actions.map(({ title }) => title).join('\n'), 'a quick fix');

    const after = (words: string) => page.positionAt(page.getText().indexOf(words) + words.length);
    for (const words of ['`src/tim', '`npm run se', 'See `src/']) {
      const hovers = await run<vscode.Hover[]>('vscode.executeHoverProvider', page.uri, after(words));
      const texts = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
      expectMasked(
        texts.map(({ value }) => value),
        `the hover at ${words}`,
      );
    }
    const { items } = await run<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      page.uri,
      after('`npm run '),
    );
    const scripts = items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text);
    expectMasked(
      scripts.map(({ label, detail }) => [label, detail]),
      'a completion',
    );

    expectMasked(await wordsBelow(), 'the sidebar');
  });

  it('keeps Commit Memory Bank from committing, whatever file it is in', async () => {
    const project = trueProject();
    project.git('config', 'user.name', 'Dev');
    project.git('config', 'user.email', 'dev@example.invalid');
    project.write({ 'memory-bank/.env': `TOKEN=${SECRET}\n` });
    await openFolders(project.root);
    await answering(ACCEPT, run('memoryBank.commit'));
    assert.equal(project.git('status', '--porcelain'), '?? memory-bank/.env');
    project.write({ 'memory-bank/.env': 'TOKEN=\n' });
    await answering(ACCEPT, run('memoryBank.commit'));
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
