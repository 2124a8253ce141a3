import assert from 'node:assert/strict';
import fs from 'node:fs';
import { findBanks } from '../../../src/core/bank/discovery';
import { openQuestions, questionsPrompt } from '../../../src/core/bank/questions';
import { inEnglish } from '../../../src/core/base/message';
import { estimateTokens } from '../../../src/core/base/tokens';
import { checkProject } from '../../../src/core/check/check';
import { planAgentRules } from '../../../src/core/setup/agentRules';
import { planInit, type InitOptions } from '../../../src/core/setup/init/init';
import { holdsVerdicts } from '../../../src/core/verdicts/places';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, lines, Repository, source, type FileSet } from '../../support/repository';

const SIX = [
  'projectbrief',
  'productContext',
  'systemPatterns',
  'techContext',
  'activeContext',
  'progress',
].map((name) => `memory-bank/${name}.md`);
const CLINE = '.clinerules/memory-bank.md';

async function init(folder: Folder, options?: InitOptions) {
  const plan = await planInit(openProject(folder.root), options);
  await applyPlan(folder.root, plan);
  return plan.changes.map(({ path }) => path).filter((path) => !holdsVerdicts(path));
}

async function assertPassesStrictCheck(folder: Folder) {
  const { banks, findings } = await checkProject(openProject(folder.root));
  assert.equal(banks.length, 1);
  const problems = findings.filter(({ severity }) => severity !== 'info');
  assert.deepEqual(
    problems.map(({ file, message }) => `${file}: ${inEnglish(message)}`),
    [],
  );
}

function shop() {
  const repository = new Repository();
  repository.commit(
    {
      'README.md': lines('# Parcel', '', 'Parcel tracks deliveries for small shops.'),
      'package.json': JSON.stringify({
        scripts: { dev: 'vite', test: 'vitest' },
        dependencies: { react: '^18.2.0' },
      }),
      'pnpm-lock.yaml': '',
      'src/cart/old.ts': source('old'),
      'test/cart.test.ts': source('test'),
    },
    'Start the shop',
    '2020-03-01',
  );
  repository.commit(
    { 'src/cart/old.ts': null, 'src/cart/cart.ts': source('cart') },
    'Replace src/cart/old.ts',
    '2020-03-04',
  );
  return repository;
}

function hugeMonorepo() {
  const sentence = (n: number) =>
    `倉庫${n}の在庫と配送の状況を、店舗と利用者の双方に向けてまとめて表示する仕組みです。`;
  const many = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));
  const files: FileSet = {
    'README.md': lines(
      '# 倉庫',
      '',
      many(30, sentence).join(''),
      '',
      '## Features',
      ...many(30, (n) => `- ${sentence(n)}`),
    ),
  };
  for (let n = 0; n < 150; n++) {
    const folder = `a-rather-long-area-name-${n % 30}/a-rather-long-package-name-${n}`;
    files[`${folder}/index.ts`] = 'export {};\n';
    files[`${folder}/package.json`] = JSON.stringify({
      scripts: { dev: 'x', build: 'x', test: 'x', lint: 'x' },
      dependencies: Object.fromEntries(many(20, (k) => [`@some-scope/library-${n}-${k}`, '^10.20.30'])),
    });
  }
  const repository = new Repository(files);
  for (let n = 0; n < 7; n++) repository.commit({ [`step${n}.ts`]: '' }, sentence(n));
  return repository;
}

