import { inEnglish, type Message } from '../core/message';

// A carriage return is harmless only as part of a line ending.
const ACTIVE_CHARACTERS = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu;

const COLOURS: Record<string, number> = { error: 31, '✗': 31, warning: 33, '✓': 32, info: 36 };
const MARKS = /(?<= {2})(?:error|warning|info)(?= {2})|^[✓✗]/gm;

/** A name with a line break in it must not forge a row. */
export const oneLine = (text: string): string => text.replace(/[\r\n]/g, ' ');

/** Prints to standard output and ends the line, unless the text does so itself. */
export function say(text: string | Message): void {
  print(process.stdout, text);
}

/** The same for standard error. */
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
  if (!stream.listeners('error').includes(ignoreClosedPipe)) stream.on('error', ignoreClosedPipe);
  const shown = inert(typeof text === 'string' ? text : inEnglish(text));
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  stream.write((hasColour ? painted(shown) : shown) + (shown.endsWith('\n') ? '' : '\n'));
}

function painted(text: string): string {
  return text.replace(MARKS, (mark) => `\x1b[${COLOURS[mark]}m${mark}\x1b[39m`);
}

/** `mb check | head` closes the pipe early. The command still finishes and keeps its exit code. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE' && error.code !== 'EOF') throw error;
}
