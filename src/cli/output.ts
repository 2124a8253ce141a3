import fs from 'node:fs';
import { inEnglish, type Message } from '../core/base/message';
import { withoutSecrets } from '../core/base/secrets/mask';
import { attempt } from '../node/files/systemErrors';

/** A carriage return is harmless only as part of a line ending. */
const ACTIVE_CHARACTERS = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu;

const COLOURS: Record<string, number> = { error: 31, '✗': 31, warning: 33, '✓': 32, info: 36 };
const MARKS = /(?<= {2})(?:error|warning|info)(?= {2})|^[✓✗]/gm;

/** A name with a line break in it must not forge a row. */
export const oneLine = (text: string): string => text.replace(/[\r\n]/g, ' ');

/** Prints to standard output and ends the line, unless the text does so itself. */
export function say(text: string | Message): void {
  print(process.stdout, text);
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
  const lines = shown.endsWith('\n') ? shown : `${shown}\n`;
  write(stream, hasColour ? painted(lines) : lines);
}

function write(stream: NodeJS.WriteStream, content: string): void {
  const onError = stream === process.stdout ? outputFailed : nowhereToSay;
  if (!stream.listeners('error').includes(onError)) stream.on('error', onError);
  if (stream !== process.stdout || !attempt(() => fs.fstatSync(process.stdout.fd).isFile()))
    return void stream.write(content);
  try {
    // On a disk that fills up, the stream would drop the rest without an error.
    fs.writeFileSync(process.stdout.fd, content);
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
