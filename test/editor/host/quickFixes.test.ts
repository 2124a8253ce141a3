import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { lines, source, type Folder } from '../../support/repository';
import { ACTIVE, bankIn, RENAME, TECH, trueProject } from '../projects';
import {
  ACCEPT,
  click,
  diagnostics,
  expectDiagnostics,
  openFolders,
  quickFix as quickFixIn,
  resetWindow,
  settled,
  type,
  uriOf,
  withPreview,
} from './window';

const quickFix = (project: Folder, title: RegExp, line = 4) => quickFixIn(project, TECH, title, line);

describe('quick fixes', () => {
  afterEach(resetWindow);

  it('follow a rename and keep every other byte', async () => {
    const before = `\ufeff${String(bankIn('memory-bank')[TECH]).replaceAll('\n', '\r\n')}`;
    const project = trueProject({ [TECH]: before }, RENAME);
    await openFolders(project.root);
    const action = await quickFix(project, /src\/auth\/gate\.ts/);
    assert.ok(action.isPreferred);
    await click(action);
    assert.equal(project.read(TECH), before.replace('src/guard.ts', 'src/auth/gate.ts'));
    await expectDiagnostics(project, TECH, 'stale-path', 0);
  });

  it('offer the remedy of a finding, whose words name no CLI command', async () => {
    const project = trueProject({ 'memory-bank/progress.md': null });
    await openFolders(project.root);
    const page = 'memory-bank/projectbrief.md';
    const action = await quickFixIn(project, page, /^Create progress\.md$/, 0);
    assert.deepEqual(
      diagnostics(project, page, 'missing-file').map(({ message }) => message),
      ['memory-bank/progress.md is missing from the bank.'],
    );
    await click(action);
    await expectDiagnostics(project, page, 'missing-file', 0);
  });

  it('are no review, and neither is a tick or a full stop', async () => {
    const page = lines('# Active', '## Next Steps', '- [ ] Create `src/timer.ts`', '- Descale the kettle');
    const project = trueProject({ '.memorybank.json': '{ "behindAfterCommits": 1 }', [ACTIVE]: page });
    project.commit({ 'src/lid.ts': source('lid') });
    await openFolders(project.root);
    await expectDiagnostics(project, ACTIVE, 'behind-code', 1);
    await click(await quickFixIn(project, ACTIVE, /Mark as done/, 2));
    await expectDiagnostics(project, ACTIVE, 'done-next-step', 0);
    assert.equal(project.read(ACTIVE), page.replace('[ ]', '[x]'));
    await type(project, ACTIVE, '.');
    await settled();
    assert.equal(diagnostics(project, ACTIVE, 'behind-code').length, 1);
    await type(project, ACTIVE, '\nThe lid closes by itself now.\n');
    await expectDiagnostics(project, ACTIVE, 'behind-code', 0);
  });

  it('edit unsaved text, and leave the file under it alone', async () => {
    const project = trueProject(RENAME);
    const saved = project.read(TECH);
    await openFolders(project.root);
    const document = await type(project, TECH, '<!-- 🫖 unsaved -->\n', 0);
    await click(await quickFix(project, /src\/auth\/gate\.ts/, 5));
    assert.equal(
      document.getText(),
      `<!-- 🫖 unsaved -->\n${saved.replace('src/guard.ts', 'src/auth/gate.ts')}`,
    );
    assert.ok(document.isDirty);
    assert.equal(project.read(TECH), saved);
  });

  it('are refused when the text has changed since they were offered', async () => {
    const project = trueProject(RENAME);
    const saved = project.read(TECH);
    await openFolders(project.root);
    const action = await quickFix(project, /src\/auth\/gate\.ts/);
    const document = await type(project, TECH, 'Newer words.\n', 0);
    await click(action);
    assert.deepEqual([document.getText(), project.read(TECH)], [`Newer words.\n${saved}`, saved]);
  });

  it('apply every safe fix at once', async () => {
    const project = trueProject(RENAME, { 'src/timer.ts': null, 'src/clock.ts': source('timer') });
    await openFolders(project.root);
    await click(await quickFix(project, /all safe fixes/));
    assert.match(project.read(TECH), /src\/auth\/gate\.ts[^]*src\/clock\.ts/);
  });

  it('mend all findings with one cause behind a preview', async () => {
    const page = lines('# Stack', '', '- React 18');
    const project = trueProject({
      'package.json': '{ "dependencies": { "react": "19.1.0" } }',
      [TECH]: page,
      'AGENTS.md': page,
    });
    await openFolders(project.root);
    const pages = () => [TECH, 'AGENTS.md'].map((path) => project.read(path));
    const fixing = click(await quickFix(project, /^Fix 2 findings with this cause/, 2));
    await withPreview(fixing, ACCEPT, () => assert.deepEqual(pages(), [page, page]));
    assert.deepEqual(pages(), Array(2).fill(page.replace('18', '19')));
  });

  it('put no guess first, and prefer none', async () => {
    const project = trueProject({
      'src/read-water-level.ts': source('level'),
      [TECH]: lines(
        '# Tech',
        '',
        '- The gauge is read by `src/read-water-heat.ts`.',
        '- `src/read-water-depth.ts`: the probe',
        '- `npm run test:watch` reruns them, and `src/timer.ts` times them.',
      ),
    });
    await openFolders(project.root);
    const level = (old: string) => `Change src/read-water-${old}.ts → src/read-water-level.ts (a guess)`;
    const expected = [
      [level('heat')],
      ['Remove this line', level('depth')],
      ['Change test:watch → test (a guess)'],
    ];
    for (const [at, guesses] of expected.entries()) {
      await quickFix(project, /a guess/, 2 + at);
      const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        uriOf(project, TECH),
        new vscode.Range(2 + at, 0, 2 + at, 200),
        vscode.CodeActionKind.QuickFix.value,
      );
      assert.deepEqual(
        actions.slice(0, 1 + guesses.length).map(({ title }) => title),
        ['Ask Agent to Fix', ...guesses],
      );
      assert.ok(actions.every(({ isPreferred }) => !isPreferred));
    }
  });

  it('ignore one place', async () => {
    const project = trueProject(RENAME, { 'src/timer.ts': null });
    await openFolders(project.root);
    await expectDiagnostics(project, TECH, 'stale-path', 2);
    await click(await quickFix(project, /^Ignore/));
    assert.match(project.read(TECH), /memory-bank-ignore stale-path/);
    const [left] = await expectDiagnostics(project, TECH, 'stale-path', 1);
    assert.match(left.message, /timer/);
  });

  it('turn a rule off', async () => {
    const project = trueProject(RENAME);
    await openFolders(project.root);
    await click(await quickFix(project, /^Turn off stale-path/));
    assert.equal(JSON.parse(project.read('.memorybank.json')).rules['stale-path'], 'off');
    await expectDiagnostics(project, TECH, 'stale-path', 0);
  });
});
