import assert from 'node:assert/strict';
import fs from 'node:fs';
import { sessionFileOf } from '../../src/node/session/state';
import { agentProject, DESCALING, LARGE_BANK, STALE_LINE } from '../support/agentProject';
import { hook } from '../support/cli';
import { Repository } from '../support/repository';
import { session, started } from './session';

const PAGE = 'memory-bank/systemPatterns.md';
const QUESTION = 'Can we remove the limescale with vinegar?';
const large = () => agentProject(LARGE_BANK);

describe('the hook at a prompt', () => {
  it('gives the section that it is about, once, and again after compaction', async () => {
    const { project, agent } = await started(large());
    const told = await agent.prompt(QUESTION);
    assert.ok(told.includes(DESCALING));
    assert.doesNotMatch(told, /Part \d|whistle/);
    for (const prompt of [QUESTION, 'Fix the descaling']) assert.equal(await agent.prompt(prompt), '');
    await agent.start('resume');
    assert.equal(await agent.prompt(QUESTION), '');
    await agent.start('compact');
    assert.ok((await agent.prompt('Fix the descaling')).includes(DESCALING));
    assert.doesNotMatch(fs.readFileSync(sessionFileOf(project.root, 'claude-one'), 'utf8'), /limescale/i);
  });

  it('gives it again once it has changed, with its marks', async () => {
    const { project, agent } = await started(large());
    await agent.prompt(QUESTION);
    project.write({ [PAGE]: `${project.read(PAGE)}${STALE_LINE}\n` });
    assert.match(await agent.prompt(QUESTION), /guard\.ts`\. \[stale: /);
  });

  it('is silent about what the start gave, on small talk and on a chance word', async () => {
    const { agent } = await started(large());
    for (const prompt of [
      'Teach the kettle to whistle',
      'Yes, go on. Thanks!',
      '',
      'Write a poem about chips, salt, vinegar and seagulls',
      `[Memory Bank Keeper] ${QUESTION}`,
    ])
      assert.equal(await agent.prompt(prompt), '', prompt);
  });

  it('is silent without a bank, about the archive, and when it is turned off', async () => {
    const archived = agentProject({ 'memory-bank/archive/old.md': DESCALING });
    for (const project of [new Repository({ 'a.txt': '' }), archived])
      assert.equal(await session(project).prompt(QUESTION), '');
    const { agent } = await started(large(), { env: { MEMORY_BANK_PROMPT_CHARS: '0' } });
    assert.equal(await agent.prompt(QUESTION), '');
  });

  it("speaks in Cursor's format, and at the start of a task in Cline's", async () => {
    const project = large();
    const cursor = await hook(project, ['cursor', 'beforeSubmitPrompt'], {
      conversation_id: 'a',
      prompt: QUESTION,
    });
    assert.deepEqual([cursor.continue, cursor.additional_context.includes(DESCALING)], [true, true]);
    const start = async (initialTask: string) =>
      (
        await hook(project, ['cline', 'TaskStart'], {
          taskId: 'a',
          taskStart: { taskMetadata: { initialTask, ulid: '01J' } },
        })
      ).contextModification;
    assert.match(await start(`<task>${QUESTION}</task>`), /whistle[^]*citric acid/);
    assert.doesNotMatch(await start('Hello'), /citric acid/);
  });

  it("waits for a tool's result in Cline's newer engine, which starts a task with each message", async () => {
    const project = large();
    const cline = async (event: string, fields = {}): Promise<string> =>
      (await hook(project, ['cline', event], { taskId: 'a', ...fields })).contextModification ?? '';
    const send = (initialTask: string) =>
      cline('TaskStart', { taskStart: { taskMetadata: { initialTask, ulid: '' } } });
    assert.equal(await send('Hello'), '');
    assert.match(await cline('PostToolUse'), /whistle/);
    assert.equal(await send(QUESTION), '');
    const second = await cline('PostToolUse');
    assert.deepEqual([second.includes(DESCALING), second.includes('whistle')], [true, false]);
    assert.deepEqual([await send(QUESTION), await cline('PostToolUse')], ['', '']);
  });

  it('does not repeat the bank that a plugin asks for after the prompt', async () => {
    const project = large();
    const ask = (prompt: string) => hook(project, ['opencode', 'prompt'], { session: 'a', prompt });
    assert.deepEqual(await ask('Teach the kettle to whistle'), {});
    assert.ok((await ask(QUESTION)).text.includes(DESCALING));
  });
});
