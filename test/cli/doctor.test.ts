import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { SECRET } from '../support/agentProject';
import { hook, mb, runMb } from '../support/cli';
import { ACTIVE, PROGRESS, TECH } from '../support/expectations';
import { BRIEF, daysAgo, PATTERNS, PMB_FILES, pmbPage, pmbProject } from '../support/otherTools';
import { contentsOf, Folder, Repository, type FileSet } from '../support/repository';

/** Runs `mb` for a user with this home folder. */
function mbAt(home: Folder, cwd: string, ...args: string[]) {
  return runMb(args, { cwd, env: { HOME: home.root, USERPROFILE: home.root } });
}

/** Each finding and problem, as `name severity file: message`. */
async function doctor(project: { root: string }, home = new Folder()) {
  const { status, stdout } = await mbAt(home, project.root, 'doctor', '--format', 'json');
  const { findings, checks, startup } = JSON.parse(stdout);
  const problems = checks.flatMap(({ name, problems }) =>
    problems.map((problem) => ({ ...problem, rule: name })),
  );
  for (const { remedy } of problems) assert.ok(remedy);
  const rows: string[] = [...findings, ...problems].map(
    ({ rule, severity, file = '', message }) => `${rule} ${severity} ${file}: ${message}`,
  );
  assert.equal(status, rows.some((row) => row.split(' ')[1] === 'error') ? 1 : 0);
  return { rows, text: rows.join('\n'), startup };
}

const many = (count: number, row: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => row(at));
const active = (...body: string[]) => ({ [ACTIVE]: pmbPage('volatile', ['# Active', '', ...body]) });
const hookFor = (command: string) =>
  JSON.stringify({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } });
const ruleOf = (bytes: number) => ({
  'CLAUDE.md': `Read memory-bank/ first.\n\n${'word '.repeat(bytes / 5)}\n`,
});

/** By the number of the check in personal-memory-bank's doctor. */
const CASES: [string, FileSet, RegExp][] = [
  ['3: a missing file', { [TECH]: '', [PROGRESS]: null }, /^missing-file warning/m],
  ['3: a rule that does not lead to the bank', { 'CLAUDE.md': 'Be brief.\n' }, /^not-loaded/m],
  [
    '4: a missing hook script',
    { '.claude/settings.json': hookFor('bash "$CLAUDE_PROJECT_DIR"/scripts/gone.sh') },
    /^hooks warning .*scripts\/gone\.sh/m,
  ],
  [
    '4: a missing companion',
    {
      '.claude/settings.json': hookFor('pwsh scripts/review.ps1 || bash scripts/review.sh'),
      'scripts/review.sh': '. _review-gate-lib.sh\n',
    },
    /^hooks error scripts\/review\.sh: .*_review-gate-lib[^\n]*$/,
  ],
  ['4: broken settings', { '.claude/settings.json': '{ "hooks": ' }, /^hooks error/m],
  [
    '4: git hooks that do not run',
    { '.githooks/pre-push': '#!/bin/sh\n' },
    /^git-hooks warning \.githooks\/pre-push/m,
  ],
  [
    '6: too many lines',
    active(...many(150, (at) => `- Note ${at}`)),
    /^sizes warning .*activeContext.*limit of 150/m,
  ],
  ['7: a handoff', { 'handoff.md': 'Halfway.\n' }, /^handoff warning/m],
  [
    '8: generation 2',
    { [TECH]: pmbPage('stable', ['# Tech', '', 'Steel.'], { compaction_generation: '"2"' }) },
    /^front-matter warning .*condensed 2 times/m,
  ],
  [
    '8: a missing source',
    {
      [TECH]: pmbPage('stable', ['# Tech', '', 'Steel.'], {
        lineage: '\n  - activeContext.md@a81d2f\n  - docs/gone.md',
      }),
    },
    /^front-matter warning [^\n]*docs\/gone\.md[^\n]*$/,
  ],
  ['10: a placeholder', active('## Focus', '', 'TBD'), /^placeholder/m],
  [
    '11: a missing standard',
    { 'standards/WORKFLOW.md': null },
    /^standards warning standards\/WORKFLOW\.md/m,
  ],
  ['12: a newer version', { '.pmb-version': '1.10.0\n' }, /^pmb warning .*1\.10\.0/m],
  [
    '14: many standards',
    Object.fromEntries(many(17, (at) => `standards/S${at}.md`).map((path) => [path, '# S\n'])),
    /^standards info .*21 standards/m,
  ],
  ['15: over 15 KB', ruleOf(16_000), /^sizes warning .*limit of 15 KB/m],
  [
    '15: over 25 KB, with a sixth file',
    {
      ...ruleOf(16_000),
      'memory-bank/productContext.md': pmbPage('stable', ['# Product', '', 'tea '.repeat(2500)]),
    },
    /^sizes error .*limit of 25 KB/m,
  ],
  [
    '16: hook errors',
    { '.pmb-hook-errors.log': 'one\ntwo\nthree\nfour\n' },
    /^hook-log warning .*4\. The last: two \| three \| four$/m,
  ],
  [
    '17: a superseded decision',
    active('- We migrated from Ledgerbox to plain files.'),
    /^decisions info .*systemPatterns.*"Ledgerbox"/m,
  ],
  [
    '19a: an unusual authority',
    { [BRIEF]: pmbPage('volatile', ['# Brief', '', 'A kettle.']) },
    /^reviews info .*volatile, where immutable/m,
  ],
  [
    '19b: a reversal under a shared heading',
    active('## Storage', '', 'Readings are no longer kept at all.'),
    /^decisions info .*"Storage"/m,
  ],
  [
    '21: a commit after the review',
    { [TECH]: pmbPage('stable', ['# Tech', '', 'Steel.'], { 'last-reviewed': daysAgo(3) }) },
    /^reviews info .*after its last-reviewed/m,
  ],
  ['22: done and paused', active('- ⏸ Tune the whistle for hard water'), /^steps info .*activeContext/m],
  [
    '23: done and next, once',
    active(
      '## Immediate Next Steps',
      '',
      '1. Tune the whistle for hard water',
      '2. Tune the whistle for soft spring days',
    ),
    /^steps info [^\n]*$/,
  ],
  ['a secret', active(`- The token is ${SECRET}`), /^secret error/m],
  [
    'missing front matter, by name',
    { [TECH]: '# Tech\n\nSteel.\n' },
    /^reviews info .*lacks authority, last-reviewed/m,
  ],
  [
    'invisible text in a standard',
    { 'standards/WORKFLOW.md': '# Flow\n\nRun \u202Etests.\n' },
    /^rule-files error standards\/WORKFLOW/m,
  ],
  ['an open spec', { 'docs/specs/a.md': '# A\n\nThe limit is TBD.\n' }, /^specs info/m],
];

