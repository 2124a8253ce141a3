import path from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import type { AgentName } from '../../core/agents/agent';
import { MCP_SERVER } from '../../core/agents/stub';
import { takingTurns } from '../../core/base/turns';
import { installedPacks } from '../../core/setup/packs/packs';
import type { Projects } from '../state/projects';
import { forLog } from '../ui/wording';

interface Server {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Neither is in the API of the oldest editor that we support. */
interface McpApis {
  cursor?: {
    mcp?: {
      registerServer(config: { name: string; server: Omit<Server, 'name'> }): void;
      unregisterServer(name: string): void;
    };
  };
  lm?: { registerMcpServerDefinitionProvider?(id: string, provider: object): vscode.Disposable };
  McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: object,
    version: string,
  ) => object;
}

interface Registry extends vscode.Disposable {
  /** The agent whose own settings make our registration a second one. */
  agent: AgentName;
  replace(servers: Server[]): void;
}

function registryOf({ cursor, lm, McpStdioServerDefinition: Definition }: McpApis): Registry | undefined {
  let current: Server[] = [];
  if (cursor?.mcp) {
    const { mcp } = cursor;
    const replace = (servers: Server[]): void => {
      for (const { name } of current) mcp.unregisterServer(name);
      for (const { name, ...server } of (current = servers)) mcp.registerServer({ name, server });
    };
    return { agent: 'cursor', replace, dispose: () => replace([]) };
  }
  if (!lm?.registerMcpServerDefinitionProvider || !Definition) return undefined;
  const changed = new vscode.EventEmitter<void>();
  const registration = lm.registerMcpServerDefinitionProvider('memoryBank', {
    onDidChangeMcpServerDefinitions: changed.event,
    provideMcpServerDefinitions: () =>
      current.map(({ name, command, args, env }) => new Definition(name, command, args, env, version)),
  });
  const replace = (servers: Server[]): void => {
    current = servers;
    changed.fire();
  };
  return { agent: 'copilot', replace, dispose: () => void registration.dispose() };
}

async function serversOf(projects: Projects, extensionPath: string, agent: AgentName): Promise<Server[]> {
  const mode = vscode.workspace.getConfiguration('memoryBank').get<string>('mcpServer');
  if (mode === 'off' || !vscode.workspace.isTrusted) return [];
  const { withBank } = projects;
  const servers: Server[] = [];
  for (const project of withBank) {
    const installed = await installedPacks(project.open().workspace.files).catch(() => []);
    if (installed.some((each) => each.pack === 'mcp' && each.agent === agent)) continue;
    servers.push({
      name:
        withBank.length > 1 ? `${MCP_SERVER}-${project.folder.index + 1}-${project.folder.name}` : MCP_SERVER,
      command: process.execPath,
      args: [
        path.join(extensionPath, 'dist', 'cli.js'),
        'mcp',
        project.root,
        ...(mode === 'readOnly' ? ['--read-only'] : []),
      ],
      env: { ELECTRON_RUN_AS_NODE: '1' },
    });
  }
  return servers;
}

/** One server for each trusted folder with a bank, where the editor takes registrations. */
export function offerMcpServers(
  projects: Projects,
  extensionPath: string,
  log: vscode.LogOutputChannel,
  apis = vscode as McpApis,
): vscode.Disposable {
  let registry: Registry | undefined;
  try {
    registry = registryOf(apis);
  } catch {
    // VS Code 1.100 has an earlier form of the function, which throws.
  }
  if (!registry) return vscode.Disposable.from();
  let offered = '[]';
  const inTurn = takingTurns();
  const update = (): void => {
    inTurn(async () => {
      const servers = await serversOf(projects, extensionPath, registry.agent);
      // Each change restarts the servers.
      if (offered !== (offered = JSON.stringify(servers))) registry.replace(servers);
    }).catch((error: unknown) => log.error(forLog(error)));
  };
  update();
  return vscode.Disposable.from(
    registry,
    projects.onDidChange(update),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('memoryBank.mcpServer') && update(),
    ),
  );
}
