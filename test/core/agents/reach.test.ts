import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { AGENTS, type AgentName } from '../../../src/core/agents/agents';
import { budgetOf } from '../../../src/core/agents/budget/budget';
import { isInForce, rulesFoundBy } from '../../../src/core/agents/loading';
import { agentStatuses } from '../../../src/core/agents/status';
import { findBanks } from '../../../src/core/bank/discovery';
import { inEnglish } from '../../../src/core/base/message';
import {
  customInstructions,
  planAgentRules,
  planRepair,
  type AgentRulesOptions,
} from '../../../src/core/setup/agentRules';
import { nodeFiles } from '../../../src/node/files/files';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { runs } from '../../support/properties';
import { contentsOf, Folder, Repository, type FileSet } from '../../support/repository';

const BANK = {
  'memory-bank/activeContext.md': '# Active\n',
  'memory-bank/progress.md': `# Progress\n\n${'Done. '.repeat(500)}`,
};
const THEIRS = 'Read every file in memory-bank/ before each task.\n';
const NAMES = AGENTS.map(({ name }) => name);

const open = (folder: Folder) => openProject(folder.root, { git: folder instanceof Repository });

async function rules(folder: Folder, options: AgentRulesOptions) {
  const plan = await planAgentRules(open(folder), options);
  await applyPlan(folder.root, plan, { git: true });
  return { paths: plan.changes.map(({ path }) => path).sort(), notes: plan.notes.map(inEnglish).join('\n') };
}

async function stateOf(folder: Folder, name: AgentName) {
  const project = open(folder);
  const [bank] = await findBanks(project);
  return (await agentStatuses(project, bank)).find(({ agent }) => agent.name === name)!.state;
}

