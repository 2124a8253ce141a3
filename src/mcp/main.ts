import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../package.json';
import texts from '../../templates/mcp.json';
import { MCP_SERVER } from '../core/agents/stub';
import { registerResources } from './resources';
import { registerTools, type ServerOptions } from './tools';

export type { ServerOptions };

export function serve(options: ServerOptions): void {
  serveStdio(() => {
    const server = new McpServer({ name: MCP_SERVER, version }, { instructions: texts.instructions });
    registerTools(server, options);
    // A request for a resource cannot name its project.
    if (!options.anyProject) registerResources(server, options.root);
    return server;
  });
}
