import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { AgentName } from '../../../src/core/agents/agents';
import { agentStatuses, type LoadState } from '../../../src/core/agents/status';
import { findBanks } from '../../../src/core/bank/discovery';
import { inEnglish, message } from '../../../src/core/base/message';
import { Draft } from '../../../src/core/changes/draft';
import { Project } from '../../../src/core/project/project';
import { planHandoff } from '../../../src/core/session/handoff';
import { describeLoading } from '../../../src/core/setup/agentOverviews';
import { planAgentRules, refreshRules, type AgentRulesOptions } from '../../../src/core/setup/agentRules';
import { planUserRules } from '../../../src/core/setup/userRules';
import { nodeFiles } from '../../../src/node/files/files';
import { nodeWorkspace } from '../../../src/node/workspace';
import { applyPlan } from '../../../src/node/writing/writer';
import { contentsOf, Folder, Repository, type FileSet } from '../../support/repository';

const BANK = { 'memory-bank/activeContext.md': '# Active\n', 'memory-bank/progress.md': '# Progress\n' };
const RULE = 'Read every file in memory-bank/ before each task.\n';
const headed = (header: string) => `---\n${header}\n---\n${RULE}`;
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

const open = (folder: Folder, home: FileSet = {}) =>
  new Project({
    ...nodeWorkspace(folder.root, { git: folder instanceof Repository }),
    userFiles: nodeFiles(new Folder(home).root),
  });

async function statusOf(folder: Folder, name: AgentName, home?: FileSet) {
  const project = open(folder, home);
  const [bank] = await findBanks(project);
  const status = (await agentStatuses(project, bank)).find(({ agent }) => agent.name === name)!;
  return { state: status.state, words: inEnglish(describeLoading(status)) };
}

async function rules(folder: Folder, options: AgentRulesOptions, home?: FileSet) {
  const plan = await planAgentRules(open(folder, home), options);
  await applyPlan(folder.root, plan, { git: true });
  return { paths: plan.changes.map(({ path }) => path).sort(), notes: plan.notes.map(inEnglish).join('\n') };
}

const CLINE = { '.clinerules/bank.md': RULE };
const GEMINI = { 'GEMINI.md': RULE, '.git/HEAD': '' };
const ALWAYS_ON = headed('trigger: always_on');
const SHARED = { 'AGENTS.md': RULE };
const LONG_RULE = `${'Words. '.repeat(5000)}\n\n<!-- memory-bank:begin v=1 hash=00 -->\n${RULE}<!-- memory-bank:end -->\n`;
const NO_GIT_FILTER = '{ "context": { "fileFiltering": { "respectGitIgnore": false } } }';
const claudeSettings = (settings: object) => ({ '.claude/settings.json': JSON.stringify(settings) });
const off = (setting: string) => ({ '.vscode/settings.json': `{ "${setting}": false } // ours` });

