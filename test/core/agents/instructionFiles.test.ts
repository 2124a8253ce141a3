import assert from 'node:assert/strict';
import fs from 'node:fs';
import { findPages, pageSetsOf, writtenFilesOf } from '../../../src/core/agents/pages/pages';
import { inEnglish } from '../../../src/core/base/message';
import { stamped } from '../../../src/core/changes/generatedFile';
import { planSafeFixes } from '../../../src/core/check/fix';
import { planRenames } from '../../../src/core/upkeep/renames';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { SECRET } from '../../support/agentProject';
import { TECH } from '../../support/expectations';
import { Folder, lines, Repository, source, type FileSet } from '../../support/repository';
import { depot, holds, ledgerFiles, PORT, record, reportOn, statusOf } from '../verdicts/verified';

const TEXT = 'Indent with tabs.\n';
const DEAD = 'Fares are worked out in `src/fares.ts`.\n';

const each = (...paths: string[]): FileSet => Object.fromEntries(paths.map((path) => [path, TEXT]));

async function listedIn({ root }: Folder) {
  const { instructions } = await findPages(openProject(root));
  return writtenFilesOf(instructions).map(({ path, home, role }) => `${path} ${role} ${home}`.trim());
}

/** A project that has lost `src/fares.ts`, and gains these files. */
const ferry = (files: FileSet) =>
  new Repository(
    {
      'package.json': '{"dependencies":{"react":"^19.0.0"}}',
      'src/fares.ts': source('fare'),
      'src/deck.ts': source('deck'),
    },
    { 'src/fares.ts': null, ...files },
  );

const foundIn = async (folder: Folder) =>
  (await reportOn(folder)).findings.map(
    ({ file, line, rule, severity }) => `${file}:${line} ${rule} ${severity}`,
  );