describe('init', () => {
  it('writes six files that say what the project shows', async () => {
    const project = shop();
    assert.deepEqual(await init(project), [...SIX, CLINE]);
    const [brief, , patterns, tech, active, progress] = SIX.map((path) => project.read(path));
    assert.match(
      brief,
      /^# Project Brief: Parcel\n\n## Purpose\n\nParcel tracks deliveries for small shops\.\n/,
    );
    assert.match(patterns, /- `src\/`: `cart\/`\n/);
    assert.match(tech, /React \^18\.2\.0/);
    assert.match(tech, /- `pnpm run dev`\n- `pnpm test`\n/);
    assert.match(
      active,
      /## Recent Changes\n\n- 2020-03-04: Replace src\/cart\/old\.ts\n- 2020-03-01: Start the shop\n/,
    );
    assert.match(progress, /tests in `test\/`/);
  });

  for (const language of ['en', 'ja', 'zh'] as const) {
    for (const [name, make] of Object.entries({ 'a shop': shop, 'a huge monorepo': hugeMonorepo })) {
      it(`gives ${name} a small ${language} bank that passes a strict check and stays as it is`, async () => {
        const project = make();
        const written = await init(project, { language, agents: ['cline', 'cursor'] });
        const tokens = written.reduce((sum, path) => sum + estimateTokens(project.read(path)), 0);
        assert.equal(written.length, 8);
        assert.ok(tokens < 2500, `${tokens} tokens`);

        await assertPassesStrictCheck(project);
        project.commit({}, 'Add a memory bank');
        await assertPassesStrictCheck(project);

        assert.deepEqual(await init(project), []);
        assert.deepEqual((await planAgentRules(openProject(project.root))).changes, []);
      });
    }

    it(`asks, in ${language}, what an empty folder without git cannot tell`, async () => {
      const folder = new Folder();
      await init(folder, { language });
      const [bank] = await findBanks(openProject(folder.root));
      const questions = openQuestions(bank);
      assert.deepEqual([...new Set(questions.map(({ file }) => file))], SIX);
      assert.equal(questions.length, 13);
      for (const path of SIX) assert.doesNotMatch(folder.read(path), /\{\{|undefined|\n\n\n|^## .*\n\n## /m);
      await assertPassesStrictCheck(folder);
    });
  }

  it('does not copy what the README gets wrong', async () => {
    const project = shop().write({
      'README.md': lines('# Parcel', '', 'Parcel tracks deliveries. The cart lives in `src/cart/old.ts`.'),
    });
    await init(project);
    assert.match(project.read(SIX[0]), /Parcel tracks deliveries\.\n\n/);
    await assertPassesStrictCheck(project);
  });

  it('completes a partial bank in its own folder, spelling and language', async () => {
    const mine = {
      'docs/memory_bank/active-context.md': '# 現在の状況\r\n',
      'docs/memory_bank/progress.md': '',
    };
    const folder = new Folder({ ...mine, '.cursorrules': 'Use tabs.\n' });
    assert.deepEqual(await init(folder), [
      ...['project-brief', 'product-context', 'system-patterns', 'tech-context'].map(
        (name) => `docs/memory_bank/${name}.md`,
      ),
      '.cursor/rules/memory-bank.mdc',
    ]);
    for (const [path, text] of Object.entries(mine)) assert.equal(folder.read(path), text);
    assert.match(folder.read('docs/memory_bank/tech-context.md'), /^# 技術情報/);
  });

  it('honours the configured folder and language', async () => {
    const folder = new Folder({ '.memorybank.json': '{ "folder": "notes/ai/", "language": "zh" }' });
    await init(folder);
    assert.match(folder.read('notes/ai/progress.md'), /^# 进度/);
    assert.match(folder.read(CLINE), /\n\nReply in Chinese\.\n[^]*`notes\/ai\/`/);
    assert.ok(!folder.has('memory-bank'));
  });

  it("creates one file of a package's bank from that package alone", async () => {
    const folder = new Folder({
      'memory-bank/progress.md': '# Progress\n',
      'package.json': JSON.stringify({ scripts: { build: 'x' } }),
      'yarn.lock': '',
      'web/memory-bank/progress.md': '# Progress\n',
      'web/package.json': JSON.stringify({ scripts: { dev: 'x' } }),
    });
    const only = 'web/memory-bank/techContext.md';
    assert.deepEqual(await init(folder, { only }), [only]);
    assert.match(folder.read(only), /## Commands\n\n- `yarn run dev`\n\n/);
    assert.deepEqual(await init(folder, { only }), []);
  });

  it('starts no second bank beside the only one', async () => {
    const folder = new Folder({ 'backend/memory-bank/progress.md': '# Progress\n' });
    await init(folder);
    assert.ok(folder.has('backend/memory-bank/techContext.md') && !folder.has('memory-bank'));
  });

  it('does not read a README that links out of the project', async function () {
    if (process.platform === 'win32') this.skip();
    const outside = new Folder({ 'private.md': 'These words are private.\n' });
    const folder = new Folder();
    fs.symlinkSync(outside.path('private.md'), folder.path('README.md'));
    await init(folder);
    assert.doesNotMatch(folder.read(SIX[0]), /private/);
  });
});

describe('open questions', () => {
  it('are found by line, outside examples, and named in the prompt', async () => {
    const text = ['# Progress', '', '> ❓ Works?', '', '```', '> ❓ Example', '```', '> ❓ 何？'].join(
      '\r\n',
    );
    const [bank] = await findBanks(openProject(new Folder({ 'memory-bank/progress.md': text }).root));
    assert.deepEqual(
      openQuestions(bank).map(({ line }) => line),
      [3, 8],
    );
    assert.match(
      questionsPrompt(bank),
      /- `memory-bank\/progress\.md`, line 3\n- `memory-bank\/progress\.md`, line 8\n/,
    );
  });
});