const CASES: Record<AgentName, [what: string, state: LoadState, files: FileSet, home?: FileSet][]> = {
  claude: [
    [
      'a denied bank',
      'hidden',
      { ...SHARED, ...claudeSettings({ permissions: { deny: ['Read(./memory-bank/**)'] } }) },
    ],
    [
      'other denials',
      'loaded',
      {
        ...SHARED,
        ...claudeSettings({
          permissions: { deny: ['Edit(memory-bank/**)', 'Read(//memory-bank/**)', 'Read(./.env)'] },
        }),
      },
    ],
    [
      'an excluded rule',
      'idle',
      { 'CLAUDE.md': RULE, ...claudeSettings({ claudeMdExcludes: ['**/CLAUDE.md'] }) },
    ],
    [
      'another one excluded',
      'loaded',
      { 'CLAUDE.md': RULE, ...claudeSettings({ claudeMdExcludes: ['**/web/CLAUDE.md'] }) },
    ],
    ['an import that ends at a space', 'loaded', { ...SHARED, 'CLAUDE.md': 'See @AGENTS.md for more.' }],
    ['an import in a comment', 'idle', { ...SHARED, 'CLAUDE.md': 'Be kind.\n\n<!--\n@AGENTS.md\n-->' }],
    [
      'an import between comments',
      'loaded',
      { ...SHARED, 'CLAUDE.md': '<!-- a -->\n\n@AGENTS.md\n\n<!-- b -->' },
    ],
    [
      'an import with and without a comma',
      'loaded',
      { ...SHARED, 'CLAUDE.md': '@AGENTS.md, or\n@AGENTS.md' },
    ],
    ['an import that ends a CRLF line', 'loaded', { ...SHARED, 'CLAUDE.md': '@AGENTS.md\r\nMore.' }],
    ...[...'.,;:!?)'].map((mark): [string, LoadState, FileSet] => [
      `an import before "${mark}"`,
      'perhaps',
      { ...SHARED, 'CLAUDE.md': `Our rules are in @AGENTS.md${mark} Be kind.` },
    ]),
  ],
  cline: [
    ['enabled: false', 'idle', { '.clinerules/bank.md': headed('enabled: false') }],
    [
      'disabled overruling enabled',
      'loaded',
      { '.clinerules/bank.md': headed('enabled: false\ndisabled: false') },
    ],
    ['a global rule of that name', 'idle', CLINE, { 'Documents/Cline/Rules/Bank.txt': 'Be kind.' }],
    [
      'a global rule that takes that name',
      'idle',
      CLINE,
      { '.cline/rules/a.md': '---\nname: bank\n---\nBe kind.' },
    ],
    ['a global rule of another name', 'loaded', CLINE, { '.cline/rules/style.md': 'Be kind.' }],
    ['its name in .cline/rules', 'idle', { ...CLINE, '.cline/rules/bank.md': 'Be kind.' }],
    ['.clineignore', 'hidden', { ...CLINE, '.clineignore': 'memory-bank/\r\n' }],
    ['.gitignore', 'loaded', { ...CLINE, '.git/HEAD': '', '.gitignore': 'memory-bank/' }],
  ],
  copilot: [
    [
      'an applyTo for all',
      'loaded',
      { '.github/instructions/a.instructions.md': headed('applyTo: "src/**, **/*"') },
    ],
    ['no applyTo', 'idle', { '.github/instructions/a.instructions.md': RULE }],
    ['a plain .md', 'idle', { '.github/instructions/a.md': headed("applyTo: '**'") }],
    ['AGENTS.md switched off', 'idle', { ...SHARED, ...off('chat.useAgentsMdFile') }],
    ['another file switched off', 'loaded', { ...SHARED, ...off('chat.useClaudeMdFile') }],
  ],
  cursor: [
    ['.cursorignore', 'hidden', { ...SHARED, '.cursorignore': 'progress.md' }],
    ['an ignored archive', 'loaded', { ...SHARED, '.cursorignore': 'memory-bank/archive/\n# memory-bank' }],
    ['an exception', 'loaded', { ...SHARED, '.cursorignore': '*.md\n!memory-bank/*.md' }],
  ],
  gemini: [
    ['an import before a comma', 'missing', { 'a.md': RULE, 'GEMINI.md': 'See @a.md, please.' }],
    ['.gitignore', 'hidden', { ...GEMINI, '.gitignore': '/memory-bank' }],
    ["the bank's own .gitignore", 'hidden', { ...GEMINI, 'memory-bank/.gitignore': '/activeContext.md' }],
    ['a personal exclude', 'hidden', { ...GEMINI, '.git/info/exclude': 'memory-bank/' }],
    ['.gitignore outside a repository', 'loaded', { 'GEMINI.md': RULE, '.gitignore': 'memory-bank/' }],
    ['an exception', 'loaded', { ...GEMINI, '.gitignore': 'memory-bank/', '.geminiignore': '!memory-bank/' }],
    [
      'the filter off',
      'loaded',
      { ...GEMINI, '.gitignore': 'memory-bank/' },
      { '.gemini/settings.json': NO_GIT_FILTER },
    ],
    [
      'ignored pages that it imports',
      'loaded',
      {
        'GEMINI.md': '@memory-bank/activeContext.md\n@memory-bank/progress.md',
        '.geminiignore': 'memory-bank/',
      },
    ],
    [
      'a further file name',
      'loaded',
      { ...GEMINI, '.gemini/settings.json': '{ "context": { "fileName": "A.md" } }' },
    ],
  ],
  kilo: [
    ['a rule in a subfolder', 'perhaps', { '.kilocode/rules/team/bank.md': RULE }],
    ['its name in .kilo/rules', 'idle', { '.kilocode/rules/a.md': RULE, '.kilo/rules/a.md': 'Be kind.' }],
    ['a listed rule', 'loaded', { 'kilo.jsonc': '{ "instructions": ["docs/*.md"] }', 'docs/a.md': RULE }],
    ['CLAUDE.md alone', 'loaded', { 'CLAUDE.md': RULE }],
    ['.kilocodeignore', 'hidden', { ...SHARED, '.kilocodeignore': 'memory-bank' }],
  ],
  roo: [
    ['.roorules under global rules', 'idle', { '.roorules': RULE }, { '.roo/rules/a.md': 'Be kind.' }],
    [
      '.roo/rules under global rules',
      'loaded',
      { '.roo/rules/a.md': RULE },
      { '.roo/rules/a.md': 'Be kind.' },
    ],
    ['AGENTS.md switched off', 'idle', { ...SHARED, ...off('roo-cline.useAgentRules') }],
    ['.rooignore', 'hidden', { ...SHARED, '.rooignore': 'memory-bank/**' }],
  ],
  windsurf: [
    ['a rule in the newer folder', 'loaded', { '.devin/rules/bank.md': ALWAYS_ON }],
    ['rules in both folders', 'loaded', { '.windsurf/rules/bank.md': ALWAYS_ON, '.devin/rules/a.md': 'Hi.' }],
    ['a copy in each', 'twice', { '.windsurf/rules/a.md': ALWAYS_ON, '.devin/rules/b.md': ALWAYS_ON }],
    ['a rule in a subfolder', 'perhaps', { '.devin/rules/team/bank.md': ALWAYS_ON }],
    ['.devinignore', 'hidden', { ...SHARED, '.devinignore': 'memory-bank/' }],
    ['.windsurfignore', 'hidden', { ...SHARED, '.windsurfignore': 'memory-bank/' }],
  ],
  codex: [
    ['a long file', 'idle', { 'AGENTS.md': LONG_RULE }],
    ["the user's order past the limit", 'idle', { 'AGENTS.md': `${'語。'.repeat(6000)}\n\n${RULE}` }],
    ["the user's order before it", 'loaded', { 'AGENTS.md': `${RULE}\n${'語。'.repeat(6000)}` }],
    [
      'a limit raised here',
      'loaded',
      { 'AGENTS.md': LONG_RULE, '.codex/config.toml': 'project_doc_max_bytes = 65_536' },
    ],
    [
      'a limit raised at home',
      'loaded',
      { 'AGENTS.md': LONG_RULE },
      { '.codex/config.toml': 'project_doc_max_bytes = 65536' },
    ],
    ['broken settings', 'idle', { 'AGENTS.md': LONG_RULE, '.codex/config.toml': '[' }],
  ],
};

