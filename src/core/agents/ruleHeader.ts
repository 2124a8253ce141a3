// Rule headers are not strict YAML (an unquoted `globs: *.ts` is usual), so they are read line by line.
import type { TextEdit } from '../base/edits';
import { lineEndingOf, type Range } from '../base/range';
import { readFrontMatter } from '../markdown/frontMatter';
import type { HeaderSetting } from './agent';

const HEADER = /^---[ \t]*[\r\n]((?:[^\r\n]*[\r\n])*?)---[ \t]*(?:[\r\n]|$)/d;

const MORE_OF_VALUE = /^(?:(?:\r\n?|\n)(?:[ \t]+\S|- ).*)*/;

function headerOf(text: string): (Range & { text: string }) | undefined {
  const [start, end] = HEADER.exec(text.slice(0, 16_384).replaceAll('\r\n', ' \n'))?.indices?.[1] ?? [];
  return start === undefined || end === undefined ? undefined : { start, end, text: text.slice(start, end) };
}

/** The key's line, without its ending. */
export function headerLine(text: string, key: string): Range | undefined {
  const header = headerOf(text);
  const found = header && new RegExp(`^${key}:.*`, 'm').exec(header.text);
  return found
    ? { start: header.start + found.index, end: header.start + found.index + found[0].length }
    : undefined;
}

/** A key's value as written. */
export function headerValue(text: string, key: string): string | undefined {
  const line = headerLine(text, key);
  return (
    line &&
    text
      .slice(line.start + key.length + 1, line.end)
      .replace(/\s#.*/, '')
      .trim()
  );
}

/** A key's values, whether as a YAML list or with commas between them. A comma in braces parts nothing. */
export function headerList(text: string, key: string): string[] {
  const line = headerLine(text, key);
  if (!line) return [];
  const more = MORE_OF_VALUE.exec(text.slice(line.end, headerOf(text)?.end))?.[0] ?? '';
  const value = (text.slice(line.start + key.length + 1, line.end) + more)
    .replace(/\s#.*|^[ \t]*- /gm, '')
    .trim()
    .replace(/^[>|][+-]?|^\[([^]*)\]$/, '$1');
  const entries = value.match(/(?:\{[^{}]*\}|[^,\r\n])+/g) ?? [];
  return entries
    .map((entry) => entry.replace(/["']/g, '').trim())
    .filter((entry) => !/^(?:null|~|)$/.test(entry));
}

export function hasInvalidHeader(text: string): boolean {
  return /^[\w-]+:/m.test(headerOf(text)?.text ?? '') && !readFrontMatter(text);
}

/** Sets a key, and starts a header where there is none. A comment stays, and a value of several lines goes whole. */
export function headerEdit(text: string, { key, value }: HeaderSetting): TextEdit {
  const [line, ending] = [headerLine(text, key), lineEndingOf(text)];
  const setting =
    typeof value === 'string'
      ? `${key}: ${value}`
      : [`${key}:`, ...value.map((entry) => `  - "${entry}"`)].join(ending);
  if (line) {
    const end = line.end + (MORE_OF_VALUE.exec(text.slice(line.end, headerOf(text)?.end))?.[0].length ?? 0);
    const comments = text.slice(line.start, end).match(/\s+#.*/g) ?? [];
    return { start: line.start, end, text: setting + comments.join('') };
  }
  const start = headerOf(text)?.end;
  if (start !== undefined) return { start, end: start, text: setting + ending };
  return { start: 0, end: 0, text: ['---', setting, '---', '', ''].join(ending) };
}