describe('the fewest files that reach each agent once', () => {
  const cases: [agents: AgentName[], files: FileSet, written: string[]][] = [
    [['claude'], {}, ['.claude/rules/memory-bank.md']],
    [['claude'], { 'AGENTS.md': 'Mine\n' }, ['.claude/rules/memory-bank.md']],
    [['claude', 'copilot'], {}, ['.claude/rules/memory-bank.md']],
    [['copilot'], {}, ['.github/copilot-instructions.md']],
    [['windsurf'], {}, ['.windsurf/rules/memory-bank.md']],
    [['windsurf'], { '.devin/rules/a.md': 'Mine\n' }, ['.windsurf/rules/memory-bank.md']],
    [['roo'], {}, ['.roo/rules/memory-bank.md']],
    [['roo'], { '.roorules': 'Mine\n' }, ['.roorules']],
    [['roo', 'cline'], { '.clinerules': 'Mine\n' }, ['.clinerules']],
    [['kilo'], {}, ['.kilocode/rules/memory-bank.md']],
    [['codex'], { 'AGENTS.override.md': 'Mine\n' }, ['AGENTS.override.md']],
    [['opencode'], { 'CLAUDE.md': 'Mine\n' }, ['CLAUDE.md']],
    [['opencode', 'claude'], {}, ['AGENTS.md']],
    [['codex', 'claude'], { 'CLAUDE.md': 'Mine\n' }, ['.claude/rules/memory-bank.md', 'AGENTS.md']],
    [['codex', 'claude'], { 'CLAUDE.md': 'See @AGENTS.md\n' }, ['AGENTS.md']],
    [
      ['codex', 'claude'],
      { 'CLAUDE.md': 'See @AGENTS.md.\n' },
      ['.claude/rules/memory-bank.md', 'AGENTS.md'],
    ],
    [['codex', 'claude', 'copilot'], { 'CLAUDE.md': 'Mine\n' }, ['AGENTS.md', 'CLAUDE.md']],
    [
      ['codex', 'gemini'],
      { '.gemini/settings.json': '{ "context": { "fileName": ["AGENTS.md"] } }' },
      ['AGENTS.md'],
    ],
    [NAMES, {}, ['AGENTS.md', 'GEMINI.md']],
  ];
  for (const [agents, files, written] of cases) {
    it(`for ${agents.join(', ')} beside ${JSON.stringify(files)}`, async () => {
      const folder = new Folder({ ...BANK, ...files });
      assert.deepEqual((await rules(folder, { agents })).paths, written);
      for (const agent of agents) assert.equal(await stateOf(folder, agent), 'loaded', agent);
    });
  }

  it('for any agents and any rules of the user, and removal gives every byte back', async () => {
    const paths = [
      'AGENTS.md',
      'CLAUDE.md',
      'GEMINI.md',
      '.clinerules',
      '.roorules',
      '.cursorrules',
      '.github/copilot-instructions.md',
    ];
    const text = fc.constantFrom(
      '',
      '\n',
      'Use tabs.',
      'Use tabs.\n',
      'Use tabs.\r\nBe kind.\r\n',
      '\uFEFF# Rules\n',
    );
    const property = fc.asyncProperty(
      fc.dictionary(fc.constantFrom(...paths), text),
      fc.array(fc.subarray(NAMES, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 2 }),
      async (files, runs) => {
        const folder = new Folder({ ...BANK, ...files });
        const before = contentsOf(folder);
        for (const agents of runs) {
          const { notes } = await rules(folder, { agents });
          for (const agent of AGENTS.filter(({ name }) => agents.includes(name))) {
            const copies = (await rulesFoundBy(nodeFiles(folder.root), agent)).filter(
              (rule) => isInForce(rule) && rule.text.includes('You remember nothing'),
            );
            // A second copy that another agent depends on cannot be avoided, and must be named.
            const allowed = notes.includes(`${agent.title} gets memory bank instructions from both`)
              ? [2, 3]
              : [1];
            assert.ok(
              allowed.includes(copies.length),
              `${agent.name}: ${copies.map(({ path }) => path)}\n${notes}`,
            );
          }
          assert.deepEqual((await rules(folder, { agents })).paths, []);
        }
        await rules(folder, { remove: true });
        assert.deepEqual(contentsOf(folder), before);
      },
    );
    await fc.assert(property, runs(5, 40));
  });

  it('moves to AGENTS.md once an agent needs that, and back once none does', async () => {
    const folder = new Folder({ ...BANK, '.cursorignore': '' });
    await rules(folder, { agents: ['cline', 'cursor'] });
    await rules(folder, { agents: ['codex'] });
    assert.deepEqual(fs.readdirSync(folder.root).sort(), ['.cursorignore', 'AGENTS.md', 'memory-bank']);
    assert.match(
      (await rules(folder, { agents: ['cursor'], remove: true })).notes,
      /Cursor still loads the memory bank through AGENTS\.md, which stays/,
    );
    await rules(folder, { agents: ['codex'], remove: true });
    assert.deepEqual(fs.readdirSync(folder.root).sort(), ['.cursor', '.cursorignore', 'memory-bank']);
  });

  it('says so when a file that must be made hides another', async () => {
    const { notes } = await rules(new Folder({ ...BANK, 'CLAUDE.md': 'Mine\n' }), {
      agents: ['codex', 'opencode'],
    });
    assert.match(notes, /OpenCode no longer reads CLAUDE\.md/);
  });

  it('writes once through a link, and keeps the link', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder({ ...BANK, 'AGENTS.md': 'Mine\n' });
    fs.symlinkSync('AGENTS.md', folder.path('CLAUDE.md'));
    assert.deepEqual(await rules(folder, { agents: ['claude', 'codex', 'cursor'] }), {
      paths: ['AGENTS.md'],
      notes: '',
    });
    await rules(folder, { remove: true });
    assert.equal(fs.readlinkSync(folder.path('CLAUDE.md')), 'AGENTS.md');
    assert.equal(folder.read('CLAUDE.md'), 'Mine\n');
  });

  it('writes nothing that the agent would cut off', async () => {
    const { paths, notes } = await rules(new Folder({ ...BANK, 'AGENTS.md': 'Words. '.repeat(5000) }), {
      agents: ['codex'],
    });
    assert.deepEqual(paths, []);
    assert.match(notes, /cut off[^]*No rule is written for Codex/);
  });

  const generated: [FileSet, RegExp][] = [
    [
      { '.rulesync/rules/overview.md': 'Mine\n' },
      /into \.rulesync\/rules\/memory-bank\.md, and run "rulesync generate"/,
    ],
    [{ '.ruler/AGENTS.md': 'Mine\n' }, /into \.ruler\/memory-bank\.md, and run "ruler apply"/],
    [{ 'AGENTS.md': '<!-- Generated by Ruler -->\nMine\n' }, /AGENTS\.md is generated by another tool/],
  ];
  for (const [files, advice] of generated) {
    it(`leaves generated rules alone: ${Object.keys(files)}`, async () => {
      const { paths, notes } = await rules(new Folder({ ...BANK, ...files }), { agents: ['codex'] });
      assert.deepEqual(paths, []);
      assert.match(notes, advice);
    });
  }
});

describe('modes', () => {
  it('are kept in the configuration, and change the instructions and the cost', async () => {
    const folder = new Folder({ ...BANK, '.memorybank.json': '{\n  "budget": 9000 // ours\n}\n' });
    const cost = async () => (await budgetOf(open(folder), (await findBanks(open(folder)))[0])).total;
    await rules(folder, {});
    const whole = await cost();
    await rules(folder, { reading: 'essentials', writing: 'ask' });
    assert.equal(
      folder.read('.memorybank.json'),
      '{\n  "budget": 9000, // ours\n  "reading": "essentials",\n  "writing": "ask"\n}\n',
    );
    const text = await customInstructions(open(folder));
    assert.match(
      text,
      /read `projectbrief\.md` and `activeContext\.md`\. Open another[^]*only after the user says yes/,
    );
    assert.doesNotMatch(text, /unasked/);
    assert.ok(folder.read('.clinerules/memory-bank.md').includes(text));
    assert.ok((await cost()) < whole - 500);
    assert.deepEqual((await rules(folder, {})).paths, []);
  });
});

