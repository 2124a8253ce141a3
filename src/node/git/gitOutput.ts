// Runs git and gathers its output, within limits.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt } from '../files/systemErrors';

export const TIME_LIMIT_MS = 60_000;
const OUTPUT_LIMIT_BYTES = 400_000_000;
const LOOK_MS = 500;

type Ending = 'done' | 'failed' | 'stopped';

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  allowExit?: number;
  signal?: AbortSignal;
}

/** Undefined when the command fails, or passes a limit. */
export function outputByPipe(command: Command): Promise<Buffer | undefined> {
  const { program, args, cwd, env, input = '', allowExit = 0, signal } = command;
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: [input ? 'pipe' : 'ignore', 'pipe', 'ignore'],
      windowsHide: true,
      signal,
    });
    const timer = setTimeout(() => child.kill(), TIME_LIMIT_MS).unref();
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout?.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > OUTPUT_LIMIT_BYTES) child.kill();
      else chunks.push(chunk);
    });
    child.on('error', () => resolve(undefined));
    child.on('close', (code) => {
      clearTimeout(timer);
      const whole = (code === 0 || code === allowExit) && size <= OUTPUT_LIMIT_BYTES;
      resolve(whole ? Buffer.concat(chunks.splice(0)) : undefined);
    });
    // Git may end before it has read its input; its exit code tells.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** A private file that has lost its name, and so is gone once it is closed. One without text is for appending. */
function namelessFile(text = ''): number | undefined {
  const name = path.join(os.tmpdir(), `memory-bank-${process.pid}-${Math.random().toString(36).slice(2)}`);
  const file = attempt(() => fs.openSync(name, text ? 'wx+' : 'ax+', 0o600));
  if (file === undefined) return undefined;
  const isReady = attempt(() => {
    fs.unlinkSync(name);
    return text === '' || fs.writeSync(file, text, 0) === Buffer.byteLength(text);
  });
  if (isReady) return file;
  fs.closeSync(file);
  return undefined;
}

/** Emptying an output file is quicker than making another. */
const spareFiles: number[] = [];

function release(output: number, isReusable: boolean): void {
  if (isReusable) attempt(() => fs.ftruncateSync(output));
  if (isReusable && fs.fstatSync(output).size === 0) spareFiles.push(output);
  else fs.closeSync(output);
}

function contentOf(file: number): Buffer | undefined {
  const { size } = fs.fstatSync(file);
  const bytes = size > OUTPUT_LIMIT_BYTES ? undefined : Buffer.allocUnsafe(size);
  return bytes && fs.readSync(file, bytes, 0, size, 0) === size ? bytes : undefined;
}

function runInto(output: number, input: number | undefined, command: Command): Promise<Ending> {
  const { program, args, cwd, env, allowExit = 0, signal } = command;
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, stdio: [input ?? 'ignore', output, 'ignore'], signal });
    const deadline = Date.now() + TIME_LIMIT_MS;
    const timer = setInterval(() => {
      if (Date.now() > deadline || fs.fstatSync(output).size > OUTPUT_LIMIT_BYTES) child.kill();
    }, LOOK_MS).unref();
    const end = (code?: number | null): void => {
      clearInterval(timer);
      if (child.killed) resolve('stopped');
      else resolve(code === 0 || code === allowExit ? 'done' : 'failed');
    };
    child.on('error', () => end()).on('exit', end);
  });
}

/**
 * As `outputByPipe`, but git never waits for a busy process to empty a pipe, and no stream has to be set up.
 * A failure may come from a full disk, so then the pipe is tried.
 */
export async function outputByFile(command: Command): Promise<Buffer | undefined> {
  const output = process.platform === 'win32' ? undefined : (spareFiles.pop() ?? namelessFile());
  const input = output !== undefined && command.input ? namelessFile(command.input) : undefined;
  let ending: Ending | undefined;
  try {
    if (output !== undefined && (input !== undefined || !command.input)) {
      ending = await runInto(output, input, command);
      if (ending !== 'failed') return ending === 'done' ? attempt(() => contentOf(output)) : undefined;
    }
  } finally {
    if (input !== undefined) fs.closeSync(input);
    if (output !== undefined) release(output, ending === 'done');
  }
  return outputByPipe(command);
}