describe('mb doctor', () => {
  it('finds nothing in a sound project of personal-memory-bank, from a subfolder, and writes nothing', async () => {
    const project = pmbProject({
      ...active('| Task | Status |', '|---|---|', '| Lid | Todo |', '', '- Replaced Tinbox with Ledgerbox.'),
    });
    const before = contentsOf(project);
    assert.deepEqual((await doctor({ root: project.path('src') })).rows, []);
    assert.deepEqual(contentsOf(project), before);
  });

  for (const args of [[], ['--front-matter'], ['--layout', 'indexed'], ['--front-matter', '--lang', 'ja']]) {
    it(`passes a fresh "init ${args.join(' ')}" with its packs`, async () => {
      const [project, home] = [new Repository({ 'a.ts': '' }), new Folder()];
      for (const call of [
        ['init', '--agent', 'claude', ...args],
        ['rules'],
        ...['launcher', 'hooks', 'guard', 'commands', 'standards', 'git-hooks'].map((pack) => ['add', pack]),
      ])
        assert.equal((await mbAt(home, project.root, ...call)).status, 0);
      assert.deepEqual(
        (await doctor(project, home)).rows.filter((row) => !row.startsWith('placeholder info')),
        [],
      );
    });
  }

  for (const [name, files, expected] of CASES) {
    it(`finds ${name}`, async () => {
      const project = pmbProject();
      project.git('update-ref', '-d', 'HEAD');
      project.commit(files, 'Start', daysAgo(0));
      assert.match((await doctor(project)).text, expected);
    });
  }

  it('finds 1: no git, no commit, or a linked worktree', async () => {
    assert.match((await doctor(new Folder(PMB_FILES))).text, /^git warning/m);
    assert.match((await doctor(new Repository().write(PMB_FILES))).text, /^git info .*no commit/m);
    const [project, linked] = [pmbProject(), new Folder()];
    project.git('worktree', 'add', linked.root);
    assert.match((await doctor(linked)).text, /^git info .*linked worktree/m);
    assert.match((await doctor(new Repository())).text, /^bank error/m);
  });

  it('finds 5: an auto-compact setting that only the user has', async () => {
    assert.match(
      (await doctor(pmbProject(), new Folder({ '.claude/CLAUDE.md': 'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE=65' })))
        .text,
      /^pmb info CLAUDE\.md/m,
    );
  });

  it('finds 9 and 18: old files, with quotes, CRLF and a BOM', async () => {
    const old = { 'last-reviewed': `"${daysAgo(200)}"` };
    const page = pmbPage('"volatile"', ['# Active', '', 'Whistle.'], {
      ...old,
      'staleness-threshold': "'14d'",
    });
    const project = pmbProject(
      {
        [ACTIVE]: `\uFEFF${page.replaceAll('\n', '\r\n')}`,
        [PATTERNS]: pmbPage('stable', ['# Patterns', '', 'One coil.'], old),
      },
      daysAgo(200),
    );
    const { rows, startup } = await doctor(project);
    assert.deepEqual(
      rows.map((row) => row.split(':')[0]),
      [`review-overdue warning ${ACTIVE}`, `reviews warning ${PATTERNS}`],
    );
    assert.deepEqual(startup[0].stale, [ACTIVE]);
    assert.match(
      (await mb(project.root, 'status')).stdout,
      /✗ The active context is 200 days old, and may be 14/,
    );
  });

  it('finds 20: a checksum that differs, on every run', async () => {
    const project = pmbProject();
    await mb(project.root, 'verify-integrity');
    project.commit(active('Descale it.'), 'Edit', daysAgo(0));
    for (const run of [1, 2])
      assert.match(
        (await doctor(project)).text,
        /^integrity warning .*activeContext\.md has changed/m,
        String(run),
      );
  });

  it('reports the startup context and its growth, with one figure for each file', async () => {
    const project = pmbProject({}, daysAgo(40));
    project.commit(ruleOf(2000));
    const { text, startup } = await doctor(project);
    assert.match(text, /^sizes info .*has grown/m);
    assert.deepEqual([startup[0].files.length, startup[0].files[0].path], [6, 'CLAUDE.md']);
    assert.ok(startup[0].tokens > startup[0].tokensBefore);
    assert.match(
      (await mb(project.root, 'status')).stdout,
      new RegExp(` ${startup[0].files[0].tokens}  CLAUDE.md`),
    );
  });

  it('compares installed files with what was written', async () => {
    const project = pmbProject();
    await mb(project.root, 'add', 'commands');
    await mb(project.root, 'add', 'hooks');
    const skill = (name: string) => `.claude/skills/${name}/SKILL.md`;
    project.write({
      [skill('test-audit')]: null,
      [skill('code-review')]: 'junk',
      [skill('feature-dev')]: `x${project.read(skill('feature-dev'))}`,
    });
    await hook(project, ['claude', 'Stop'], 'not JSON');
    const { text } = await doctor(project);
    for (const pattern of [
      /warning .*test-audit.*missing/,
      /warning .*code-review.*not ours/,
      /info .*feature-dev.*edited/,
      /cannot find this tool/,
      /hook-log warning .*not JSON/,
    ])
      assert.match(text, pattern);
  });

  it('sees that git passes over a hook that is not executable', async function () {
    if (process.platform === 'win32') this.skip();
    const project = pmbProject();
    fs.writeFileSync(project.path('.git/hooks/pre-commit'), '#!/bin/sh\n');
    assert.match((await doctor(project)).text, /^git-hooks warning .*not executable/m);
  });

  it('examines a global OpenCode install, ours and that of memory-bank-skill', async () => {
    const [project, home] = [pmbProject(), new Folder()];
    const skill = '.config/opencode/skills/memory-bank';
    const files = [
      { path: home.path(`${skill}/SKILL.md`), sha256: createHash('sha256').update('real').digest('hex') },
    ];
    home.write({ [`${skill}/SKILL.md`]: 'real', [`${skill}/.manifest.json`]: JSON.stringify({ files }) });
    for (const call of [['add', 'hooks'], ['rules']])
      await mbAt(home, project.root, ...call, '--global', '--agent', 'opencode');
    assert.deepEqual((await doctor(project, home)).rows, []);
    home.write({
      [`${skill}/SKILL.md`]: 'junk',
      '.config/opencode/skills/memory-bank-status/SKILL.md': null,
      '.config/opencode/opencode.json':
        '// Mine\n{ "plugin": ["memory-bank-skill@7.4.3"], "permission": { "skill": "deny" } }',
    });
    const { text } = await doctor(project, home);
    for (const pattern of [
      /memory-bank-status.*missing/,
      /not what memory-bank-skill installed/,
      /may use no skill/,
      /both put the bank/,
    ])
      assert.match(text, pattern);
    await mbAt(home, project.root, 'upgrade', '--global');
    assert.ok(home.has('.config/opencode/skills/memory-bank-status/SKILL.md'));
    assert.match(home.read('.config/opencode/opencode.json'), /"deny"/);
  });

  it('prints remedies, keeps to --only, and is strict on request', async () => {
    const project = pmbProject({ 'handoff.md': 'Halfway.\n' });
    assert.match(
      (await mb(project.root, 'doctor')).stdout,
      /^handoff\.md {2}warning {2}A handoff is waiting\. {2}\[handoff\]\n {2}→ Have your agent[^]*^1 warning\. 0 of 6 statements verified, 6 due\. "mb verify" .*$/m,
    );
    const statuses = [];
    for (const args of [['--strict'], ['--strict', '--only', 'hooks,secret'], ['--only', 'hoks'], ['--json']])
      statuses.push((await mb(project.root, 'doctor', ...args)).status);
    assert.deepEqual(statuses, [1, 0, 2, 2]);
  });
});