describe('whether an agent loads the bank', () => {
  for (const [name, cases] of Object.entries(CASES))
    for (const [what, state, files, home] of cases)
      it(`${name} with ${what}: ${state}`, async () => {
        const status = await statusOf(new Folder({ ...BANK, ...files }), name, home);
        assert.equal(status.state, state, status.words);
      });

  it('is in doubt for a bank in a subfolder of the rules, which only an older engine reads', async () => {
    const folder = new Folder({
      '.kilocode/rules/memory-bank/brief.md': '# B\n',
      '.kilocode/rules/memory-bank/context.md': '# C\n',
    });
    assert.match((await statusOf(folder, 'kilo')).words, /^Only some versions of Kilo Code/);
  });

  it('names the ignore file and the way out', async () => {
    const folder = new Folder({ ...BANK, ...GEMINI, '.gitignore': 'progress.md' });
    assert.equal(
      (await statusOf(folder, 'gemini')).words,
      'Gemini CLI will not open memory-bank/progress.md, since .gitignore lists it. A line with "!" in .geminiignore makes an exception.',
    );
  });

  it('looks up no path of the project in the home folder', async () => {
    const files = { 'CLAUDE.md': '@./~/a.md', 'opencode.json': '{ "instructions": ["~/a.md"] }' };
    for (const name of ['claude', 'opencode'])
      assert.equal(
        (await statusOf(new Folder({ ...BANK, ...files }), name, { 'a.md': RULE })).state,
        'missing',
      );
  });

  it('counts no rule in UTF-16, imported or not', async () => {
    const folder = new Folder({ ...BANK, 'CLAUDE.md': '@AGENTS.md\n' });
    fs.writeFileSync(folder.path('AGENTS.md'), utf16(RULE));
    for (const name of ['claude', 'codex'])
      assert.match((await statusOf(folder, name)).words, /does not load.*UTF-16/);
  });
});

