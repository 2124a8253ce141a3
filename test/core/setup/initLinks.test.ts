import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/check/check';
import { planInit } from '../../../src/core/setup/init/init';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, lines, Repository } from '../../support/repository';
import { facts, factsIn, manifest } from './newBank';

const README = lines('# Parcel', '', 'Parcel **tracks** deliveries. It prints labels too.');
const RULES = lines(
  '# Guide',
  '## Project Overview',
  'Parcel tracks [deliveries](docs/deliveries.md).',
  '## 🏗️ Architecture',
  'A queue feeds the workers.',
  '### Overview',
  'Two of them.',
  '## Code Style',
  'Use tabs.',
  '## Commands',
  '- `npm run build`',
  '- `npm test:unit`',
  '## Known Issues',
);
const PACKAGE = manifest({ scripts: { build: 'tsc', test: 'mocha' } });

describe('what init does with instruction files', () => {
  for (const [name, saved] of Object.entries({
    'as is usual': RULES,
    'with CRLF and a BOM': `\uFEFF${RULES.replaceAll('\n', '\r\n')}`,
  }))
    it(`links to the sections of one saved ${name}, and repeats none of it`, async () => {
      const found = await facts({ 'README.md': README, 'CLAUDE.md': saved, 'package.json': PACKAGE });
      assert.deepEqual(found.purpose, [
        'It prints labels too.',
        '',
        'See [Project Overview](../CLAUDE.md#project-overview).',
      ]);
      assert.deepEqual(found.architecture, ['See [Architecture](../CLAUDE.md#%EF%B8%8F-architecture).']);
      assert.deepEqual(found.conventions, ['See [Code Style](../CLAUDE.md#code-style).']);
      assert.deepEqual(found.commands, ['- `npm test`', '- See [Commands](../CLAUDE.md#commands).']);
      assert.deepEqual(found.issues, []);
    });

  it('links once to two that are alike', async () => {
    const { conventions } = await facts({ 'AGENTS.md': RULES, 'CLAUDE.md': RULES });
    assert.deepEqual(conventions, ['See [Code Style](../AGENTS.md#code-style).']);
  });

  it('copies nothing of a README that is imported', async () => {
    const { purpose } = await facts({ 'README.md': README, 'CLAUDE.md': 'Read @README.md first.\n' });
    assert.deepEqual(purpose, ['See [README.md](../README.md).']);
  });

  it('keeps what only a rule for some files has', async () => {
    const { commands } = await facts({
      'package.json': PACKAGE,
      '.cursor/rules/labels.mdc': lines('---', 'globs: src/labels/**', '---', 'Run `npm test`.'),
    });
    assert.deepEqual(commands, ['- `npm run build`', '- `npm test`']);
  });

  it('goes by the name of a rule or document that is about one thing', async () => {
    const found = await facts({
      '.clinerules/reviews.md': lines('# Reviews', '## Overview', 'Be kind.'),
      '.clinerules/coding-standards.md': 'Use tabs.\n',
      'docs/ARCHITECTURE.md': 'A queue.\n',
      'docs/api-overview.md': 'Three routes.\n',
    });
    assert.deepEqual(
      [found.purpose, found.conventions, found.architecture],
      [
        [],
        ['See [coding-standards.md](../.clinerules/coding-standards.md).'],
        ['See [ARCHITECTURE.md](../docs/ARCHITECTURE.md).'],
      ],
    );
  });

  it('does not take the description of a memory bank for that of the project', async () => {
    const rule = lines(
      '# Memory Bank',
      '## Overview',
      'Six files.',
      '# More',
      '## Structure',
      'projectbrief.md',
    );
    const found = await facts({ 'AGENTS.md': rule });
    assert.deepEqual([found.purpose, found.layout], [[], []]);
  });

  it('shows no heading of a private file', async () => {
    const repository = new Repository({ '.gitignore': 'CLAUDE.md\n' });
    repository.write({ 'CLAUDE.md': RULES, 'CLAUDE.local.md': RULES });
    assert.deepEqual((await factsIn(repository)).conventions, []);
  });

  it('keeps a heading from becoming markup', async () => {
    const { conventions } = await facts({
      'AGENTS.md': lines('## Conventions \\](x) \\[ &lt;b&gt;', 'Tabs.'),
    });
    assert.match(conventions.join(), /^See \[[^[\]]*\]\(\.\.\/AGENTS\.md#[\w-]+\)\.$/);
    assert.doesNotMatch(conventions.join(), /(?<!\\)</);
  });

  for (const layout of ['cline', 'indexed'] as const)
    it(`writes links that the check can follow, in the ${layout} layout`, async () => {
      const folder = new Folder({ 'AGENTS.md': RULES.replace(/\[(\w+)\]\(.*\)/, '$1') });
      const plan = await planInit(openProject(folder.root), { layout, agents: ['cline'] });
      await applyPlan(folder.root, plan);
      const written = plan.changes.map(({ path }) => folder.read(path)).join();
      assert.equal(written.match(/AGENTS\.md#/g)?.length, 4);
      const stale = async () =>
        (await checkProject(openProject(folder.root))).findings.filter(
          ({ file, rule }) => file.startsWith('memory-bank/') && /^(?:stale|broken)-/.test(rule),
        );
      assert.deepEqual(await stale(), []);
      folder.write({ 'AGENTS.md': folder.read('AGENTS.md').replace('Code Style', 'Manners') });
      assert.equal((await stale()).length, 1);
    });
});
