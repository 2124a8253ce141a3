import assert from 'node:assert/strict';
import { ACTIVE, expectFindings, findingsIn } from '../../../support/expectations';
import { Repository, type FileSet } from '../../../support/repository';

const READ = 'Read every file in memory-bank/ before each task.\n';
const BANK = { [ACTIVE]: '# Active\n' };

const said = async (rule: string, files: FileSet) =>
  (await findingsIn(new Repository({ ...BANK, ...files }), rule))
    .map(({ severity, file, text }) => `${severity} ${file} ${text}`)
    .join('\n');

describe('not-loaded', () => {
  it('is a hint where no rule leads to the bank, since a global one may', async () => {
    await expectFindings('not-loaded', { bank: { [ACTIVE]: '# ‹Active›\n', 'AGENTS.md': 'Use tabs.\n' } });
  });

  const broken = {
    '.cursor/rules/bank.mdc': `---\ndescription: Bank\nglobs:\n«alwaysApply: false»\n---\n${READ}`,
    '.cursor/rules/bare.mdc': `# «Bank»\n\n${READ}`,
    '.clinerules/bank.md': `---\r\n«disabled: true»\r\n---\r\n${READ}`,
    '.cline/rules/bank.md': `---\n«enabled: false»\n---\n${READ}`,
    '.windsurf/rules/bank.md': `---\n«trigger: manual»\n---\n${READ}`,
    '.cursor/rules/scoped.mdc': `---\nglobs: **/*.ts\n‹alwaysApply: false›\n---\n${READ}`,
    '.github/instructions/bank.instructions.md': `---\n‹applyTo: src/**›\n---\n${READ}`,
  };
  for (const [file, text] of Object.entries(broken)) {
    it(`marks what keeps ${file} from loading, and mends it`, async () => {
      const { findings } = await expectFindings('not-loaded', { bank: { ...BANK, [file]: text } });
      assert.deepEqual(
        findings[0].fixes.map(({ safe }) => safe),
        [false],
      );
    });
  }

  const explained: [FileSet, RegExp][] = [
    [
      { 'AGENTS.md': READ, '.cursorignore': 'memory-bank/\n' },
      /^warning memory-bank\S+ Cursor will not open \S+, since \.cursorignore lists it\.$/,
    ],
    [{ 'AGENTS.md': READ, '.clineignore': '*.md\n' }, /^info memory-bank\S+ Some versions of Cline will not/],
    [
      { 'AGENTS.md': READ, 'CLAUDE.md': 'Use tabs.\n' },
      /^info AGENTS\.md Claude Code .* It reads CLAUDE\.md instead\.$/,
    ],
    [{ '.cursor/rules/bank.md': READ }, /^info \.cursor\/rules\/bank\.md Cursor .* this ending\.$/],
    [{ '.clinerules/bank.md': `---\nglobs: **/*.ts\n---\n${READ}` }, /^info .* not valid YAML\.$/],
    [
      { '.clinerules': READ, 'GEMINI.md': 'Use tabs.\n' },
      /^info memory-bank\S+ No rule file in the project leads Gemini CLI to/,
    ],
  ];
  for (const [files, reason] of explained)
    it(`explains ${Object.keys(files).join(' beside ')}`, async () =>
      assert.match(await said('not-loaded', files), reason));

  const fine: Record<string, FileSet> = {
    'a rule that is off beside one that is on': {
      '.cursor/rules/a.mdc': `---\nalwaysApply: false\n---\n${READ}`,
      'AGENTS.md': READ,
    },
    'a pointer to the rule of another agent': {
      '.clinerules/bank.md': READ,
      'GEMINI.md': 'Follow .clinerules/bank.md.\n',
    },
    'copied instructions for a bank in another folder': {
      [ACTIVE]: null,
      '.github/memory-bank/progress.md': '# Progress\n',
      'CLAUDE.md': READ,
    },
    'an import of the rule': { 'CLAUDE.md': '@docs/rules.md\n', 'docs/rules.md': READ },
    'an import of the bank': { 'CLAUDE.md': `Context: @${ACTIVE}\n` },
    "OpenCode's instructions setting": {
      'opencode.jsonc': '{ /* ours */ "instructions": ["memory-bank/*.md"] }',
    },
    "a rule that Cline's older engine reads": { '.clineignore': '', '.cursorrules': READ },
    "a rule for one of Roo's modes": { '.roo/rules-code/bank.md': READ },
    'a bank among the rules': { [ACTIVE]: null, '.kilocode/rules/memory-bank/brief.md': '# Brief\n' },
    "a package's own rule": {
      'AGENTS.md': READ,
      'api/memory-bank/progress.md': '# Progress\n',
      'api/.clinerules': READ,
    },
  };
  for (const [name, files] of Object.entries(fine)) {
    it(`is silent about ${name}`, async () => {
      const present = Object.entries({ ...BANK, ...files }).filter(([, text]) => text !== null);
      assert.deepEqual(await findingsIn(new Repository(Object.fromEntries(present)), 'not-loaded'), []);
    });
  }
});

describe('loaded-twice', () => {
  it('names the agent and both files', async () => {
    assert.match(
      await said('loaded-twice', { 'AGENTS.md': READ, '.clinerules/bank.md': READ }),
      /^info \.clinerules\/bank\.md Cline gets .* from AGENTS\.md\./,
    );
  });

  it("accepts Cline's and Cursor's own rules side by side, and an import of AGENTS.md", async () => {
    const cursor = { '.cursor/rules/bank.mdc': `---\nalwaysApply: true\n---\n${READ}` };
    assert.equal(await said('loaded-twice', { '.clinerules/bank.md': READ, ...cursor }), '');
    assert.equal(await said('loaded-twice', { 'AGENTS.md': READ, 'CLAUDE.md': '@AGENTS.md\n' }), '');
  });

  it('does not take a pointer to one page for a second set', async () => {
    const style = 'Follow the patterns in `memory-bank/systemPatterns.md` in all code.\n';
    assert.equal(
      await said('loaded-twice', { '.clinerules/bank.md': READ, '.clinerules/style.md': style }),
      '',
    );
  });

  it('leaves out agents that the project does not use', async () => {
    assert.equal(await said('loaded-twice', { 'AGENTS.md': READ, 'CLAUDE.md': READ }), '');
  });
});
