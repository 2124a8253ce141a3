import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { check } from '../../src';
import { hookLogOf } from '../../src/node/session/log';
import { hookFolderOf } from '../../src/node/session/state';
import { cacheFileOf } from '../../src/node/store/location';
import { SECRET } from '../support/agentProject';
import { builtCli, spawnMb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { assertNoSecret, IN_COLUMN, projectWithSecrets } from '../support/plantedSecrets';
import type { Repository } from '../support/repository';

/** A mask in the output shows that the command did come to quote a secret. */
function expectMasked(output: string, name: string) {
  assertNoSecret(output, name);
  const withoutRuleName = output.replace(/ {2}\[secret\]|(?:error|:\d+) \[secret\]/g, '');
  assert.match(withoutRuleName, /\[secret\\*\]/, `${name} quotes no secret: ${output}`);
}

function outputOf(project: Repository, command: string) {
  const { stdout, stderr } = spawnMb(project.root, ...command.split(' '));
  return stdout + stderr;
}

describe('a recognised secret', () => {
  let unchanged: Repository;
  before(() => (unchanged = projectWithSecrets()));

  for (const command of [
    ...['text', 'json', 'sarif', 'github'].map((format) => `check --format ${format}`),
    ...['text', 'json', 'github'].map((format) => `doctor --format ${format}`),
    'check --fix --dry-run',
    'check --since HEAD~3',
    'context',
    'context --for src/timer.ts',
    'context --task rotate',
    'show active',
    `show active#${SECRET}`,
    'query rotate',
    'query db',
    'update --prompt',
    'update --dry-run',
    'clean --budget 300 --dry-run',
    'clean --budget 300 --prompt',
    'migrate --to indexed --dry-run',
    'handoff --dry-run',
    'clean --budget 1 --split --dry-run',
    `reviewed ${SECRET}`,
  ])
    it(`is masked by "mb ${command.replace(SECRET, 'TOKEN')}"`, () =>
      expectMasked(outputOf(unchanged, command), command));

  it('is in nothing else that is printed, returned or cached', async () => {
    for (const command of [
      'status',
      'init --dry-run',
      'rules --print',
      `reviewed ${ACTIVE} --dry-run`,
      'history',
      'check',
      'check',
      `check --format ${SECRET}`,
    ])
      assertNoSecret(outputOf(unchanged, command), command);
    expectMasked(JSON.stringify(await check(unchanged.root)), 'the library');
    const cache = cacheFileOf(unchanged.root)!;
    assertNoSecret(fs.existsSync(cache) ? fs.readFileSync(cache, 'utf8') : '', 'the cache');
  });

  it('is masked in what undo and restore would do', () => {
    const project = projectWithSecrets();
    spawnMb(project.root, 'clean', '--budget', '300', '--yes');
    expectMasked(outputOf(project, 'undo --dry-run'), 'undo');
    for (const page of [ACTIVE, TECH]) {
      const text = project.read(page);
      project.write({ [page]: '# Page\n' });
      for (const command of ['check', 'history', 'commit'])
        assertNoSecret(outputOf(project, command), command);
      expectMasked(outputOf(project, `restore ${page} --dry-run`), `restore ${page}`);
      project.write({ [page]: text });
    }
  });

  it('is not copied from a commit into the bank or the handoff', () => {
    const project = projectWithSecrets();
    project.commit({ 'src/lid.ts': '' }, `Add a lid with ${SECRET}`);
    for (const command of ['handoff', 'update --yes']) assertNoSecret(outputOf(project, command), command);
    expectMasked(project.read('handoff.md'), 'the handoff');
    assertNoSecret(project.git('diff').match(/^\+.*/gm)?.join('\n') ?? '', 'the bank');
  });

  it("is in no hook's answer, log or state", () => {
    const project = projectWithSecrets();
    const send = (event: string, fields = {}) =>
      execFileSync(process.execPath, [builtCli(), 'hook', 'claude', event], {
        cwd: project.root,
        input: JSON.stringify({ session_id: 'one', cwd: project.root, ...fields }),
      }).toString();
    expectMasked(send('SessionStart'), 'the greeting');
    expectMasked(send('guard-SessionStart', { source: 'compact' }), 'the anchors');
    project.write({
      [TECH]: `${project.read(TECH)}\n- Keys are made in \`src/${IN_COLUMN}.ts\` as well.\n\n${SECRET}\n`,
    });
    const edit = { tool_name: 'Write', tool_input: { file_path: project.path(TECH) } };
    assertNoSecret(send('PostToolUse', edit), 'the feedback');
    const write = {
      tool_name: 'Write',
      tool_input: { file_path: project.path(`memory-bank/${SECRET}.json`) },
    };
    expectMasked(send('guard-PreToolUse', write), 'the guard');
    send('SessionStart', { cwd: project.path(SECRET) });
    expectMasked(fs.readFileSync(hookLogOf(project.root), 'utf8'), 'the log');
    const kept = fs.readdirSync(hookFolderOf(project.root), { recursive: true, withFileTypes: true });
    for (const { parentPath, name } of kept.filter((entry) => entry.isFile()))
      assertNoSecret(fs.readFileSync(`${parentPath}/${name}`, 'utf8'), name);
  });

  it('is masked in every answer of the MCP server', async () => {
    const client = new Client({ name: 'test', version: '1' });
    const [args, env] = [[builtCli(), 'mcp', unchanged.root], process.env as Record<string, string>];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    try {
      const input = {
        query: 'rotate',
        address: 'active',
        kind: 'decision',
        text: 'Tea.',
        file: `${IN_COLUMN}.md`,
        verdicts: [{ id: SECRET, verdict: 'skip' }],
      };
      for (const { name } of (await client.listTools()).tools)
        expectMasked(JSON.stringify(await client.callTool({ name, arguments: input })), name);
      for (const { uri } of (await client.listResources()).resources)
        expectMasked(JSON.stringify(await client.readResource({ uri })), uri);
    } finally {
      await client.close();
    }
  });
});