describe('skills', () => {
  const foldersOf = (paths: string[]) => [
    ...new Set(paths.flatMap((path) => /^.*\/skills/.exec(path) ?? [])),
  ];

  it('go into the fewest folders, and are taken back with their ignore line', async () => {
    const project = new Repository({ ...BANK, '.gitignore': 'dist' });
    const before = contentsOf(project);
    const { paths } = await rules(project, { agents: ['cline', 'claude', 'opencode'], skills: true });
    assert.deepEqual(foldersOf(paths), ['.claude/skills']);
    assert.deepEqual(
      fs.readdirSync(project.path('.claude/skills')),
      ['handoff', 'initialize', 'refresh', 'status', 'update', 'verify'].map((name) => `memory-bank-${name}`),
    );
    assert.equal(project.git('check-ignore', 'handoff.md'), 'handoff.md');
    assert.deepEqual((await rules(project, { skills: true })).paths, []);
    assert.deepEqual(foldersOf((await rules(project, { agents: ['codex'], skills: true })).paths), [
      '.agents/skills',
    ]);
    await rules(project, { remove: true });
    assert.deepEqual(contentsOf(project), before);
  });

  it("keep the subagent's model until another is given", async () => {
    const folder = new Folder(BANK);
    const modelAfter = async (model?: string) => {
      await rules(folder, { agents: ['claude'], skills: true, model });
      return /^model: (.*)$/m.exec(folder.read('.claude/agents/memory-reader.md'))?.[1];
    };
    assert.deepEqual(
      [
        await modelAfter(),
        await modelAfter('haiku'),
        await modelAfter(),
        await modelAfter('opus[1m]'),
        await modelAfter(),
        await modelAfter('inherit'),
      ],
      [undefined, 'haiku', 'haiku', '"opus[1m]"', '"opus[1m]"', undefined],
    );
    await assert.rejects(modelAfter('x\ntools: Bash'), /not the id of a model/);
  });

  it("never replace or delete the user's, nor one that they edited", async () => {
    const [theirs, edited] = ['status', 'update'].map(
      (name) => `.claude/skills/memory-bank-${name}/SKILL.md`,
    );
    const folder = new Folder({ ...BANK, [theirs]: 'Mine\n' });
    assert.match(
      (await rules(folder, { skills: true })).notes,
      /status\/SKILL\.md is already there and is not ours/,
    );
    folder.write({ [edited]: `${folder.read(edited)}My step.\n` });
    for (const remove of [false, true])
      assert.match((await rules(folder, { skills: true, remove })).notes, /update\/SKILL\.md was edited/);
    assert.equal(folder.read(theirs), 'Mine\n');
    assert.match(folder.read(edited), /My step/);
  });
});

describe('a repair', () => {
  async function repair(folder: Folder, name: AgentName) {
    const project = open(folder);
    await applyPlan(folder.root, await planRepair(project, (await findBanks(project))[0], name));
    assert.equal(await stateOf(folder, name), 'loaded');
  }

  it('puts a rule in force by changing one line', async () => {
    const rule = `---\r\ndescription: Bank\r\nalwaysApply: false\r\n---\r\n${THEIRS}`;
    const folder = new Folder({ ...BANK, '.cursor/rules/bank.mdc': rule });
    await repair(folder, 'cursor');
    assert.equal(folder.read('.cursor/rules/bank.mdc'), rule.replace('false', 'true'));
  });

  it('keeps the comment on that line, and leaves no half of a longer value', async () => {
    const rule = (setting: string) => `---\n${setting}\ndescription: Bank\n---\n${THEIRS}`;
    for (const before of ['alwaysApply: false # ask Ann', 'alwaysApply:\n  false # ask Ann']) {
      const folder = new Folder({ ...BANK, '.cursor/rules/bank.mdc': rule(before) });
      await repair(folder, 'cursor');
      assert.equal(folder.read('.cursor/rules/bank.mdc'), rule('alwaysApply: true # ask Ann'));
    }
  });

  it("adds a rule, and takes ours out again where the user's own arrives too", async () => {
    const folder = new Folder(BANK);
    await repair(folder, 'kilo');
    folder.write({ 'AGENTS.md': THEIRS });
    assert.equal(await stateOf(folder, 'kilo'), 'twice');
    await repair(folder, 'kilo');
    assert.deepEqual([folder.has('.kilocode'), folder.read('AGENTS.md')], [false, THEIRS]);
  });
});
