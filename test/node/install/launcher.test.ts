import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import {
  installedLauncher,
  installLauncher,
  launcherIn,
  removeLauncher,
} from '../../../src/node/install/launcher';
import { agentProject, FOCUS } from '../../support/agentProject';
import { builtCli, mb } from '../../support/cli';
import { contentsOf, Folder } from '../../support/repository';

/** The built bundles in a folder of their own, as an extension's version has them. */
function release(version: string, runtime = process.execPath) {
  const folder = new Folder().root;
  fs.cpSync(path.dirname(builtCli()), folder, { recursive: true });
  return { folder, version, runtime };
}

describe('the stub and the launcher', () => {
  let project: Folder;
  let user: Folder;
  const home = () => user.path('.memory-bank-keeper');
  const env = () => ({ HOME: user.root, PATH: user.path('bin') });

  beforeEach(async function () {
    if (process.platform === 'win32') this.skip();
    [project, user] = [agentProject(), new Folder({ 'bin/.keep': '' })];
    await mb(project.root, 'add', 'hooks', '--agent', 'cursor');
  });

  /** Cursor's own entry, run as Cursor runs it, with no Node on PATH. */
  function sessionStart() {
    const { command } = JSON.parse(project.read('.cursor/hooks.json')).hooks.sessionStart[0];
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
      cwd: project.root,
      env: env(),
      input: '{}',
      encoding: 'utf8',
    });
    assert.deepEqual([status, stderr], [0, '']);
    return stdout;
  }

  it('end quietly for a teammate without the tool, and answer as a server with no tools', async () => {
    assert.equal(sessionStart(), '{}\n');
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command: project.path('.memory-bank-keeper/run'),
        args: ['mcp'],
        env: env(),
      }),
    );
    assert.deepEqual((await client.listTools()).tools, []);
    await client.close();
    assert.deepEqual(Object.keys(contentsOf(user)), ['bin', path.join('bin', '.keep')]);
  });

  it('outlive the folder that they were installed from, and are never downgraded', () => {
    const [older, newer] = [release('1.9.0'), release('1.10.0')];
    assert.deepEqual(
      [older, older, newer, older].map((source) => installLauncher(home(), source)),
      [true, false, true, false],
    );
    assert.equal(installedLauncher(home())?.version, '1.10.0');
    for (const { folder } of [older, newer]) fs.rmSync(folder, { recursive: true });
    assert.ok(sessionStart().includes(FOCUS));
    removeLauncher(home());
    assert.ok(!fs.existsSync(home()));
  });

  it('run on an editor as Node, and fall back to PATH once that is gone', () => {
    const editor = user.path("Someone's Editor");
    fs.writeFileSync(
      editor,
      `#!/bin/sh\n[ "$ELECTRON_RUN_AS_NODE" = 1 ] && exec "${process.execPath}" "$@"\n`,
      { mode: 0o755 },
    );
    installLauncher(home(), release('1.0.0', editor));
    assert.ok(sessionStart().includes(FOCUS));

    fs.rmSync(editor);
    assert.equal(sessionStart(), '{}\n');
    assert.match(
      spawnSync(launcherIn(home()), ['check'], { env: env(), encoding: 'utf8' }).stderr,
      /neither Node nor the editor/,
    );
    fs.writeFileSync(
      user.path('bin/memory-bank-keeper'),
      `#!/bin/sh\nexec "${process.execPath}" "${builtCli()}" "$@"\n`,
      { mode: 0o755 },
    );
    assert.ok(sessionStart().includes(FOCUS));
  });
});
