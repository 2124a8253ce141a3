import assert from 'node:assert/strict';
import fs from 'node:fs';
import { applyEdits } from '../../../src/core/base/edits';
import { inEnglish } from '../../../src/core/base/message';
import { estimateTokens } from '../../../src/core/base/tokens';
import { writeBlock } from '../../../src/core/changes/managedBlock';
import {
  customInstructions,
  planAgentRules,
  type AgentRulesOptions,
} from '../../../src/core/setup/agentRules';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, type FileSet } from '../../support/repository';

const CLINE = '.clinerules/memory-bank.md';
const CURSOR = '.cursor/rules/memory-bank.mdc';
const BANK = { 'memory-bank/activeContext.md': '# Active\n', 'memory-bank/progress.md': '# Progress\n' };
const THEIRS = 'Read every file in memory-bank/ before each task.\n';

const instructions = (files: FileSet) => customInstructions(openProject(new Folder(files).root));

async function rules(folder: Folder, options?: AgentRulesOptions) {
  const plan = await planAgentRules(openProject(folder.root), { agents: ['cline', 'cursor'], ...options });
  await applyPlan(folder.root, plan);
  return { paths: plan.changes.map(({ path }) => path), notes: plan.notes.map(inEnglish).join('\n') };
}

describe('the instructions', () => {
  it('cost at most 600 tokens, with a reply language and a deep folder', async () => {
    const config = { folder: '.kilocode/rules/memory-bank', replyLanguage: 'Brazilian Portuguese' };
    const text = await instructions({ '.memorybank.json': JSON.stringify(config) });
    assert.ok(estimateTokens(text) <= 600, `${estimateTokens(text)} tokens`);
    assert.equal(text.split('\n')[0], 'Reply in Brazilian Portuguese.');
  });

  it('hold the phrases that users already say', async () => {
    const text = await instructions({});
    for (const phrase of [
      'initialize memory bank',
      'update memory bank',
      'follow your custom instructions',
      '/memory-bank-NAME',
      'After writing, run `memory-bank-keeper check`',
      'メモリバンクを初期化',
      'メモリバンクを更新',
    ]) {
      assert.ok(text.includes(phrase), phrase);
    }
    assert.doesNotMatch(text, /Reply in|\{\{/);
  });

  it("take the reply language from the project's language or its bank", async () => {
    assert.match(await instructions({ '.memorybank.json': '{ "language": "zh" }' }), /^Reply in Chinese\./);
    assert.match(
      await instructions({ 'memory-bank/progress.md': '# 進捗\n## 次のステップ\n' }),
      /^Reply in Japanese/,
    );
  });

  it("name the bank's own folder, files and journal", async () => {
    const text = await instructions({
      'docs/memory_bank/active-context.md': '# Active\n',
      'docs/memory_bank/project-brief.md': '# Brief\n',
      'docs/memory_bank/.clinerules': 'Prefers tabs\n',
    });
    assert.deepEqual(text.match(/(?<=^- `)[^`]+/gm), [
      'project-brief.md',
      'product-context.md',
      'system-patterns.md',
      'tech-context.md',
      'active-context.md',
      'progress.md',
    ]);
    assert.ok(text.includes('`docs/memory_bank/.clinerules`'));
    assert.ok(text.includes('`docs/memory_bank/archive/`'));
    assert.doesNotMatch(text, /memory-bank\//);
  });
});

describe('agent rules', () => {
  it('writes both rule files once and takes them back', async () => {
    const folder = new Folder(BANK);
    assert.deepEqual(await rules(folder), { paths: [CLINE, CURSOR], notes: '' });
    assert.match(
      folder.read(CURSOR),
      /^---\ndescription: [\w ]+\nalwaysApply: true\npaths: \[\]\n---\n\n<!-- memory-bank:begin/,
    );
    assert.ok(folder.read(CLINE).includes(await instructions(BANK)));
    assert.deepEqual(await rules(folder), { paths: [], notes: '' });

    await rules(folder, { remove: true });
    assert.ok(!folder.has(CLINE) && !folder.has(CURSOR));
  });

  for (const mine of ['Use tabs.\r\nNo semicolons.', '']) {
    it(`adds a block to a .clinerules file holding ${JSON.stringify(mine)}, and restores it`, async () => {
      const folder = new Folder({ ...BANK, '.clinerules': mine });
      assert.deepEqual((await rules(folder, { agents: ['cline'] })).paths, ['.clinerules']);
      assert.ok(folder.read('.clinerules').startsWith(mine));
      await rules(folder, { remove: true });
      assert.equal(folder.read('.clinerules'), mine);
    });
  }

  it('upgrades an old block, also in a renamed file, and touches nothing else', async () => {
    const old = applyEdits('Mine\n', writeBlock('Mine\n', 'Old words').edits);
    const folder = new Folder({
      ...BANK,
      '.clinerules/01-bank.md': old,
      'memory-bank/journal.md': 'Learnt\n',
    });
    assert.deepEqual((await rules(folder, { agents: ['cline'] })).paths, ['.clinerules/01-bank.md']);
    assert.match(folder.read('.clinerules/01-bank.md'), /^Mine\n\n<!--.*\n\n# Memory bank/);
  });

  it('neither rewrites nor removes a block that the user edited', async () => {
    const folder = new Folder(BANK);
    await rules(folder, { agents: ['cline'] });
    folder.write({ [CLINE]: folder.read(CLINE).replace('## Working', '## Working\n\nMy line.') });
    for (const remove of [false, true]) {
      const { paths, notes } = await rules(folder, { agents: ['cline'], remove });
      assert.deepEqual(paths, []);
      assert.match(notes, /was edited/);
    }
  });

  it("keeps a rule file that holds the user's text too", async () => {
    const folder = new Folder(BANK);
    await rules(folder);
    folder.write({ [CLINE]: `${folder.read(CLINE)}Mine\n` });
    await rules(folder, { remove: true });
    assert.equal(folder.read(CLINE), 'Mine\n');
  });

  const reached: [file: string, text: string, stillWritten: string[]][] = [
    ['AGENTS.md', THEIRS, []],
    ['CLAUDE.md', THEIRS, [CLINE]],
    ['.clinerules', THEIRS, [CURSOR]],
    [CLINE, THEIRS, [CURSOR]],
    ['.cursor/rules/core.mdc', `---\nglobs: *.ts\nalwaysApply: true\n---\n${THEIRS}`, [CLINE]],
  ];
  for (const [file, text, stillWritten] of reached) {
    it(`adds no second set to the instructions in ${file}`, async () => {
      const { paths, notes } = await rules(new Folder({ ...BANK, [file]: text }));
      assert.deepEqual(paths, stillWritten);
      assert.ok(notes.includes(`already gets memory bank instructions from ${file}`), notes);
    });
  }

  it('writes beside a rule that is not always applied', async () => {
    const idle = `---\nalwaysApply: false\n---\n${THEIRS}`;
    const folder = new Folder({ ...BANK, [CURSOR]: idle });
    const { paths, notes } = await rules(folder, { agents: ['cursor'] });
    assert.deepEqual(paths, ['.cursor/rules/memory-bank-keeper.mdc']);
    assert.match(notes, /does not load .* for every task/);
    assert.deepEqual((await rules(folder, { agents: ['cursor'] })).paths, []);
    await rules(folder, { remove: true });
    assert.equal(folder.read(CURSOR), idle);
    assert.ok(!folder.has('.cursor/rules/memory-bank-keeper.mdc'));
  });

  it('says so when our own rule was switched off', async () => {
    const folder = new Folder(BANK);
    await rules(folder);
    folder.write({ [CURSOR]: folder.read(CURSOR).replace('alwaysApply: true', 'alwaysApply: false') });
    const { paths, notes } = await rules(folder);
    assert.deepEqual(paths, []);
    assert.match(notes, /Cursor does not load/);
  });

  it('changes a file once that two agents reach through a link', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder({ ...BANK, '.cursorrules': 'Mine\n' });
    fs.symlinkSync('.cursorrules', folder.path('.clinerules'));
    await rules(folder, { agents: ['cline'] });
    assert.deepEqual((await rules(folder, { remove: true })).paths, ['.cursorrules']);
    assert.equal(folder.read('.clinerules'), 'Mine\n');
    assert.ok(fs.lstatSync(folder.path('.clinerules')).isSymbolicLink());
  });

  it('writes no rule through a link that leaves the project, or below a file', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder({ ...BANK, '.cursor/rules': 'Use tabs.\n' });
    fs.symlinkSync(new Folder().root, folder.path('.clinerules'));
    const { paths, notes } = await rules(folder);
    assert.deepEqual(paths, []);
    assert.match(
      notes,
      /^\.clinerules is not a folder.*\nNo rule .* Cline\.\n\.cursor\/rules is not a folder/,
    );
  });

  it('leaves an unreadable rule file alone', async () => {
    const folder = new Folder({ ...BANK, '.clinerules': Buffer.from([0x83, 0x81, 0x83, 0x82]) });
    const { paths, notes } = await rules(folder);
    assert.deepEqual(paths, [CURSOR]);
    assert.match(notes, /\.clinerules cannot be read/);
  });
});