describe('the instruction files', () => {
  it('are the rules, skills and commands of any folder, and what they import', async () => {
    const project = new Repository({
      ...each(
        '.cursorrules',
        '.claude/skills/ship/SKILL.md',
        '.claude/skills/ship/AGENTS.md',
        '.claude/commands/git/tag.md',
      ),
      ...each(
        'web/.cursor/rules/ui.mdc',
        'tests/AGENTS.md',
        'docs/more.md',
        'docs/unnamed.md',
        'CHANGELOG.md',
      ),
      ...each('vendor/lib/AGENTS.md', 'templates/app/CLAUDE.md', 'tests/fixtures/CLAUDE.md'),
      'CLAUDE.md': 'See @docs/style.md, @CHANGELOG.md and `@docs/unnamed.md`.\n',
      'docs/style.md': '@more.md and @../CLAUDE.md\n',
    });
    assert.deepEqual(await listedIn(project), [
      '.claude/commands/git/tag.md procedure',
      '.claude/skills/ship/SKILL.md procedure',
      '.cursorrules instructions',
      'CHANGELOG.md record',
      'CLAUDE.md instructions',
      'docs/more.md instructions',
      'docs/style.md instructions',
      'tests/AGENTS.md instructions tests',
      'web/.cursor/rules/ui.mdc instructions web',
    ]);
  });

  it('are checked once under two names, or as a page of the bank', async function () {
    if (process.platform === 'win32') return this.skip();
    const project = ferry({ 'AGENTS.md': `${DEAD}\n@${TECH}\n`, [TECH]: `# Tech\n\n${DEAD}` });
    fs.symlinkSync('AGENTS.md', project.path('CLAUDE.md'));
    assert.deepEqual(await listedIn(project), ['AGENTS.md instructions']);
    assert.deepEqual(
      (await foundIn(project)).filter((row) => row.includes('stale')),
      [`${TECH}:3 stale-path warning`, 'AGENTS.md:1 stale-path warning'],
    );
  });

  it('start their paths and scripts in their own folder', async () => {
    const text = 'It starts in `src/main.ts`.\n\nRun `npm run pack`.\n';
    const scripts = '{"scripts":{"pack":"tar"}}';
    const project = new Repository(
      {
        'api/src/main.ts': source('api'),
        'web/src/main.ts': source('web'),
        'api/package.json': scripts,
        'web/package.json': scripts,
      },
      { 'web/src/main.ts': null, 'web/package.json': '{}', 'api/AGENTS.md': text, 'web/AGENTS.md': text },
    );
    assert.deepEqual(await foundIn(project), [
      'web/AGENTS.md:1 stale-path warning',
      'web/AGENTS.md:3 stale-command warning',
    ]);
  });

  it("get the rules on secrets and hidden text, and none on a bank's shape", async () => {
    const project = ferry({ 'GEMINI.md': lines('# [Project name]', '', `Use ${SECRET}`, '', 'a\u202Eb') });
    assert.deepEqual(await foundIn(project), ['GEMINI.md:3 secret error', 'GEMINI.md:5 hidden-text error']);
  });

  it('make no claim in generated text or in a header, where hidden text still shows', async () => {
    const skill = '.claude/skills/ours/SKILL.md';
    const project = ferry({
      'AGENTS.md': lines(TEXT, '<!-- memory-bank:begin v=1 hash=00 -->', DEAD, '<!-- memory-bank:end -->'),
      '.cursor/rules/all.mdc': lines('---', 'globs: **/*.ts', 'description: on src/fares.ts', '', '---'),
      [skill]: stamped({ path: skill, text: `${DEAD}a\u202Eb` }),
    });
    assert.deepEqual(await foundIn(project), [`${skill}:2 hidden-text error`]);
    assert.deepEqual(
      (await reportOn(project)).assessments.map(({ statement }) => statement.text),
      [TEXT.trim()],
    );
    assert.ok(!(await listedIn(project)).join().includes(skill));
  });

  it('are held to what git saw go, and less to what was never there', async () => {
    const project = ferry({
      '.claude/commands/review.md': lines(
        DEAD,
        'Run `npm run lint:all` and read [the guide](docs/guide.md).',
      ),
      '.clinerules/copied.md': lines(
        ...['a', 'b', 'c'].map((name) => `- [${name}](src/core/${name}.ts)`),
        '',
        DEAD,
      ),
      'AGENTS.md': lines(
        '- `src/deck.ts` loads cars.',
        '- `src/routes.ts` lists routes.',
        '- `FerryError` is thrown.',
        '- [Guide](docs/guide.md)',
      ),
      'CLAUDE.md': lines('- React 19', '', 'Components keep the style of React 16.'),
    });
    assert.deepEqual(await foundIn(project), [
      '.claude/commands/review.md:1 stale-path warning',
      '.clinerules/copied.md:5 stale-path warning',
      'AGENTS.md:2 stale-path info',
      'AGENTS.md:4 stale-path warning',
    ]);
  });

  it('say nothing of a working file, or of what any project may have had', async () => {
    const project = new Repository(
      {
        'package.json': '{"dependencies":{"moment":"^2.0.0"}}',
        'TODO.md': TEXT,
        'notes/run.md': TEXT,
        'src/deck.ts': source('deck'),
      },
      {
        ...{ 'package.json': '{}', 'TODO.md': null, 'notes/run.md': null },
        '.claude/skills/tidy/SKILL.md': lines('- Read `TODO.md`.', '- `moment` formats dates.'),
        'AGENTS.md': lines('- Create `notes/run.md` first.', '- Each step goes into `notes/run.md`.'),
      },
    );
    assert.deepEqual(await foundIn(project), []);
  });

  it('have a version read after a dash, and names on both sides of a slash', async () => {
    const project = ferry({
      'src/ids.ts': 'class DeckId {}\nclass FareId {}\n',
      'AGENTS.md': lines('- react (UI) - v18', '- Ids (DeckId/FareId) wrap a number.'),
    });
    project.commit({ 'src/ids.ts': 'class DeckId {}\n' });
    assert.deepEqual(await foundIn(project), [
      'AGENTS.md:1 stale-version warning',
      'AGENTS.md:2 stale-symbol warning',
    ]);
  });

  it('have a tree checked that is headed by a file', async () => {
    const tree = ['```', 'package.json', '└── src/', '    ├── deck.ts', '    └── fares.ts', '```'];
    assert.deepEqual(await foundIn(ferry({ 'CLAUDE.md': lines(...tree) })), [
      'CLAUDE.md:5 stale-path warning',
    ]);
  });

  it('follow a rename, in an import too, before it or after', async () => {
    const project = ferry({ 'CLAUDE.md': 'Style: @docs/style.md\n', 'docs/style.md': source('style') });
    const facts = openProject(project.root);
    const move = { from: 'docs/style.md', to: 'docs/look.md' };
    const plan = await planRenames(facts, pageSetsOf(await findPages(facts)), [move]);
    project.git('mv', move.from, move.to);
    project.commit();
    assert.deepEqual(await foundIn(project), ['CLAUDE.md:1 stale-path warning']);
    assert.deepEqual(
      (await planSafeFixes(openProject(project.root))).changes.map(({ path }) => path),
      ['CLAUDE.md'],
    );
    await applyPlan(project.root, plan);
    assert.equal(project.read('CLAUDE.md'), 'Style: @docs/look.md\n');
  });

  it('have a budget of their own without a bank', async () => {
    const project = ferry({
      'AGENTS.md': TEXT.repeat(50),
      '.claude/commands/long.md': TEXT.repeat(500),
      '.memorybank.json': '{"budget":100}',
    });
    const [finding, ...others] = (await reportOn(project)).findings;
    assert.deepEqual([finding.rule, finding.file, others], ['oversized', 'AGENTS.md', []]);
    assert.doesNotMatch(inEnglish(finding.message), /mb clean/);
  });

  for (const setting of ['"instructionFiles":false', '"exclude":["web"]']) {
    it(`keep their verdicts while ${setting} leaves them out`, async () => {
      const project = depot({ 'web/AGENTS.md': 'The server answers on 8080.\n' });
      await record(project, holds('answers on', PORT));
      const [first] = ledgerFiles(project);
      project.write({ '.memorybank.json': `{${setting}}` });
      assert.ok(!(await listedIn(project)).join().includes('web'));
      await record(project, holds('listens on', PORT));
      assert.ok(ledgerFiles(project).includes(first));
      project.write({ '.memorybank.json': null });
      assert.equal(await statusOf(project, 'answers on'), 'verified');
    });
  }
});
