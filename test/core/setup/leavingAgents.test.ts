import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { AGENTS } from '../../../src/core/agents/agents';
import { agentSetups } from '../../../src/core/agents/setups';
import { inEnglish } from '../../../src/core/base/message';
import { planAgentRules, type AgentRulesOptions } from '../../../src/core/setup/agentRules';
import { planInit } from '../../../src/core/setup/init/init';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { runs } from '../../support/properties';
import { Folder } from '../../support/repository';

const BANK = { 'memory-bank/activeContext.md': '# Active\n' };
const MINE = 'Use tabs.\n';

async function rules(folder: Folder, options: AgentRulesOptions) {
  const plan = await planAgentRules(openProject(folder.root), options);
  await applyPlan(folder.root, plan);
  return { paths: plan.changes.map(({ path }) => path), notes: plan.notes.map(inEnglish).join('\n') };
}

const tick = (folder: Folder, agents: string[], more: AgentRulesOptions = {}) =>
  rules(folder, { agents, only: true, skills: true, ...more });
const setupsOf = (folder: Folder) => agentSetups(openProject(folder.root).workspace.files, 'memory-bank');
const ticked = async (folder: Folder) =>
  (await setupsOf(folder)).filter(({ isSetUp }) => isSetUp).map(({ agent }) => agent.name);
const top = (folder: Folder) => fs.readdirSync(folder.root).sort();

describe('choosing which agents have rules', () => {
  it('starts from those that have them, not from those that are in use or read along', async () => {
    const folder = new Folder({ ...BANK, '.cursorignore': '' });
    await tick(folder, ['claude', 'roo']);
    assert.deepEqual(await ticked(folder), ['claude', 'roo']);
  });

  it('tells by its files which agent AGENTS.md is for, and else takes both', async () => {
    const [known, unknown] = [new Folder({ ...BANK, '.codex/config.toml': '' }), new Folder(BANK)];
    for (const folder of [known, unknown]) await tick(folder, ['codex']);
    assert.deepEqual([await ticked(known), await ticked(unknown)], [['codex'], ['opencode', 'codex']]);
  });

  it("takes out an agent's rule, skills and subagent, and keeps the user's text", async () => {
    const folder = new Folder({ ...BANK, 'GEMINI.md': MINE });
    await tick(folder, ['claude', 'gemini']);
    await tick(folder, ['claude']);
    assert.deepEqual(top(folder), ['.claude', 'GEMINI.md', 'memory-bank']);
    assert.equal(folder.read('GEMINI.md'), MINE);
  });

  it('leaves a shared file as it is while an agent needs it, and says who else reads it', async () => {
    const folder = new Folder(BANK);
    await tick(folder, ['opencode', 'codex']);
    folder.write({ 'AGENTS.md': `${folder.read('AGENTS.md')}\n${MINE}` });
    assert.deepEqual(await tick(folder, ['codex']), {
      paths: ['.opencode/agents/memory-reader.md'],
      notes: 'OpenCode still loads the memory bank through AGENTS.md, which stays.',
    });
  });

  it("says so where the user's own rule goes on loading the bank", async () => {
    const folder = new Folder({ ...BANK, 'GEMINI.md': 'Read memory-bank/ before each task.\n' });
    assert.match((await tick(folder, ['cline'])).notes, /^Gemini CLI still loads .* your own text in GEMINI/);
  });

  it('keeps a rule or skill that the user has edited', async () => {
    const [folder, rule] = [new Folder(BANK), '.roo/rules/memory-bank.md'];
    const skill = '.roo/skills/memory-bank-update/SKILL.md';
    await tick(folder, ['roo']);
    folder.write({
      [rule]: folder.read(rule).replace('Be brief', 'Be kind'),
      [skill]: folder.read(skill) + MINE,
    });
    const { paths, notes } = await tick(folder, []);
    assert.ok(!paths.includes(rule) && !paths.includes(skill) && paths.length > 0);
    assert.match(notes, /Roo Code still loads[^]*was edited/);
  });

  it('takes out the skills and a mode when they are unticked', async () => {
    const folder = new Folder(BANK);
    await tick(folder, ['claude'], { writing: 'ask' });
    await tick(folder, ['claude'], { skills: false, writing: 'direct' });
    assert.deepEqual(fs.readdirSync(folder.path('.claude')), ['rules']);
    assert.match(folder.read('.claude/rules/memory-bank.md'), /Update the bank unasked/);
  });

  it('leaves no import of a file that is gone', async () => {
    const folder = new Folder({ ...BANK, 'CLAUDE.md': MINE });
    await tick(folder, ['claude', 'copilot', 'codex']);
    assert.match(folder.read('CLAUDE.md'), /@AGENTS\.md/);
    await tick(folder, ['claude']);
    assert.deepEqual([folder.read('CLAUDE.md'), await ticked(folder)], [MINE, ['claude']]);
  });

  it('gives an agent its own rule and skills when it relied on those of one that is removed', async () => {
    const folder = new Folder({ ...BANK, '.github/prompts/a.md': MINE });
    await tick(folder, ['claude', 'copilot']);
    await rules(folder, { agents: ['claude'], remove: true });
    assert.deepEqual(top(folder), ['.agents', '.github', 'memory-bank']);
    assert.ok(folder.has('.github/copilot-instructions.md'));
  });

  it('has Initialize name an agent that was turned down and is reached all the same', async () => {
    const plan = await planInit(openProject(new Folder().root), { agents: ['codex'], unwanted: ['cursor'] });
    assert.match(plan.notes.map(inEnglish).join(), /Cursor still loads the memory bank through AGENTS/);
  });

  it('serves each ticked agent, names each other that still loads, and can end with nothing', async () => {
    const some = fc.subarray(AGENTS.map(({ name }) => name));
    const property = fc.asyncProperty(some, some, async (first, second) => {
      const folder = new Folder({ ...BANK, 'CLAUDE.md': MINE });
      await tick(folder, first);
      const before = await ticked(folder);
      const { notes } = await tick(folder, second);
      for (const { agent, rule, skills } of await setupsOf(folder)) {
        if (second.includes(agent.name)) assert.ok(rule && skills.length > 0, agent.name);
        else if (before.includes(agent.name))
          assert.equal(notes.includes(`${agent.title} still loads`), !!rule);
      }
      assert.deepEqual((await tick(folder, second)).paths, []);
      await tick(folder, []);
      assert.deepEqual([top(folder), folder.read('CLAUDE.md')], [['CLAUDE.md', 'memory-bank'], MINE]);
    });
    await fc.assert(property, runs(8, 15));
  });
});
