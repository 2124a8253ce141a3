import assert from 'node:assert/strict';
import { lines, Repository, source, type FileSet } from '../../../support/repository';
import { reportOn } from '../../verdicts/verified';

const CURSOR = '.cursor/rules/a.mdc';
const CLAUDE = '.claude/rules/a.md';
const COPILOT = '.github/instructions/a.instructions.md';
const WINDSURF = '.windsurf/rules/a.md';

const rule = (...header: string[]) => lines('---', ...header, '---', 'Indent with tabs.');

describe('never-loads', () => {
  let project: Repository;
  before(() => {
    project = new Repository(
      {
        '.gitignore': 'build/\nprivate.md\n',
        'web/src/[id]/page.tsx': source('page'),
        'old/cart.vue': source('cart'),
        'docs/style.md': 'Tabs.\n',
        'notes.txt': 'Notes.\n',
      },
      { 'old/cart.vue': null, 'notes.txt': null },
    );
  });

  async function foundWith(files: FileSet) {
    project.write(files);
    const { findings } = await reportOn(project);
    project.write(Object.fromEntries(Object.keys(files).map((path) => [path, null])));
    return findings.filter((finding) => finding.rule === 'never-loads');
  }

  const CASES: [string, string, string?][] = [
    [CURSOR, rule('globs: old/**/*.vue, *.svelte'), 'warning'],
    [CURSOR, rule('globs: old/**/*.vue').replaceAll('\n', '\r\n'), 'warning'],
    [CURSOR, rule('globs: *.tf'), 'info'],
    [CURSOR, rule('globs: *.tf', 'description: For Terraform')],
    [CURSOR, rule('globs: *.vue', 'alwaysApply: true')],
    [CURSOR, rule('globs: *.vue,**/*.{ts,tsx}')],
    [CURSOR, rule('globs: ["*.vue", "./web/**"] # both')],
    [CURSOR, rule('globs: web/src/[id]/*')],
    [CURSOR, rule('globs: build/**/*.js')],
    [CURSOR, rule('globs: *.@(tsx|jsx)')],
    [CURSOR, rule('globs:', 'alwaysApply: false')],
    [`web/${CURSOR}`, rule('globs: src/**')],
    [`web/${CURSOR}`, rule('globs: docs/*.md'), 'info'],
    [CLAUDE, rule('paths:', '  - "old/**"', '  - "*.svelte"'), 'warning'],
    [CLAUDE, rule('paths:', '  - "old/**"', '  - "*.tsx"')],
    [CLAUDE, rule('paths: src/**/*.tsx'), 'info'],
    [COPILOT, rule("applyTo: 'src/**/*.tsx'")],
    [COPILOT, rule("applyTo: '**'")],
    [COPILOT, rule("applyTo: '**/*.vue'", 'description: Vue'), 'warning'],
    [WINDSURF, rule('trigger: glob', 'globs: *.vue'), 'warning'],
    [WINDSURF, rule('trigger: always_on', 'globs: *.vue')],
    ['.clinerules/a.md', rule('paths: ["old/**"]'), 'warning'],
    ['CLAUDE.md', 'Read @docs/tone.md first.', 'warning'],
    ['CLAUDE.md', '@AGENTS.md', 'warning'],
    ['GEMINI.md', '@./rules/tone.md', 'warning'],
    [
      'CLAUDE.md',
      'Read @docs/style.md and ask @dana or dana@example.md, and use @acme/kit or @acme/kit/README.md.',
    ],
    ['CLAUDE.md', '@private.md @build/api.md @CLAUDE.local.md @~/mine.md @../outside.md'],
    ['CLAUDE.md', lines('`@docs/tone.md` <!-- @docs/tone.md -->', '', '    @docs/tone.md')],
    ['.cursorrules', 'Read @docs/tone.md first.'],
  ];
  for (const [path, text, severity] of CASES) {
    it(`gives ${severity ?? 'nothing'} for ${path}: ${text.replace(/\s+/g, ' ')}`, async () => {
      assert.deepEqual(
        (await foundWith({ [path]: text })).map((finding) => finding.severity),
        severity ? [severity] : [],
      );
    });
  }

  it("offers the path from the importing file's own folder", async () => {
    const [{ fixes }] = await foundWith({ '.claude/CLAUDE.md': '@docs/style.md' });
    assert.deepEqual(fixes[0].edits, [{ start: 0, end: 14, text: '@../docs/style.md' }]);
  });

  it('hints at an import that punctuation follows, and offers a space', async () => {
    const [{ severity, fixes }] = await foundWith({ 'CLAUDE.md': '@docs/style.md: our style' });
    assert.deepEqual([severity, fixes[0].edits], ['info', [{ start: 14, end: 14, text: ' ' }]]);
    assert.deepEqual(await foundWith({ 'CLAUDE.md': '@docs/style.md : our style' }), []);
  });

  it('speaks of a deleted file only where stale-path does not', async () => {
    assert.deepEqual(await foundWith({ 'CLAUDE.md': '@notes.txt' }), []);
    assert.equal((await foundWith({ 'CLAUDE.md': '~~@notes.txt~~ and @notes.txt was deleted.' })).length, 1);
  });
});
