// `hook AGENT EVENT`. Whatever goes wrong, it exits with 0: to an agent, 2 means "block".
import { withoutSecrets } from '../core/base/secrets/mask';
import { findProjectRoot } from '../node/files/root';
import { logHook } from '../node/session/log';
import { claude } from './adapters/claude';
import { cline } from './adapters/cline';
import { codex } from './adapters/codex';
import { copilot } from './adapters/copilot';
import { cursor } from './adapters/cursor';
import { gemini } from './adapters/gemini';
import { plugin } from './adapters/plugin';
import { asString, dig, isSet, type Adapter, type Payload, type Reply } from './event';

const ADAPTERS = new Map<string, Adapter>(
  Object.entries({ claude, cline, codex, copilot, cursor, gemini, kilo: plugin, opencode: plugin }),
);

async function readPayload(): Promise<Payload> {
  if (process.stdin.isTTY) return {};
  const bytes = Buffer.concat((await process.stdin.toArray()) as Buffer[]);
  // Trimming also takes the byte order mark that Cursor sends on Windows.
  const text = bytes.toString().trim() || '{}';
  try {
    return { ...(JSON.parse(text) as Payload) };
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new Error('The input is not JSON.');
  }
}

async function answer(agent: string, name: string): Promise<void> {
  const [started, hook, isDebugging] = [Date.now(), `${agent} ${name}`, isSet('MEMORY_BANK_DEBUG')];
  const adapter = ADAPTERS.get(agent);
  let reply: Reply = {};
  let payload: Payload = {};
  let root: string | undefined;
  try {
    payload = await readPayload();
    const named = asString(
      payload.cwd ??
        payload.directory ??
        dig(payload, 'workspace_roots', 0) ??
        dig(payload, 'workspaceRoots', 0),
    );
    root = findProjectRoot(process.env.MEMORY_BANK_ROOT || named || '.');
    if (!adapter?.events.includes(name)) throw new Error('There is no such hook.');
    const event = adapter.read(name, payload, root);
    const session = `${agent}-${event?.session}`;
    if (event?.kind === 'guard')
      reply = await (await import('./guard')).respondAsGuard(root, { ...event, session }, adapter);
    else if (event)
      reply = await (await import('./respond')).respond(root, { ...event, session }, adapter.limit);
    const text = `${event?.kind ?? 'ignored'}: ${reply.text?.length ?? 0} characters in ${Date.now() - started} ms`;
    if (isDebugging) logHook(root, { level: 'debug', hook, text });
  } catch (error) {
    root ??= findProjectRoot(process.env.MEMORY_BANK_ROOT || '.');
    const text = error instanceof Error ? (isDebugging && error.stack) || error.message : String(error);
    logHook(root, { level: 'error', hook, text });
  }
  const masked = reply.text ? { ...reply, text: withoutSecrets(reply.text) } : reply;
  const output = adapter?.write(name, masked, payload);
  // Cursor may block an action whose hook prints no JSON, and it runs Claude Code's hooks too.
  process.stdout.on('error', () => undefined).write(`${JSON.stringify(output ?? {})}\n`);
}

export const runHook = (agent = '', name = ''): Promise<void> => answer(agent, name).catch(() => undefined);
