import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { offerMcpServers } from '../../../src/extension/providers/mcpServers';
import { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { bankIn, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  click,
  expectDiagnostics,
  extension,
  fileRow,
  openFolders,
  resetWindow,
  rows,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;
const RULE = '.cursor/rules/bank.mdc';
const SWITCHED_OFF = '---\nalwaysApply: false\n---\nRead memory-bank/ before each task.\n';

const agentRows = async () =>
  (await rows(await fileRow('Loaded'))).filter(({ label }) => !label.endsWith('…'));
const shown = async () =>
  (await agentRows()).map(({ label, description }) => [label, description].join(' ').trim());

describe('agents', () => {
  afterEach(resetWindow);

  it('are listed with their state, and repaired with one click', async () => {
    const project = trueProject({ [RULE]: SWITCHED_OFF, 'GEMINI.md': 'Use tabs.\n' });
    await openFolders(project.root);
    assert.deepEqual(await shown(), ['Cursor rule not in force', 'Gemini CLI not loaded', 'Other agents']);
    await expectDiagnostics(project, RULE, 'not-loaded', 1);
    for (const row of (await agentRows()).filter(({ contextValue }) => contextValue === 'agentToRepair'))
      await run('memoryBank.repairAgent', row);
    assert.match(
      (await shown()).join('\n'),
      /^Cursor \d+ tok · \.cursor\/rules\/bank\.mdc\nGemini CLI \d+ tok · GEMINI\.md\n/,
    );
    assert.equal((await fileRow('Loaded')).description, 'by 2 of 2 agents');
    await expectDiagnostics(project, RULE, 'not-loaded', 0);
  });

  it("get a rule for a package's bank from that bank's own step", async () => {
    const project = trueProject({
      'CLAUDE.md': 'Use tabs.\n',
      'api/package.json': '{}',
      ...bankIn('api/memory-bank'),
    });
    await openFolders(project.root);
    const loaded = async () => {
      const bank = (await rows()).find((row) => row.bank === 'api/memory-bank');
      return (await rows(bank)).find(({ label }) => label === 'Loaded');
    };
    const [step] = await rows(await loaded());
    assert.equal(step.label, 'An agent has no rule. Write Rules…');
    await answering(ACCEPT, click(step));
    assert.equal((await loaded())?.description, 'by Claude Code');
  });

  it('get rules, skills and a pack, and lose them again without a trace', async () => {
    const project = trueProject({ 'CLAUDE.md': 'Use tabs.\n' });
    await openFolders(project.root);
    const row = await fileRow('Loaded');
    await answering(ACCEPT, run('memoryBank.writeRules', row));
    await answering(ACCEPT, run('memoryBank.addPack', row));
    assert.ok(project.has('.claude/skills/memory-bank-refresh/SKILL.md'));
    assert.match((await shown()).join('\n'), /^Claude Code .* · hooks$/m);

    // The launcher came with the pack, and needs nothing from PATH.
    if (process.platform === 'win32') return;
    const env = { HOME: process.env.HOME, PATH: '' };
    const said = execFileSync('/bin/sh', ['.memory-bank-keeper/run', 'hook', 'claude', 'SessionStart'], {
      cwd: project.root,
      env,
      input: '{}',
    });
    assert.match(said.toString(), /Boiling is timed/);

    await answering(ACCEPT, run('memoryBank.removePack', row));
    await withPreview(run('memoryBank.removeRules', row), ACCEPT);
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('get instructions when the options of Initialize are left as they are', async () => {
    const project = new Repository({ 'a.ts': '' });
    await openFolders(project.root);
    const target = { project: (await extension()).projects.all.at(-1) };
    await answering(ACCEPT, run('memoryBank.initializeWithOptions', target));
    assert.match(project.read('.clinerules/memory-bank.md'), /projectbrief\.md/);
  });

  it('get a handoff', async () => {
    const project = trueProject();
    await openFolders(project.root);
    await answering(ACCEPT, run('memoryBank.handoff'));
    assert.match(vscode.window.activeTextEditor!.document.getText(), /^# Handoff[^]*Branch: main/);
  });

  it("get a working MCP server through Cursor's API, while the setting allows it", async () => {
    const { projects, log } = await extension();
    const servers = new Map<string, { command: string; args: string[]; env: Record<string, string> }>();
    const mcp = {
      registerServer: ({ name, server }) => servers.set(name, server),
      unregisterServer: (name) => servers.delete(name),
    };
    const { extensionPath } = vscode.extensions.getExtension('memory-bank-keeper.memory-bank-keeper')!;
    const offer = offerMcpServers(projects, extensionPath, log, { cursor: { mcp } });
    const setting = (value?: string) =>
      vscode.workspace.getConfiguration('memoryBank').update('mcpServer', value, true);
    try {
      await openFolders(trueProject().root);
      const { command, args, env } = await eventually(
        () => (assert.ok(servers.has('memory-bank')), servers.get('memory-bank')!),
      );
      const params = {
        protocolVersion: '2025-03-26',
        capabilities: {},
        clientInfo: { name: 'test', version: '1' },
      };
      const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
      assert.match(execFileSync(command, args, { env, input }).toString(), /"name":"memory-bank"/);
      await setting('readOnly');
      await eventually(() => assert.equal(servers.get('memory-bank')?.args.at(-1), '--read-only'));
      await setting('off');
      await eventually(() => assert.equal(servers.size, 0));
    } finally {
      offer.dispose();
      await setting(undefined);
    }
  });
});
