import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { valueAt } from '../../src/core/changes/jsonEdits';
import { mb } from '../support/cli';
import { contentsOf, Folder, lines, Repository } from '../support/repository';

const SETTINGS = '.claude/settings.json';
const RECORD = '.memory-bank-keeper/packs.json';
const MINE = lines(
  '{',
  '    // Keep this.',
  '    "permissions": { "deny": ["Read(.env)"] },',
  '    "hooks": {',
  '        "Stop": [',
  '            { "hooks": [{ "type": "command", "command": "make tidy" }] } // mine',
  '        ]',
  '    }',
  '}',
).replaceAll('\n', '\r\n');

async function ok(project: Folder, ...args: string[]) {
  const { status, stdout, stderr } = await mb(project.root, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

describe('a global pack, with settings outside the home folder', () => {
  const { HOME, USERPROFILE } = process.env;
  const BOTH = ['add', 'mcp', '--global', '--agent', 'cline,opencode'];
  let config: Folder;

  beforeEach(() => {
    const { root } = new Folder();
    config = new Folder();
    Object.assign(process.env, { HOME: root, USERPROFILE: root, XDG_CONFIG_HOME: config.root });
  });
  afterEach(() => {
    Object.assign(process.env, { HOME, USERPROFILE });
    delete process.env.XDG_CONFIG_HOME;
  });

  it('gives the notes of each folder once, and none that is wrong', async () => {
    config.write({ 'opencode/opencode.json': '{ broken' });
    const said = await ok(
      new Folder(),
      'add',
      'mcp',
      '--global',
      '--agent',
      'cline,opencode,cursor',
      '--dry-run',
    );
    assert.match(said, /cline_mcp_settings[^]*opencode\.json is not the JSON/);
    assert.deepEqual(said.match(/no global install for \w+/g), ['no global install for Cursor']);
  });

  it('does not pass over a failure in one of them', async () => {
    config.write({ [RECORD]: '{ broken' });
    assert.match((await mb(new Folder().root, ...BOTH)).stderr, /packs\.json is damaged/);
  });

  it('makes the folder, refreshes the pack there and takes it out', async () => {
    process.env.XDG_CONFIG_HOME = config.path('new');
    await ok(config, 'add', 'mcp', '--global', '--agent', 'opencode');
    await ok(config, 'add', 'mcp', '--global', '--read-only');
    assert.match(config.read('new/opencode/opencode.json'), /--read-only/);
    assert.doesNotMatch(await ok(config, 'remove', 'mcp', '--global'), /not installed|Nothing to change/);
    assert.ok(!config.has('new/opencode/opencode.json'));
  });
});

describe('mb add and mb remove', () => {
  it('keep a comment between a key of ours and its value', async () => {
    for (const key of [/"mcpServers":/, /"memory-bank[\w-]*":/]) {
      const project = new Repository();
      await ok(project, 'add', 'mcp', '--agent', 'claude');
      project.write({ '.mcp.json': project.read('.mcp.json').replace(key, '$& /* Ask Ann. */') });
      await ok(project, 'remove', 'mcp');
      assert.match(project.read('.mcp.json'), /Ask Ann/);
    }
  });

  it("join the user's settings, change nothing the second time, and give every byte back", async () => {
    const project = new Repository({
      [SETTINGS]: `\uFEFF${MINE}`,
      '.mcp.json': '{\n  "mcpServers": {}\n}\n',
      'opencode.jsonc': '{\n  "model": "a/b", // fast\n}\n',
      '.codex/config.toml': 'model = "x"',
    });
    const before = contentsOf(project);
    const add = async () =>
      (await ok(project, 'add', 'hooks', '--agent', 'claude,cursor,cline,opencode')) +
      (await ok(project, 'add', 'mcp', '--agent', 'claude,cursor,opencode,copilot,roo,kilo,codex,gemini'));
    await add();
    const stop = valueAt(project.read(SETTINGS).slice(1), ['hooks', 'Stop']) as object[];
    assert.match(JSON.stringify(stop), /make tidy.*hook claude Stop/);
    assert.match(project.read(SETTINGS), /Keep this[^]*\}, \/\/ mine\r\n/);
    assert.doesNotMatch(project.read(SETTINGS), /[^\r]\n/);
    assert.match(JSON.stringify(parseToml(project.read('.codex/config.toml'))), /"model":"x".*"mcp"\]/);
    // Roo hands the command to cmd.exe on Windows, and Kilo may be started in a subfolder.
    for (const file of ['.roo/mcp.json', '.kilocode/mcp.json'])
      assert.equal(valueAt(project.read(file), ['mcpServers', 'memory-bank', 'command']), 'git');
    assert.ok(!JSON.stringify(contentsOf(project)).includes(process.env.TEST_SCRATCH!), 'no absolute path');
    assert.doesNotMatch(await add(), /Created|Updated/);

    await ok(project, 'remove', 'hooks');
    assert.ok(project.has('.memory-bank-keeper/run'));
    await ok(project, 'remove', 'mcp');
    assert.deepEqual(contentsOf(project), before);
  });

  it('keep what the user added or edited since', async () => {
    const project = new Repository({});
    await ok(project, 'add', 'hooks', '--agent', 'claude,cursor');
    const [claude, cursor] = [SETTINGS, '.cursor/hooks.json'].map((file) => JSON.parse(project.read(file)));
    claude.hooks.Stop[0].hooks.push({ type: 'command', command: 'make tidy' });
    cursor.hooks.stop.push({ command: 'make tidy' });
    project.write({ [SETTINGS]: JSON.stringify(claude), '.cursor/hooks.json': JSON.stringify(cursor) });
    assert.doesNotMatch(await ok(project, 'add', 'hooks'), /Updated/);
    assert.match(
      await ok(project, 'remove', 'hooks'),
      /"hooks\.Stop" in \.claude\/settings\.json is not as this tool writes it/,
    );
    assert.deepEqual(JSON.parse(project.read(SETTINGS)), { hooks: { Stop: claude.hooks.Stop } });
    assert.deepEqual(JSON.parse(project.read('.cursor/hooks.json')), {
      version: 1,
      hooks: { stop: [{ command: 'make tidy' }] },
    });
    assert.ok(project.has('.memory-bank-keeper/run'), 'the entry that stays still has its stub');
  });

  it('remember --read-only until it is taken back', async () => {
    const project = new Repository({ 'CLAUDE.md': '' });
    const argsAfter = async (...flags: string[]) => (
      await ok(project, 'add', 'mcp', ...flags),
      JSON.parse(project.read('.mcp.json')).mcpServers['memory-bank'].args.slice(3).join(' ')
    );
    assert.deepEqual(
      [await argsAfter('--read-only'), await argsAfter(), await argsAfter('--no-read-only')],
      ['mcp --read-only', 'mcp --read-only', 'mcp'],
    );
  });

  it("leave broken JSON, a server of that name and a hook script of the user's alone", async () => {
    const files = {
      [SETTINGS]: '{ "hooks": ',
      '.mcp.json': '{ "mcpServers": { "memory-bank": { "command": "other" } } }',
      '.clinerules/hooks/TaskStart': '#!/bin/sh\n',
    };
    const project = new Repository(files);
    assert.match(
      await ok(project, 'add', 'hooks'),
      /settings\.json is not the JSON[^]*TaskStart is already there/,
    );
    assert.match(
      await ok(project, 'add', 'mcp', '--agent', 'claude'),
      /"mcpServers\.memory-bank" in \.mcp\.json/,
    );
    await ok(project, 'remove', 'hooks');
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('write nothing on a wrong call, a dry run or a record that they cannot read', async () => {
    const project = new Repository({});
    const wrong: [string[], RegExp][] = [
      [['add', 'hook'], /no pack named "hook"\. Choose from hooks, mcp/],
      [['add', 'hooks'], /Name the agents with --agent/],
      [['add', 'hooks', '--agent', 'roo'], /does not serve Roo/],
      [['add', 'mcp', '--agent', 'cline'], /--agent cline --global/],
      [['add', 'hooks', '--agent', 'claude', '--global'], /no global install for Claude Code/],
    ];
    for (const [args, complaint] of wrong) {
      const { status, stderr } = await mb(project.root, ...args);
      assert.equal(status, 2);
      assert.match(stderr, complaint);
    }
    assert.match(
      await ok(project, 'add', 'hooks', '--agent', 'claude', '--dry-run'),
      /^\+.*hook claude Stop/m,
    );
    for (const [text, complaint] of [
      ['{ "version": 2 }', /newer/],
      ['{ "installed": [null] }', /damaged/],
    ] as const) {
      assert.match(
        (await mb(project.write({ [RECORD]: text }).root, 'add', 'hooks', '--agent', 'claude')).stderr,
        complaint,
      );
      project.write({ [RECORD]: null });
    }
    assert.deepEqual(contentsOf(project), {});
    assert.ok(!fs.existsSync(path.join(process.env.HOME!, '.memory-bank-keeper')));
  });
});
