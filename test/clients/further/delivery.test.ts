// The clients that only the full run has.
import assert from 'node:assert/strict';
import {
  agentProject,
  DESCALING,
  FOCUS,
  LARGE_BANK,
  STALE_LINE,
  TRUE_LINE,
} from '../../support/agentProject';
import { TECH } from '../../support/expectations';
import { converse, countIn, User, withPacks } from '../clients';
import { ALL, FORCED, INSTRUCTIONS, LEASED, REMINDER } from '../texts';
import { codex, copilot, gemini, kilo } from './clients';

for (const client of [codex, gemini, copilot, kilo]) {
  const { name } = client;

  describe(name, () => {
    for (const [title, agents] of Object.entries({ 'it alone': name, 'all ten agents': ALL })) {
      it(`gets the instructions exactly once, written for ${title}`, async () => {
        const user = new User(agentProject());
        user.mb('rules', '--agent', agents);
        const { first } = await converse(client, user, client.args('Say hello'));
        assert.equal(countIn(first, INSTRUCTIONS), 1);
      });
    }

    it("gets the bank, the prompt's section and feedback on a bad edit, once each", async () => {
      const user = withPacks(name, 'hooks');
      // Some of them run another agent's hooks too.
      user.mb('add', 'hooks', '--agent', 'claude,opencode');
      user.project.write(LARGE_BANK);
      const edit = client.edit(user.project.path(TECH), TRUE_LINE, `${TRUE_LINE}\n${STALE_LINE}`);
      const { first, last } = await converse(
        client,
        user,
        client.args('Is limescale removed with vinegar?'),
        edit,
      );
      assert.deepEqual([countIn(first, FOCUS), countIn(first, '[stale-path]')], [1, 0]);
      assert.deepEqual([countIn(last, DESCALING), countIn(last, '[stale-path] src/guard.ts')], [1, 1]);
      // Two branches would conflict on a new date.
      assert.match(user.project.read(TECH), /^last-reviewed: 2020-01-01$/m);
      assert.doesNotMatch(user.mb('status'), /Hook failures/);
    });

    it('is stopped from a forced push, and warned with a safe one', async () => {
      const user = withPacks(name, 'guard');
      user.mb('add', 'guard', '--agent', 'claude,opencode');
      const script = [client.shell(FORCED), client.shell(LEASED)];
      const { last } = await converse(client, user, client.args('Push it'), script);
      assert.deepEqual([user.project.has('forced.txt'), user.project.has('leased.txt')], [false, true]);
      assert.deepEqual([countIn(last, 'A forced push can erase'), countIn(last, 'may hold a key')], [1, 1]);
    });

    it('goes on for a teammate who lacks the tool', async () => {
      const { project } = withPacks(name, 'hooks', 'guard');
      const edit = client.edit(project.path('notes.txt'), 'one', 'two');
      const { last } = await converse(client, new User(project), client.args('Say hello'), edit);
      assert.deepEqual([project.read('notes.txt'), countIn(last, FOCUS)], ['two\n', 0]);
    });
  });
}

// `kilo run` ends before a plugin can answer.
for (const client of [codex, gemini, copilot]) {
  it(`${client.name} is reminded once`, async () => {
    const user = withPacks(client.name, 'hooks');
    const script = [client.shell('echo "export const clock = 1;" >> src/timer.ts')];
    const { requests } = await converse(client, user, client.args('Add a clock'), script);
    assert.deepEqual(
      requests.map((request) => countIn(request, REMINDER)),
      [0, 0, 1],
    );
  });
}

for (const client of [codex, copilot]) {
  it(`${client.name} runs the hooks from a subfolder`, async () => {
    const user = withPacks(client.name, 'hooks');
    user.folder = 'src';
    assert.equal(countIn((await converse(client, user, client.args('Say hello'))).first, FOCUS), 1);
  });
}

it('kilo starts the MCP server from the file that its older engine reads too', async () => {
  const search = { tool: 'memory-bank_search', input: { query: 'whistle' } };
  const { first, last } = await converse(kilo, withPacks('kilo', 'mcp'), kilo.args('Say hello'), [search]);
  assert.deepEqual([countIn(first, FOCUS), countIn(last, FOCUS)], [0, 1]);
});

it("copilot is served by Claude Code's hooks where it has none of its own", async () => {
  const user = withPacks('claude', 'hooks', 'guard');
  const { last } = await converse(copilot, user, copilot.args('Push it'), [copilot.shell(FORCED)]);
  assert.deepEqual([user.project.has('forced.txt'), countIn(last, 'A forced push can erase')], [false, 1]);
  assert.equal(countIn(last, FOCUS), 1);
});

it("copilot takes the command for its own shell from Claude Code's hooks", async () => {
  const user = withPacks('claude', 'guard');
  const settings = user.project.read('.claude/settings.json');
  // What `powershell` is on Windows, `bash` is here. Without it, this `command` would deny the call.
  const asOnWindows = settings.replaceAll('"powershell":', '"bash":').replaceAll('|| true', '; exit 1');
  user.project.write({ '.claude/settings.json': asOnWindows });
  await converse(copilot, user, copilot.args('Go'), [copilot.shell('echo ran > ran.txt')]);
  assert.ok(user.project.has('ran.txt'));
});