describe('writing the rule', () => {
  it('leaves a file in UTF-16 alone, and takes another place where there is one', async () => {
    const folder = new Folder(BANK);
    fs.writeFileSync(folder.path('AGENTS.md'), utf16('Use tabs.\r\n'));
    const { paths, notes } = await rules(folder, { agents: ['codex', 'cline'] });
    assert.deepEqual(paths, ['.clinerules/memory-bank.md']);
    assert.match(notes, /UTF-16[^]*No rule is written for Codex/);
  });

  it('moves it to a name that no global rule hides', async () => {
    const [folder, home] = [new Folder(BANK), { 'Documents/Cline/Rules/memory-bank.md': 'Be kind.' }];
    await rules(folder, { agents: ['cline'] });
    await rules(folder, { agents: ['cline'] }, home);
    assert.deepEqual(fs.readdirSync(folder.path('.clinerules')), ['memory-bank-keeper.md']);
    assert.equal((await statusOf(folder, 'cline', home)).state, 'loaded');
    assert.deepEqual((await rules(folder, { agents: ['cline'] })).paths, []);
  });

  it('says when an ignore file will keep the agent from following it', async () => {
    const { notes } = await rules(new Folder({ ...BANK, '.rooignore': '*.md' }), { agents: ['roo'] });
    assert.match(notes, /Roo Code will not open memory-bank\/.*\.rooignore/);
  });

  it("has Cline's older engine pass over Cursor's copy, and takes that back", async () => {
    const [folder, mdc] = [new Folder(BANK), '.cursor/rules/memory-bank.mdc'];
    const before = contentsOf(folder);
    await rules(folder, { agents: ['cursor'] });
    assert.doesNotMatch(folder.read(mdc), /paths/);
    await rules(folder, { agents: ['cline'] });
    assert.match(folder.read(mdc), /^alwaysApply: true\npaths: \[\]\n---$/m);
    assert.equal((await statusOf(folder, 'cursor')).state, 'loaded');
    assert.deepEqual((await rules(folder, {})).paths, []);

    const project = open(folder.write({ [mdc]: folder.read(mdc).replace('paths: []\n', '') }));
    const upgrade = new Draft(project.workspace.files);
    await refreshRules(upgrade, project, (await findBanks(project))[0]);
    await applyPlan(folder.root, { title: message('Upgrade'), ...upgrade.changes() });
    assert.match(folder.read(mdc), /^paths: \[\]$/m);
    await rules(folder, { remove: true });
    assert.deepEqual(contentsOf(folder), before);
  });

  it("keeps the user's text in Cursor's file within that engine's reach", async () => {
    const [folder, mdc] = [new Folder(BANK), '.cursor/rules/memory-bank.mdc'];
    await rules(folder, { agents: ['cursor'] });
    folder.write({ [mdc]: `${folder.read(mdc)}\nUse tabs.\n` });
    assert.deepEqual((await rules(folder, { agents: ['cline'] })).paths, ['.clinerules/memory-bank.md']);
  });

  it("gives each of Cline's engines a global rule where Documents is moved", async () => {
    const home = new Folder();
    const user = { documents: 'Cloud/Papers', isDocumentsMoved: true, cline: '.cline', launcher: '' };
    async function changed(options: AgentRulesOptions) {
      const plan = await planUserRules({ files: nodeFiles(home.root), user }, open(new Folder()), options);
      await applyPlan(home.root, plan, { git: false });
      return plan.changes.map(({ path }) => path).sort();
    }
    const both = ['.cline/rules', 'Cloud/Papers/Cline/Rules'].map(
      (folder) => `${folder}/memory-bank-keeper-global.md`,
    );
    assert.deepEqual(
      [await changed({}), await changed({}), await changed({ remove: true })],
      [both, [], both],
    );
  });
});

describe('a handoff that git ignores', () => {
  it('stays readable for Gemini, until the skills are removed', async () => {
    const project = new Repository({ ...BANK, '.geminiignore': 'secrets/\n' });
    const before = contentsOf(project);
    await rules(project, { agents: ['gemini'], skills: true });
    assert.match(project.read('.geminiignore'), /^secrets\/\n[^]*^!\/handoff\.md$/m);
    assert.deepEqual((await rules(project, { skills: true, agents: ['gemini'] })).paths, []);
    await rules(project, { remove: true });
    assert.deepEqual(contentsOf(project), before);
  });

  it('gets its exception when it is written, and only for Gemini', async () => {
    const pathsWith = async (files: FileSet) =>
      (await planHandoff(open(new Repository({ ...BANK, ...files })), 'note')).changes.map(
        ({ path }) => path,
      );
    assert.deepEqual(await pathsWith({ 'GEMINI.md': RULE }), ['handoff.md', '.gitignore', '.geminiignore']);
    assert.deepEqual(await pathsWith(CLINE), ['handoff.md', '.gitignore']);
  });
});
