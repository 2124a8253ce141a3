import assert from 'node:assert/strict';
import { budgetOf } from '../../../src/core/agents/budget/budget';
import { findBanks } from '../../../src/core/bank/discovery';
import { estimateTokens } from '../../../src/core/base/tokens';
import { mb } from '../../support/cli';
import { ACTIVE, BRIEF, expectFindings, findingsIn, PROGRESS, TECH } from '../../support/expectations';
import { Folder, Repository } from '../../support/repository';
import { ARCHIVE, clean, projectOn, story } from '../upkeep/cleaning';

async function budgetIn(folder: Folder) {
  const project = projectOn(folder);
  return budgetOf(project, (await findBanks(project))[0]);
}

const loadedIn = async (folder: Folder) => (await budgetIn(folder)).parts.map(({ path }) => path).sort();

describe('budgetOf', () => {
  it('counts the core files, the journal and the rules, largest first', async () => {
    const loaded = {
      [PROGRESS]: story('a').repeat(3),
      'AGENTS.md': story('b'),
      [ACTIVE]: 'Label printing',
      'memory-bank/.clinerules': 'Tabs',
    };
    const { parts, total, limit } = await budgetIn(
      new Folder({ ...loaded, [ARCHIVE]: story('c'), 'memory-bank/topics/tax.md': story('d') }),
    );
    assert.deepEqual(
      parts,
      Object.entries(loaded).map(([path, text]) => ({
        path,
        tokens: estimateTokens(text),
        kind: path === 'AGENTS.md' ? 'rules' : 'bank',
      })),
    );
    assert.equal(
      total,
      Object.values(loaded).reduce((sum, text) => sum + estimateTokens(text), 0),
    );
    assert.equal(limit, 25_000);
  });

  it('counts the rules of the one agent that loads most, and only those that always apply', async () => {
    const folder = new Folder({
      [ACTIVE]: 'Focus',
      'AGENTS.md': story('shared'),
      'CLAUDE.md': story('shared'),
      'packages/web/AGENTS.md': story('web').repeat(9),
      '.clinerules/memory-bank.md': story('rule'),
      '.cursor/rules/memory-bank.mdc': `---\nalwaysApply: true\n---\n${story('rule')}`,
      '.cursor/rules/css.mdc': `---\nglobs: *.css\n---\n${story('css').repeat(9)}`,
      '.github/instructions/css.instructions.md': `---\napplyTo: "**/*.css"\n---\n${story('css').repeat(9)}`,
    });
    assert.deepEqual(await loadedIn(folder), ['.cursor/rules/memory-bank.mdc', 'AGENTS.md', ACTIVE]);
  });

  it("counts every page of a bank in a folder of rules, and Roo's decision log", async () => {
    const [context, tasks, old] = ['context', 'tasks', 'archive/old'].map(
      (name) => `.kilocode/rules/memory-bank/${name}.md`,
    );
    assert.deepEqual(await loadedIn(new Folder({ [context]: 'a', [tasks]: 'b', [old]: 'c' })), [
      old,
      context,
      tasks,
    ]);
    const log = 'memory-bank/decisionLog.md';
    assert.deepEqual(await loadedIn(new Folder({ [ACTIVE]: 'a', [log]: 'b' })), [ACTIVE, log]);
  });

  describe('with only the essentials to be read', () => {
    const PAGES = Object.fromEntries(
      [BRIEF, TECH, ACTIVE, PROGRESS].map((path) => [path, story(path).repeat(40)]),
    );
    const pagesIn = async (folder: Folder) => (await loadedIn(folder)).filter((path) => path in PAGES);
    async function essentialsBeside(files: Record<string, string>) {
      const folder = new Repository({ ...PAGES, ...files });
      const { stdout } = await mb(folder.root, 'rules', '--agent', 'cline', '--reading', 'essentials');
      return { folder, stdout };
    }

    it('counts the saving under our own rule, and under one that asks for no more', async () => {
      const rules = [
        'Before every task, read memory-bank/activeContext.md.',
        'Always read the whole of memory-bank/activeContext.md before everything else.',
        'Before every task, read memory-bank/activeContext.md and follow all rules in that file.',
        'Before each task, read only memory-bank/activeContext.md, not the entire memory bank.',
      ];
      for (const files of [{}, ...rules.map((rule) => ({ 'AGENTS.md': rule }))]) {
        const { folder, stdout } = await essentialsBeside(files);
        assert.deepEqual(await pagesIn(folder), [ACTIVE, BRIEF]);
        assert.doesNotMatch(stdout, /still tells/);
      }
    });

    it('counts no saving while another rule asks for everything, and names that rule', async () => {
      for (const rule of [
        'I MUST read ALL memory bank files at the start of EVERY task, above all activeContext.md.',
        'Always read the memory bank first.',
        'Before each task, read the entire memory bank, starting with activeContext.md.',
        'タスクの開始時に、メモリバンクのすべてのファイルを必ず読むこと。',
      ]) {
        const { folder, stdout } = await essentialsBeside({ 'CLAUDE.md': rule });
        assert.deepEqual(await pagesIn(folder), Object.keys(PAGES).sort());
        for (const output of [stdout, (await mb(folder.root, 'status')).stdout])
          assert.match(output, /^CLAUDE\.md still tells the agent to read more/m);
      }
    });

    it('counts the pages that a rule names or imports', async () => {
      for (const rule of ['Before every task, read activeContext.md and techContext.md.', `@${TECH}`])
        assert.deepEqual(await pagesIn((await essentialsBeside({ 'CLAUDE.md': rule })).folder), [
          ACTIVE,
          BRIEF,
          TECH,
        ]);
    });

    it('counts no saving while our own rule is still the one for everything', async () => {
      const folder = new Repository(PAGES);
      await mb(folder.root, 'rules', '--agent', 'cline');
      folder.write({ '.memorybank.json': '{ "reading": "essentials" }' });
      assert.deepEqual(await pagesIn(folder), Object.keys(PAGES).sort());
    });

    it('counts the details of an indexed bank only under a rule that asks for all files', async () => {
      const { folder } = await essentialsBeside({});
      await mb(folder.root, 'migrate', '--to', 'indexed', '--yes');
      const hasDetails = async () => (await loadedIn(folder)).includes('memory-bank/details/tech.md');
      assert.equal(await hasDetails(), false);
      folder.write({ 'AGENTS.md': 'Read all files in memory-bank/ before every task.\n' });
      assert.equal(await hasDetails(), true);
    });
  });

  it('counts a page or rule that is too large or in a legacy encoding by its size', async () => {
    const large = '- 2025-01-01: Finished one more piece of the lending flow.\n'.repeat(20_000);
    const legacy = Buffer.alloc(200_000, Buffer.from([0x82, 0xa0]));
    for (const path of [PROGRESS, 'AGENTS.md', 'memory-bank/journal.md'])
      for (const content of [large, legacy]) {
        const repository = new Repository({ [ACTIVE]: '# Active\n', [path]: content });
        assert.equal((await budgetIn(repository)).parts[0].tokens, content.length / 4);
        assert.equal((await findingsIn(repository, 'oversized')).length, 1);
        const { fits, notes } = await clean(repository, 25_000);
        assert.equal(fits, false);
        assert.ok(notes.includes(`${path} cannot be read`), notes);
      }
  });

  it('compares with the same files 30 days ago', async () => {
    const repository = new Repository();
    repository.commit({ [ACTIVE]: 'Focus' }, 'Start', '2026-01-01');
    repository.commit({ [ACTIVE]: story('a') }, 'Then', '2026-02-13');
    repository.commit({ [ACTIVE]: story('a').repeat(2), [TECH]: story('b') }, 'Since', '2026-02-14');
    assert.deepEqual((await budgetIn(repository)).before, {
      date: '2026-02-13',
      total: estimateTokens(story('a')),
    });
  });

  it('knows no growth for a younger bank, or without git', async () => {
    const repository = new Repository();
    repository.commit({ 'AGENTS.md': 'Rules' }, 'Start', '2025-01-01');
    repository.commit({ [ACTIVE]: 'Focus' }, 'Bank', '2026-03-01');
    assert.equal((await budgetIn(repository)).before, undefined);
    assert.equal((await budgetIn(new Folder({ [ACTIVE]: 'Focus' }))).before, undefined);
  });
});

