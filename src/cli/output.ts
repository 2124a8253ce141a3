import fs from 'node:fs';
import { inEnglish, type Message } from '../core/base/message';
import { withoutSecrets } from '../core/base/secrets/mask';
import { attempt } from '../node/files/systemErrors';

// Control and direction characters, spelt out since Unicode classes load slowly.
// A carriage return is harmless only as part of a line ending.
const ACTIVE_CHARACTERS = /(?![\t\n -~]|\r\n)[\0-\u009f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

const COLOURS: Record<string, number> = { error: 31, '✗': 31, warning: 33, '✓': 32, info: 36 };
const MARKS = /(?<= {2})(?:error|warning|info)(?= {2})|^[✓✗]/gm;

/** A name with a line break in it must not forge a row. */
export const oneLine = (text: string): string => text.replace(/[\r\n]/g, ' ');

/** Prints to standard output and ends the line, unless the text does so itself. */
export function say(text: string | Message): void {
  print(process.stdout, text);
}

/** As `say`, for a masked report and a process that prints nothing else. A pipe or a file needs no stream, which is slow to set up. */
export function sayOnly(text: string): void {
  if (process.platform === 'win32' || attempt(() => fs.fstatSync(1).isCharacterDevice()) !== false)
    return say(text);
  const bytes = Buffer.from(asLines(inert(text)));
  const written = attempt(() => fs.writeSync(1, bytes)) ?? 0;
  if (written < bytes.length) write(process.stdout, bytes.subarray(written));
}

/** As `say`, for standard error. */
export function complain(text: string | Message): void {
  print(process.stderr, text);
}

/** Spells out what would steer a terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function inert(text: string): string {
  return text.replace(
    ACTIVE_CHARACTERS,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function print(stream: NodeJS.WriteStream, text: string | Message): void {
  const shown = inert(withoutSecrets(typeof text === 'string' ? text : inEnglish(text)));
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  write(stream, asLines(hasColour ? painted(shown) : shown));
}

const asLines = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);

function write(stream: NodeJS.WriteStream, content: string | Buffer): void {
  const onError = stream === process.stdout ? outputFailed : nowhereToSay;
  if (!stream.listeners('error').includes(onError)) stream.on('error', onError);
  if (stream !== process.stdout || !attempt(() => fs.fstatSync(1).isFile()))
    return void stream.write(content);
  try {
    // On a disk that fills up, the stream would drop the rest without an error.
    fs.writeFileSync(1, content);
  } catch (error) {
    outputFailed(error as NodeJS.ErrnoException);
  }
}

function painted(text: string): string {
  return text.replace(MARKS, (mark) => `\x1b[${COLOURS[mark]}m${mark}\x1b[39m`);
}

let hasFailed = false;

/** Half a report must pass neither for a clean one nor for a finding. */
function outputFailed(error: NodeJS.ErrnoException): void {
  // `mb check | head` closes the pipe early. The command still finishes and keeps its exit code.
  if (error.code === 'EPIPE' || error.code === 'EOF' || hasFailed) return;
  hasFailed = true;
  complain(`mb: The output could not be written (${error.message}).`);
  process.once('exit', () => (process.exitCode = 2));
}

function nowhereToSay(): void {}
