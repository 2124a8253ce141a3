import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { builtCli } from '../support/cli';
import type { Folder } from '../support/repository';

/** Of the last `connect`. The test closes it. */
export let client: Client;

export async function connect(project: Folder, ...flags: string[]) {
  client = new Client({ name: 'test', version: '1' });
  const env = process.env as Record<string, string>;
  const args = [builtCli(), 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: project.root, env }));
}

export async function call(name: string, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: { ...input } });
  return `${isError ? 'Error: ' : ''}${(content[0] as { text: string }).text}`;
}

export const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
