import assert from 'node:assert/strict';
import { loadOf } from '../../../src/core/agents/budget/load';
import { whyTopicsAreLoaded } from '../../../src/core/agents/budget/loadedTopics';
import { findBanks } from '../../../src/core/bank/discovery';
import { applyEdits } from '../../../src/core/base/edits';
import { inEnglish } from '../../../src/core/base/message';
import { writeBlock } from '../../../src/core/changes/managedBlock';
import { textAfter } from '../../../src/core/changes/plan';
import { planTopicsOnDemand } from '../../../src/core/setup/topicsOnDemand';
import { applyPlan } from '../../../src/node/writing/writer';
import { mb } from '../../support/cli';
import { ACTIVE, findingsIn } from '../../support/expectations';
import { Folder, Repository } from '../../support/repository';
import { projectOn, story } from '../upkeep/cleaning';

const TOPIC = 'memory-bank/topics/tax.md';
const BANK = { [ACTIVE]: '# Active\n', [TOPIC]: story('tax') };
const READ_ALL = 'I MUST read ALL memory bank files at the start of EVERY task.';
const EXCEPTION = /Exception: skip `memory-bank\/topics\/`.*/;

const inOurBlock = (body: string) => applyEdits('', writeBlock('', body).edits);

async function stateOf(folder: Folder) {
  const project = projectOn(folder);
  const [bank] = await findBanks(project);
  const plan = await planTopicsOnDemand(project, bank);
  return {
    causes: (await whyTopicsAreLoaded(project, bank)).map(({ kind, path }) => `${kind} ${path}`),
    isCounted: (await loadOf(project, bank)).parts.some(({ path }) => path.endsWith(TOPIC)),
    plan,
    notes: plan.notes.map(inEnglish).join('\n'),
  };
}

async function mended(rule: string) {
  const folder = new Folder({ ...BANK, 'AGENTS.md': rule });
  const { plan, isCounted } = await stateOf(folder);
  assert.equal(isCounted, true, rule);
  await applyPlan(folder.root, plan, { git: false });
  const after = await stateOf(folder);
  assert.deepEqual([after.causes, after.isCounted, after.plan.changes], [[], false, []], rule);
  return textAfter(plan.changes[0])!;
}

describe('topics', () => {
  it('count under an order for the whole bank, until one sentence excepts them', async () => {
    for (const order of [
      READ_ALL,
      'Before each task, read the entire memory bank.',
      'Before any work, read the contents of `memory-bank/`.',
      'Read every file in `memory-bank/` first.',
      'Read every file in `memory-bank/` before you start, and update the memory bank when you finish.',
      'タスクの開始時に、メモリバンクのすべてのファイルを必ず読むこと。',
      '每次任务开始前，必须阅读记忆库的所有文件。',
      'Перед каждой задачей прочитай все файлы из `memory-bank/`.',
      'Antes de cada tarefa, leia todos os arquivos do memory bank.',
      '@memory-bank/',
      'Notes: @memory-bank/**/*.md',
      '@./memory-bank/topics/*.md',
    ])
      assert.equal((await mended(`${order}\n`)).replace(EXCEPTION, '«»'), `${order}\n\n«»\n`);
  });

  it('do not count under a rule that asks for less, or is not in force', async () => {
    const rules = [
      'Before every task, read memory-bank/activeContext.md.',
      'Always read all core files of the memory bank.',
      'On "update memory bank", I MUST review every memory bank file.',
      `${READ_ALL} Open \`memory-bank/topics/\` only when the task needs it.`,
      'Read all files in other/memory-bank/ before every task.',
      '@memory-bank/*.md',
    ];
    for (const files of [
      ...rules.map((rule) => ({ 'AGENTS.md': rule })),
      { '.cursor/rules/bank.mdc': `---\nglobs: *.css\n---\n${READ_ALL}` },
      { 'opencode.json': '{ "instructions": ["memory-bank/*.md"] }' },
    ]) {
      const { causes, isCounted, plan } = await stateOf(new Folder({ ...BANK, ...files }));
      assert.deepEqual([causes, isCounted, plan.changes], [[], false, []], JSON.stringify(files));
    }
  });

  it('get their exception after the list, fence or block that holds the order', async () => {
    for (const marked of [
      `# Rules\r\n\r\n${READ_ALL}\r\n\r\n«»\r\n\r\nUse tabs.`,
      `1. ${READ_ALL}\n   - Really.\n\n2. Use tabs.\n\n«»\n\n## More\n`,
      'Always read all memory bank files:\n\n- one\n- two\n\n«»\n\nUse tabs.\n',
      `\`\`\`\n${READ_ALL}\n\`\`\`\n\n«»\n\nUse tabs.\n`,
      `> ${READ_ALL}\n>\n> Really.\n\n«»\n`,
      `<!-- USER_BLOCK_START -->\n\n${READ_ALL}\n\n<!-- USER_BLOCK_END -->\n\n«»\n`,
    ])
      assert.equal((await mended(marked.replace(/(\r?\n){2}«»/, ''))).replace(EXCEPTION, '«»'), marked);
  });

  it("are read on demand under our instructions, which do not excuse the user's order", async () => {
    const folder = new Repository(BANK);
    const { stdout: pasted } = await mb(folder.root, 'rules', '--print');
    assert.match(pasted, /Open a topic when its index line concerns the task/);
    for (const ours of [pasted, inOurBlock(pasted)]) {
      folder.write({ 'AGENTS.md': ours });
      assert.deepEqual((await stateOf(folder)).causes, []);
    }
    await mended(`${READ_ALL}\n\n${inOurBlock(pasted)}`);
  });

  it('count under an older block of ours that asks for everything, which is then upgraded', async () => {
    const text = await mended(inOurBlock(READ_ALL));
    assert.match(text, /Open a topic when/);
    assert.doesNotMatch(text, EXCEPTION);
  });

  it('have their causes told before the first exists, and the sentence brings no finding', async () => {
    const folder = new Repository();
    folder.commit({ [ACTIVE]: '# Active\n', 'CLAUDE.md': `${READ_ALL}\n` }, 'Start');
    const { causes, plan } = await stateOf(folder);
    assert.deepEqual(causes, ['order CLAUDE.md']);
    await applyPlan(folder.root, plan);
    assert.deepEqual(await findingsIn(folder, 'stale-path'), []);
  });

  it('count in a folder that is loaded whole, where a note says what helps', async () => {
    const inRules = Object.entries(BANK).map(([path, text]) => [`.kilocode/rules/${path}`, text]);
    for (const [files, cause, note] of [
      [Object.fromEntries(inRules), '.kilocode/rules', /git mv \.kilocode\/rules\/memory-bank memory-bank/],
      [{ ...BANK, 'opencode.json': '{"instructions":["memory-bank/**/*.md"]}' }, 'memory-bank', /\/\*\.md/],
    ] as const) {
      const { causes, isCounted, plan, notes } = await stateOf(new Folder(files));
      assert.deepEqual([causes, isCounted, plan.changes], [[`folder ${cause}`], true, []]);
      assert.match(notes, note);
    }
  });

  it('leave a generated rule and an open fence alone, and say so', async () => {
    for (const [rule, note] of [
      [`<!-- Generated by Ruler -->\n${READ_ALL}\n`, /Add this to its source: Exception/],
      [`\`\`\`\n${READ_ALL}\n`, /ends inside a code fence/],
    ] as const) {
      const { plan, notes } = await stateOf(new Folder({ ...BANK, 'AGENTS.md': rule }));
      assert.deepEqual(plan.changes, []);
      assert.match(notes, note);
    }
  });
});
