// What differs from client to client: reminders, compaction, subagents and global installs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { hookLogOf } from '../../src/node/session/log';
import { eventually } from '../editor/polling';
import { agentProject, FOCUS } from '../support/agentProject';
import { ACTIVE } from '../support/expectations';
import { claude, cline, converse, countIn, opencode, User, withModel, withPacks } from './clients';
import { REMINDER } from './texts';

const READER = 'You answer one question from the memory bank';

const codeEdit = (client: typeof claude, { project }: User) =>
  client.edit(project.path('src/timer.ts'), 'timer0 =', 'clock =');

describe('the reminder comes once', () => {
  it('in Claude Code', async () => {
    const user = withPacks('claude', 'hooks');
    const { requests } = await converse(claude, user, claude.args('Rename it'), codeEdit(claude, user));
    assert.deepEqual(
      requests.map(({ text }) => text.includes(REMINDER)),
      [false, false, false, true],
    );
  });

  it("in Cline's CLI, when a run ends with its closing tool", async () => {
    const user = withPacks('cline', 'hooks');
    const script = [...codeEdit(cline, user), ...cline.ending, ...cline.ending];
    const { requests } = await converse(cline, user, ['--yolo', 'Rename it'], script);
    assert.deepEqual(
      requests.map((request) => countIn(request, REMINDER)),
      [0, 0, 1],
    );
  });

  it('in an OpenCode that keeps running', async () => {
    const user = withPacks('opencode', 'hooks');
    await withModel(opencode, user, codeEdit(opencode, user), async (env, { requests }) => {
      const server = user.start('opencode', ['serve', '--hostname', '127.0.0.1', '--port', '0'], env);
      try {
        let url: string | undefined;
        for await (const line of createInterface(server.stdout))
          if ((url = /http:\S+/.exec(line)?.[0])) break;
        await user.run('opencode', ['run', '--attach', url!, 'Rename it'], env);
        await eventually(() => assert.equal(requests.length, 4));
        await user.run('opencode', ['run', '--attach', url!, '--continue', 'Thanks'], env);
        assert.deepEqual(
          requests.map((request) => countIn(request, REMINDER)),
          [0, 0, 0, 1, 1],
        );
      } finally {
        server.kill('SIGKILL');
      }
    });
  });
});

describe('the bank stays in front of the model', () => {
  it('after Claude Code compacts', async () => {
    const user = withPacks('claude', 'hooks');
    await converse(claude, user, claude.args('Say hello'));
    user.project.write({ [ACTIVE]: user.project.read(ACTIVE).replace(FOCUS, 'Descale it.') });
    await withModel(claude, user, [], (env) => user.run('claude', ['-c', '-p', '/compact'], env));
    const { first } = await converse(claude, user, ['-c', ...claude.args('Go on')]);
    assert.deepEqual([countIn(first, 'Descale it.'), countIn(first, FOCUS)], [1, 0]);
  });

  it('on each OpenCode request, read again only after a change', async () => {
    const user = withPacks('opencode', 'hooks');
    user.env.MEMORY_BANK_DEBUG = '1';
    const script = opencode.edit(user.project.path(ACTIVE), FOCUS, 'Descale it.');
    const { requests } = await converse(opencode, user, opencode.args('Say hello'), script);
    const banks = requests.map(({ text }) =>
      text.match(/<memory-bank>[^]*?<\/memory-bank>/g)?.map((bank) => bank.includes(FOCUS)),
    );
    assert.deepEqual(banks, [[true], [true], [false]]);
    assert.equal(readFileSync(hookLogOf(user.project.root), 'utf8').match(/opencode context/g)?.length, 2);
  });
});

describe('the memory-reader runs on its own model, with tools that only read', () => {
  const cases = [
    { client: claude, model: 'claude-haiku-4-5', sent: 'claude-haiku-4-5', tool: 'Agent' },
    { client: opencode, model: 'stand/small', sent: 'small', tool: 'task' },
  ];
  for (const { client, model, sent, tool } of cases) {
    it(`in ${client.name}`, async () => {
      const user = new User(agentProject());
      user.mb('rules', '--agent', client.name, '--model', model);
      const input = {
        subagent_type: 'memory-reader',
        description: 'Ask the bank',
        prompt: 'What is the focus?',
      };
      const { requests } = await converse(client, user, client.args('Say hello'), [{ tool, input }]);
      const own = requests.find(({ text }) => text.includes(READER));
      assert.equal(own?.model, sent);
      assert.deepEqual(own.tools.map((name) => name.toLowerCase()).sort(), ['glob', 'grep', 'read']);
    });
  }
});

describe('a global install', () => {
  it('reaches Cline in a project with no rule', async () => {
    const user = new User(agentProject());
    user.mb('rules', '--global');
    assert.equal(
      countIn((await converse(cline, user, cline.args('Say hello'))).first, 'You remember nothing'),
      1,
    );
  });

  it("reaches OpenCode, and speaks once beside the project's own plugin", async () => {
    const user = new User(agentProject());
    for (const command of [['rules'], ['add', 'hooks'], ['add', 'mcp']])
      user.mb(...command, '--global', '--agent', 'opencode');
    for (const round of ['alone', 'beside']) {
      const { first } = await converse(opencode, user, opencode.skillArgs('memory-bank-status'));
      const counts = ['You remember nothing', FOCUS, '# Memory bank status'].map((words) =>
        countIn(first, words),
      );
      assert.deepEqual(counts, [1, 1, 1], round);
      assert.ok(first.tools.includes(opencode.mcpTool('search')));
      user.mb('add', 'hooks', '--agent', 'opencode');
    }
  });
});
