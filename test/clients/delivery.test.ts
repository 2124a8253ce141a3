// What reaches the model when a real client runs in a project that `mb` has set up.
import assert from 'node:assert/strict';
import { agentProject, DESCALING, FOCUS, LARGE_BANK, STALE_LINE, TRUE_LINE } from '../support/agentProject';
import { ACTIVE, TECH } from '../support/expectations';
import type { FileSet } from '../support/repository';
import { claude, cline, converse, countIn, opencode, User, withPacks } from './clients';
import { ALL, INSTRUCTIONS } from './texts';

/** How the three print a hook, plugin or server that failed. */
const COMPLAINT =
  /"status":"failed"|"outcome":"error"|"stderr":"[^"]|level=(?:WARN|ERROR).*memory-bank|\berror:.{0,4} (?!request to)|failed (?:to|during)/i;

for (const client of [cline, opencode, claude]) {
  const { name } = client;

  describe(name, () => {
    const setups: [title: string, files: FileSet, runs: string[]][] = [
      ['written for it alone', { 'AGENTS.md': 'Rule of the user.\n' }, [name]],
      ['written for all ten agents afterwards', { 'AGENTS.md': 'Rule of the user.\n' }, [name, ALL]],
      ['beside a CLAUDE.md', { 'AGENTS.md': 'Rule of the user.\n', 'CLAUDE.md': 'Another.\n' }, [ALL]],
    ];
    for (const [title, files, runs] of setups) {
      it(`gets the instructions and the user's own rule exactly once, ${title}`, async () => {
        const user = new User(agentProject(files));
        for (const agents of runs) user.mb('rules', '--agent', agents);
        const { first } = await converse(client, user, client.args('Say hello'));
        assert.deepEqual([countIn(first, INSTRUCTIONS), countIn(first, 'Rule of the user.')], [1, 1]);
      });
    }

    it('expands a skill', async () => {
      const user = new User(agentProject());
      user.mb('rules', '--agent', name);
      const { first } = await converse(client, user, client.skillArgs('memory-bank-refresh'), client.ending);
      assert.equal(countIn(first, '# Refresh the memory bank'), 1);
    });

    it('gets the section that the prompt is about, once', async () => {
      const user = withPacks(name, 'hooks');
      user.project.write(LARGE_BANK);
      const edit = client.edit(user.project.path('notes.txt'), 'one', 'two');
      const { requests } = await converse(
        client,
        user,
        client.args('Is limescale removed with vinegar?'),
        edit,
      );
      // Cline does not wait long, so there it may come with the first tool call.
      const counts = requests.map((request) => countIn(request, DESCALING));
      assert.deepEqual(new Set(name === 'cline' ? counts.slice(-1) : counts), new Set([1]));
      assert.equal(countIn((await converse(client, user, client.args('Say hello'))).first, DESCALING), 0);
    });

    it('gets the bank from the hooks, and feedback on a bad edit to it', async () => {
      const user = withPacks(name, 'hooks');
      const edit = client.edit(user.project.path(TECH), TRUE_LINE, `${TRUE_LINE}\n${STALE_LINE}`);
      const { first, last } = await converse(client, user, client.args('Say hello'), edit);
      assert.deepEqual([countIn(first, FOCUS), countIn(first, '[stale-path]')], [1, 0]);
      assert.match(last.text, /techContext\.md:9 \[stale-path\] src\/guard\.ts/);
      // Two branches would conflict on a new date.
      assert.match(user.project.read(TECH), /^last-reviewed: 2020-01-01$/m);
      assert.doesNotMatch(user.mb('status'), /Hook failures/);
    });

    it('lists the MCP tools and calls them, from a subfolder', async () => {
      const user = withPacks(name, 'mcp');
      user.folder = 'src';
      // Cline shares one server between all projects, so each call has to name its own.
      const isShared = name === 'cline';
      const named = isShared ? { project: user.project.root } : {};
      const unnamed = { tool: client.mcpTool('record'), input: { kind: 'decision', text: 'Hum in C.' } };
      const { first, last } = await converse(client, user, client.args('Say hello'), [
        ...(isShared ? [unnamed] : []),
        { tool: client.mcpTool('search'), input: { ...named, query: 'whistle' } },
        { tool: client.mcpTool('record'), input: { ...named, kind: 'decision', text: 'Whistle in B flat.' } },
      ]);
      for (const tool of ['context', 'search', 'check', 'update_brief', 'record'])
        assert.ok(first.tools.includes(client.mcpTool(tool)), `${tool} in ${first.tools}`);
      assert.deepEqual([countIn(first, FOCUS), countIn(last, FOCUS)], [0, 1]);
      assert.match(user.project.read(ACTIVE), /- Whistle in B flat\./);
      assert.doesNotMatch(user.project.read(ACTIVE), /Hum in C/);
    });

    it('shows no error to a teammate who lacks the tool', async () => {
      const { project } = withPacks(name, 'hooks', 'mcp');
      const teammate = new User(project);
      const edit = client.edit(project.path('notes.txt'), 'one', 'two');
      const { last, output } = await converse(
        client,
        teammate,
        [...client.args('Say hello'), ...client.verbosely],
        edit,
      );
      assert.equal(project.read('notes.txt'), 'two\n');
      assert.equal(countIn(last, FOCUS), 0);
      assert.doesNotMatch(output, COMPLAINT);
    });
  });
}
