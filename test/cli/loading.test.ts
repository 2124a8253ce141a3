import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { eventually } from '../editor/polling';
import { agentProject } from '../support/agentProject';
import { builtCli } from '../support/cli';
import { Folder } from '../support/repository';

/** Says at the end whether a loaded file holds these words. */
const spyFor = (words: string): string => `const fs = require('node:fs');
process.on('exit', () => {
  const files = Object.keys(require.cache).filter((file) => file !== __filename);
  fs.writeSync(2, String(files.some((file) => fs.readFileSync(file).includes('${words}'))));
});`;

function loads(words: string, { root }: Folder, args: string[], payload = {}): boolean {
  const spy = new Folder({ 'spy.cjs': spyFor(words) }).path('spy.cjs');
  const input = JSON.stringify({ session_id: 'a', ...payload });
  const options = { cwd: root, input, encoding: 'utf8' } as const;
  return JSON.parse(spawnSync(process.execPath, ['-r', spy, builtCli(), ...args], options).stderr);
}

/** By the name of one of markdown-it's rules. */
const loadsParser = (project: Folder, args: string[], payload = {}): boolean =>
  loads('balance_pairs', project, args, payload);

describe('the built CLI', () => {
  it('loads the argument parser only for a check that has arguments', () => {
    const project = agentProject();
    assert.equal(loads('commander.unknownOption', project, ['check']), false);
    assert.equal(loads('commander.unknownOption', project, ['check', '--strict']), true);
  });

  it('loads no Markdown parser for the list of commands', () => {
    for (const call of [[], ['--help'], ['help']]) assert.equal(loadsParser(agentProject(), call), false);
  });

  it('loads no Markdown parser for a check that the cache answers', async () => {
    const project = agentProject();
    assert.equal(loadsParser(project, ['check']), true);
    // Files that were written a moment ago are not trusted.
    await eventually(() => assert.equal(loadsParser(project, ['check']), false));
  });

  it('loads none for a hook with nothing to say', () => {
    const project = agentProject();
    const listing = { tool_name: 'Bash', tool_input: { command: 'ls src' }, prompt: 'Go on.' };
    assert.equal(loadsParser(project, ['hook', 'claude', 'SessionStart'], { source: 'startup' }), true);
    for (const event of ['UserPromptSubmit', 'guard-PreToolUse', 'PostToolUse', 'Stop'])
      assert.equal(loadsParser(project, ['hook', 'claude', event], listing), false, event);
    project.write({ 'src/timer.ts': 'changed' });
    const atStop = () => loadsParser(project, ['hook', 'claude', 'Stop']);
    assert.deepEqual([atStop(), atStop()], [true, false]);
  });
});
