import assert from 'node:assert/strict';
import { format } from 'prettier';
import { AGENTS } from '../../../src/core/agents/agents';
import { ownershipOf, stamped } from '../../../src/core/changes/generatedFile';
import { findBlock, writeBlock } from '../../../src/core/changes/managedBlock';
import { hashOf } from '../../../src/core/changes/stamp';
import { planAgentRules, type AgentRulesOptions } from '../../../src/core/setup/agentRules';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { mb } from '../../support/cli';
import { contentsOf, Folder } from '../../support/repository';

describe('generated Markdown', () => {
  for (const proseWrap of ['preserve', 'always', 'never'] as const) {
    it(`is still ours after Prettier with proseWrap ${proseWrap}`, async () => {
      const folder = new Folder({
        'memory-bank/activeContext.md': '# Active\n',
        'memory-bank/progress.md': '# P\n',
      });
      await mb(folder.root, 'add', 'standards');
      const before = contentsOf(folder);
      async function rules(options: AgentRulesOptions) {
        const plan = await planAgentRules(openProject(folder.root, { git: false }), options);
        await applyPlan(folder.root, plan);
        return plan;
      }
      const everything = { agents: AGENTS.map(({ name }) => name), skills: true };
      let changed = 0;
      for (const { path } of (await rules(everything)).changes) {
        const text = await format(folder.read(path), { parser: 'markdown', proseWrap, printWidth: 60 });
        if (text !== folder.read(path)) changed++;
        folder.write({ [path]: text });
      }
      assert.ok(changed > 0);
      assert.match(folder.read('AGENTS.md'), /memory-bank:part/);
      const { changes, notes } = await rules(everything);
      assert.deepEqual({ changes, notes }, { changes: [], notes: [] });
      await rules({ remove: true });
      assert.deepEqual(contentsOf(folder), before);
    });
  }

  it('is edited once a word or sign changes', () => {
    const block = writeBlock('', '- Never push.').edits[0].text;
    assert.equal(findBlock(block.replace('- Never ', '*   Never\n')).state, 'intact');
    for (const [from, to] of [
      ['Never', 'Always'],
      ['push.', 'push!'],
      ['- N', 'N'],
    ])
      assert.equal(findBlock(block.replace(from, to)).state, 'edited');
  });

  it('in the first format is recognised, and gets the second when it is written', () => {
    const old = `<!-- memory-bank:begin v=1 hash=${hashOf('Read it.')} -->\n\nRead it.\n\n<!-- memory-bank:end -->\n`;
    assert.equal(findBlock(old).state, 'intact');
    assert.match(writeBlock(old, 'Read it.').edits[0].text, /begin v=2 /);
  });

  it('in the first format is recognised after a rewrap, unless a word has changed', () => {
    const old = (body: string) =>
      `<!-- memory-bank:begin v=1 hash=${hashOf('Read it all.\n\n- Never push.')} -->\n\n${body}\n\n<!-- memory-bank:end -->\n`;
    const wrapped = old('Read it\nall.\n\n*   Never\n    push.');
    assert.equal(findBlock(wrapped).state, 'intact');
    assert.equal(findBlock(wrapped.replaceAll('\n', '\r\n')).state, 'intact');
    assert.equal(findBlock(wrapped.replace('Never', 'Always')).state, 'edited');
  });

  it('differs from a script, where white space has a meaning', () => {
    const script = stamped({ path: 'ci.yml', text: 'jobs:\n  check: 1' });
    assert.equal(ownershipOf(script.replace('  check', 'check')), 'edited');
    const command = stamped({ path: 'run', text: 'echo a b' });
    assert.equal(ownershipOf(command.replace('a b', 'a\nb')), 'edited');
  });
});
