import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { agentProject } from '../support/agentProject';
import { builtCli } from '../support/cli';
import { Folder } from '../support/repository';
import { Model, type Request, type Script, type Step } from './model';

export type ClientName = 'cline' | 'opencode' | 'claude' | 'codex' | 'gemini' | 'copilot' | 'kilo';

export const PROGRAMS: Record<ClientName, string> = JSON.parse(process.env.TEST_CLIENTS ?? '{}');
const TIME_LIMIT_MS = 90_000;

/** All that a client finds on PATH. Node is not among them, as for someone who has only the extension. */
const SYSTEM_PROGRAMS = ['sh', 'bash', 'env', 'git', 'uname', 'ls', 'cat', 'head'];

function systemPrograms() {
  const folder = new Folder();
  for (const name of SYSTEM_PROGRAMS) {
    const found = process.env.PATH!.split(path.delimiter).find((dir) => fs.existsSync(path.join(dir, name)));
    fs.symlinkSync(path.join(found!, name), folder.path(name));
  }
  return folder.root;
}

/** Someone with a home folder of their own and an otherwise empty environment. */
export class User {
  readonly home = new Folder();
  readonly env: Record<string, string> = { HOME: this.home.root, PATH: systemPrograms() };

  /** Where in the project the client is started. */
  folder = '';

  constructor(readonly project: Folder) {}

  mb(...args: string[]) {
    const options = { cwd: this.project.root, env: this.env, encoding: 'utf8' } as const;
    return execFileSync(process.execPath, [builtCli(), ...args], options);
  }

  start(client: ClientName, args: string[], env: Record<string, string>) {
    const program = PROGRAMS[client];
    const [command, ...start] = program.endsWith('.js') ? [process.execPath, program] : [program];
    return spawn(command, [...start, ...args], {
      cwd: this.project.path(this.folder),
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
  }

  /** Returns what the client printed. */
  async run(client: ClientName, args: string[], env: Record<string, string>) {
    const child = this.start(client, args, env);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const [code] = await once(child, 'exit');
    assert.equal(code, 0, `${client} ${args.join(' ')}\n${output}`);
    return output;
  }
}

export function withPacks(agent: ClientName, ...packs: string[]) {
  const user = new User(agentProject());
  user.mb('add', 'launcher');
  // Cline has no project setting for MCP.
  for (const pack of packs)
    user.mb('add', pack, '--agent', agent, ...(pack === 'mcp' && agent === 'cline' ? ['--global'] : []));
  return user;
}

export const countIn = ({ text }: Request, words: string) => text.split(words).length - 1;

export interface BasicClient {
  name: ClientName;
  /** Points the client at the model, and returns its environment. */
  connect(user: User, url: string): Promise<Record<string, string>>;
  args(prompt: string): string[];
  edit(file: string, from: string, to: string): Step[];
  shell(command: string): Step;
}

export interface Client extends BasicClient {
  skillArgs(name: string): string[];
  /** Flags without which it would ask before `shell`. */
  withShell: string[];
  mcpTool(name: string): string;
  /** The steps that end a run of `skillArgs`. */
  ending: Step[];
  /** Flags with which it prints what goes wrong in hooks, plugins and servers. */
  verbosely: string[];
}

export const cline: Client = {
  name: 'cline',
  async connect(user, url) {
    const env = {
      CLINE_NO_AUTO_UPDATE: '1',
      CLINE_TELEMETRY_DISABLED: '1',
      CLINE_SESSION_BACKEND_MODE: 'local',
      ...confinedTo(url),
    };
    user.home.write({ '.cline/data/settings/global-settings.json': '{ "telemetryOptOut": true }' });
    await user.run(
      'cline',
      ['auth', '-p', 'openai-compatible', '-k', 'none', '-m', 'm', '-b', `${url}/v1`],
      env,
    );
    return env;
  },
  args: (prompt) => ['--act', '--auto-approve', 'true', prompt],
  // In its other modes the model has to fetch the skill with a tool.
  skillArgs: (name) => ['--yolo', `/${name} now`],
  ending: [{ tool: 'submit_and_exit', input: { summary: 'All of the work is done.', verified: true } }],
  verbosely: ['--verbose'],
  edit: (file, from, to) => [{ tool: 'editor', input: { path: file, old_text: from, new_text: to } }],
  shell: (command) => ({ tool: 'run_commands', input: { commands: [command] } }),
  withShell: [],
  mcpTool: (name) => `memory-bank__${name}`,
};

export const opencode: Client = {
  name: 'opencode',
  async connect(_user, url) {
    const options = { baseURL: `${url}/v1`, apiKey: 'none' };
    const provider = { stand: { npm: '@ai-sdk/openai-compatible', options, models: { m: {}, small: {} } } };
    return {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider, model: 'stand/m' }),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      // With a plugin present it would first wait for the package registry.
      npm_config_offline: 'true',
      ...confinedTo(url),
    };
  },
  args: (prompt) => ['run', prompt],
  ending: [],
  verbosely: ['--print-logs', '--log-level', 'WARN'],
  skillArgs: (name) => ['run', '--command', name, 'now'],
  edit: (filePath, oldString, newString) => [
    { tool: 'read', input: { filePath } },
    { tool: 'edit', input: { filePath, oldString, newString } },
  ],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  withShell: [],
  mcpTool: (name) => `memory-bank_${name}`,
};

export const claude: Client = {
  name: 'claude',
  async connect(user, url) {
    // What the user would otherwise approve at a prompt.
    const approvals = { enableAllProjectMcpServers: true, permissions: { allow: ['mcp__memory-bank'] } };
    user.home.write({ '.claude/settings.json': JSON.stringify(approvals) });
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
      ...confinedTo(url),
    };
  },
  args: (prompt) => ['-p', prompt, '--permission-mode', 'acceptEdits'],
  ending: [],
  verbosely: ['--verbose', '--output-format', 'stream-json'],
  skillArgs: (name) => claude.args(`/${name} now`),
  edit: (file, from, to) => [
    { tool: 'Read', input: { file_path: file } },
    { tool: 'Edit', input: { file_path: file, old_string: from, new_string: to } },
  ],
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  withShell: ['--allowedTools', 'Bash'],
  mcpTool: (name) => `mcp__memory-bank__${name}`,
};

/** Whatever else a client asks for goes to the stand-in, which refuses it. */
export function confinedTo(url: string) {
  return { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1,localhost' };
}

export async function withModel<T>(
  client: BasicClient,
  user: User,
  script: Script,
  work: (env: Record<string, string>, model: Model) => Promise<T>,
) {
  const model = new Model([...script]);
  try {
    return await work(await client.connect(user, await model.start()), model);
  } finally {
    model.stop();
  }
}

/** Runs the client once, and returns the requests that it sent to the model. */
export function converse(client: BasicClient, user: User, args: string[], script: Script = []) {
  return withModel(client, user, script, async (env, { requests }) => {
    const output = await user.run(client.name, args, env);
    assert.ok(requests.length > 0, `No request reached the model.\n${output}`);
    return { requests, first: requests[0], last: requests.at(-1)!, output };
  });
}
