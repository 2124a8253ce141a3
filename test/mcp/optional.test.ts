import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { AGENTS } from '../../src/core/agents/agents';
import { agentProject, FOCUS } from '../support/agentProject';
import { builtCli, mb } from '../support/cli';
import { contentsOf, type Folder } from '../support/repository';

const ALL = AGENTS.map(({ name }) => name);
/** The other two have no project setting for MCP. */
const WITH_SETTING = ALL.filter((name) => name !== 'cline' && name !== 'windsurf');

async function succeeding({ root }: Folder, ...args: string[]) {
  const { status, stdout, stderr } = await mb(root, ...args);
  assert.equal(status, 0, `mb ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

/** The network sockets among a process's open files. Node's pipes to a child are Unix sockets, which do not count. */
function networkSocketsOf(pid: number) {
  const open = fs.readdirSync(`/proc/${pid}/fd`).map((fd) => fs.readlinkSync(`/proc/${pid}/fd/${fd}`));
  return ['tcp', 'tcp6', 'udp', 'udp6']
    .map((kind) => `/proc/${pid}/net/${kind}`)
    .flatMap((table) => (fs.existsSync(table) ? fs.readFileSync(table, 'utf8').split('\n') : []))
    .filter((row) => open.includes(`socket:[${row.trim().split(/\s+/)[9]}]`));
}

describe('the MCP server is optional', () => {
  it('is not set up with the rules, and no rule or skill needs it', async () => {
    const project = agentProject();
    await succeeding(project, 'init', '--agent', ALL.join());
    await succeeding(project, 'rules', '--agent', ALL.join());
    const mentions = Object.entries(contentsOf(project)).filter(([path, text]) =>
      /mcp|server|update_brief/i.test(`${path}\n${text}`),
    );
    assert.deepEqual(mentions, []);
  });

  it('changes no rule when it is added, and no command needs it running', async () => {
    const project = agentProject();
    await succeeding(project, 'rules', '--agent', ALL.join());
    const before = contentsOf(project);
    await succeeding(project, 'add', 'mcp', '--agent', WITH_SETTING.join());
    await succeeding(project, 'rules', '--agent', ALL.join());
    const added = Object.entries(contentsOf(project)).filter(([path, text]) => before[path] !== text);
    assert.deepEqual(
      added.filter(([path]) => path in before),
      [],
    );
    for (const [path, text] of added) assert.doesNotMatch(text ?? '', /https?:|\b(?:url|port|sse)\b/i, path);

    assert.ok((await succeeding(project, 'context')).includes(FOCUS));
    assert.ok((await succeeding(project, 'query', 'whistle')).includes(FOCUS));
    for (const args of [['check'], ['status'], ['update', '--prompt']]) await succeeding(project, ...args);
    await succeeding(project, 'remove', 'mcp');
    assert.deepEqual(contentsOf(project), before);
  });

  it('opens no port, and ends with its input', async function () {
    if (process.platform !== 'linux') this.skip();
    const server = spawn(process.execPath, [builtCli(), 'mcp'], {
      cwd: agentProject().root,
      timeout: 50_000,
    });
    const ended = once(server, 'exit');
    const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const ask = async (id: number, method: string, params: object) => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
      return String((await answers.next()).value);
    };
    try {
      const clientInfo = { name: 'test', version: '1' };
      await ask(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
      assert.ok((await ask(2, 'tools/call', { name: 'context', arguments: {} })).includes(FOCUS));
      assert.deepEqual(networkSocketsOf(server.pid!), []);
    } finally {
      server.stdin.end();
    }
    assert.deepEqual(await ended, [0, null]);
  });
});