describe('oversized', () => {
  it('warns once, on the largest file, past the configured budget', async () => {
    const history = [{ '.memorybank.json': '{ "budget": 100 }' }];
    const { findings } = await expectFindings('oversized', {
      history,
      bank: { [ACTIVE]: '# Active\n', [PROGRESS]: `# «Progress»\n\n${story('a').repeat(4)}\n` },
    });
    assert.match(findings[0].text, /over the budget of 100\. The largest part is memory-bank\/progress\.md/);
    await expectFindings('oversized', {
      history,
      bank: { [ACTIVE]: '# Active\n', [ARCHIVE]: story('a').repeat(40) },
    });
  });

  it('sees a Chinese bank that a count of characters would pass', async () => {
    const text = '系统在每次发货之前都会检查地址，并且把结果写入数据库。\n'.repeat(1600);
    assert.ok(text.length / 4 < 12_500);
    await expectFindings('oversized', { bank: { [PROGRESS]: `# «进度»\n\n${text}` } });
  });

  it('tells of a journal that takes a quarter of the budget, and of the budget that mends it', async () => {
    const entries = Array.from({ length: 250 }, (_, day) => {
      const date = new Date(Date.UTC(2020, 0, day + 1)).toISOString().slice(0, 10);
      return `- ${date}: Reworked the timer so that the office hears the whistle sooner, and wrote down what floor ${day} said.\n`;
    }).join('');
    const page = `# Active\n\n## Recent Changes\n\n${entries}`;
    const folder = new Repository({ [ACTIVE]: page, [TECH]: page });
    const found = await findingsIn(folder, 'oversized');
    assert.deepEqual(
      found.map(({ file, severity }) => [file, severity]),
      [[ACTIVE, 'info']],
    );
    const [, budget] = /over the 6250 .*mb clean --budget (\d+)/.exec(found[0].text)!;
    await mb(folder.root, 'clean', '--yes', '--budget', budget);
    assert.deepEqual(await findingsIn(folder, 'oversized'), []);
    folder.write({ [ACTIVE]: page, '.memorybank.json': '{ "budget": 50000 }' });
    assert.deepEqual(await findingsIn(folder, 'oversized'), []);
  });
});
