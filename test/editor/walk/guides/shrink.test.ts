import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { Repository } from '../../../support/repository';
import { CODE, RUST_RULE } from '../../../support/ruleFiles';
import { FOCUS, overgrownProject, RULE, SECTIONS } from '../../overgrown';
import { Workbench } from '../workbench';

const TOPICS = 'memory-bank/topics';

function compacting(editor: Workbench) {
  const button = (name: string) => editor.overview.getByRole('button', { name, exact: true });
  return {
    button,
    tab: (name: string) => editor.page.locator('.tab', { hasText: name }),
    offered: (toast: RegExp, name: string) => editor.toast(toast).getByRole('button', { name, exact: true }),
    async open() {
      await editor.clearToasts();
      await editor.command('Memory Bank: Compact Memory Bank');
      await button('Split the Bank').waitFor();
    },
  };
}

describe('the guide to shrinking, on a bank of forty sections', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = overgrownProject()));
  const { button, tab, offered, open } = compacting(editor);
  const changes = () => project.git('status', '--porcelain');

  async function undo() {
    await editor.clearToasts();
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    assert.equal(changes(), '');
  }

  it('1. shows what each task loads, and the largest files', async () => {
    await editor.unfold(/^Small, [\d.]+K of 2K tokens per task/, /^techContext\.md, \d+%/);
    await editor.screenshot('small');
  });

  it('2. starts from the first row', async () => {
    await editor.row('Each task loads too much. Compact…').first().click();
    await button('Split the Bank').waitFor();
  });

  it('3. names every section on one page, and writes nothing yet', async () => {
    assert.equal(changes(), '');
    await editor.screenshot('split');
    const text = await editor.overview.locator('main').innerText();
    assert.equal(SECTIONS.length, 40);
    assert.deepEqual(
      SECTIONS.filter((heading) => !text.includes(heading)),
      [],
    );
    assert.match(text, /After the split\s+[\d,]+\s+✓ Fits\s+Budget\s+2,000/);
    assert.match(text, /bank\.md\s+It has the agent read the whole bank.*\s+\+ .*topics/);
  });

  it('has each diff one click away, and writes nothing when it is cancelled', async () => {
    await button(RULE).click();
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
    await tab('Split the Memory Bank').click();
    await button('Show the full diff').click();
    await tab('Preview: Memory Bank').waitFor();
    await tab('Split the Memory Bank').click();
    await button('Cancel').click();
    await tab('Preview').first().waitFor({ state: 'detached' });
    assert.equal(await editor.page.locator('.tab').count(), 0);
    assert.equal(changes(), '');
  });

  it('archives alone if that is the answer, and offers the split again', async () => {
    await open();
    await button('Only Archive').click();
    const again = offered(/Archiving saved \d+ tokens.* still over the budget\./, 'Split…');
    await again.waitFor();
    await editor.screenshot('split-archived');
    assert.equal(changes(), 'M memory-bank/progress.md\n?? memory-bank/archive/');
    await again.click();
    await button('Split the Bank').waitFor();
    assert.equal(await button('Only Archive').count(), 0);
    await button('Cancel').click();
    await undo();
  });

  it('is refused if a page has changed since it was shown', async () => {
    await open();
    const before = project.read(RULE);
    project.write({ [RULE]: `${before}Be brief.\n` });
    await button('Split the Bank').click();
    await editor.toast(/has changed since/).waitFor();
    project.write({ [RULE]: before });
    assert.equal(changes(), '');
  });

  it('4. writes the split as it was shown, which is no loss', async () => {
    await open();
    const shown = await editor.overview.locator('.entry code').allInnerTexts();
    await button('Split the Bank').click();
    await editor.toast(/Sections moved: \d+.* Rule files changed: 1\..* within the budget/).waitFor();
    const pages = project.git('diff', '--name-only').split('\n');
    const written = pages.flatMap((page) => project.read(page).match(/^- \[.*\]\(topics\/.*/gm) ?? []);
    assert.deepEqual(shown.toSorted(), written.toSorted());
    assert.equal(shown.length, fs.readdirSync(project.path(TOPICS)).length);
    await editor
      .row(/^Each task loads too much/)
      .first()
      .waitFor({ state: 'detached' });
    await editor.row(/^Small/).click();
    await editor.row(FOCUS).waitFor();
    assert.equal(await editor.row(/^Lost text/).count(), 0);
    await editor.screenshot('split-done');
  });

  it('has an index whose links open the topics', async () => {
    const [, name] = /\]\(topics\/(.*?)\)/.exec(project.read('memory-bank/productContext.md'))!;
    await editor.row(/^productContext\.md, .* tokens/).click();
    const link = editor.page.locator('.editor-instance .detected-link', { hasText: name }).first();
    // Ctrl+click also goes to the definition, and that second opening would close the next test's palette.
    await link.click();
    await editor.command('Open Link');
    await editor.page
      .locator(`.monaco-editor.focused[data-uri$="/topics/${name}"] .view-line`)
      .first()
      .waitFor();
  });

  it('shows its topics in the sidebar and the overview', async () => {
    await editor.clearToasts();
    await editor.command('Memory Bank: Show Overview');
    await editor.overview.locator('summary', { hasText: 'Topics' }).click();
    await editor.overview.getByRole('heading', { name: 'From techContext.md' }).waitFor();
    await editor.unfold(/^Topics, \d+/, /^From productContext\.md/);
    await editor.screenshot('split-topics');
    await editor.command('View: Close All Editors');
  });

  it('5. takes it back by one undo', undo);
});

describe('a split that is not enough', () => {
  const RUST = '.clinerules/rust.md';
  const rules = { [RUST]: RUST_RULE + RUST_RULE.replace(/^#.*/, '').repeat(12) };
  let project: Repository;
  const editor = new Workbench(
    () => (project = overgrownProject({ ...CODE, ...rules, '.memorybank.json': '{ "budget": 900 }' })),
  );
  const { button, offered, open } = compacting(editor);

  it('says so beforehand, and then leads to the rule files', async () => {
    await open();
    await editor.expectText(editor.overview.locator('.caution'), /^Nothing more can be moved/);
    await editor.screenshot('split-short');
    await button('Split the Bank').click();
    await offered(/still over the budget.* tokens of the rule files/, 'Ask Agent to Condense').waitFor();
    await editor.screenshot('split-still-over');
    await offered(/still over the budget/, 'Review Rule Files').click();
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
    await editor.question(/Untick any change/).waitFor();
    await editor.screenshot('rule-files');
    await editor.acceptDefault(/Untick any change/);
    await editor.toast(`Wrote ${RUST}`).waitFor();
    await editor.screenshot('rule-files-done');
    assert.match(project.read(RUST), /^---\npaths:/);
  });
});
