// Agents name their tools and arguments differently. This reads them all.
import type { ToolCall } from '../core/guard/guard';
import type { Write } from '../core/guard/ruling';
import { parsedJson } from '../node/files/json';
import { dig } from './event';

const WRITES = /write|edit|patch|replace|create|delete/i;
const SHELLS =
  /^(?:bash|shell|powershell|run_commands?|execute_command|run_terminal_cmd|run_shell_command|run_in_terminal)$/i;
const READS = /^read(?:_files?)?$/i;
const PATH_KEYS = ['file_path', 'filePath', 'path', 'target_file', 'notebook_path', 'absolutePath'];
const PATCH_KEYS = ['patchText', 'patch', 'input', 'command'];

const stringsAt = (input: unknown, keys: string[]): string[] =>
  keys.map((key) => dig(input, key)).filter((value) => typeof value === 'string');

/** Cline's hook scripts get each argument as JSON text. */
function listAt(input: unknown, ...keys: string[]): unknown[] {
  const value = keys.map((key) => dig(input, key)).find((each) => each !== undefined) ?? [];
  return [
    (typeof value === 'string' && value.startsWith('[') && parsedJson<unknown[]>(value)) || value,
  ].flat();
}

function patchedIn(patch: string): Write[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((part) => {
    const [, action, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(part) ?? [];
    const marked = (mark: string): string[] =>
      part.split(/\r?\n/).flatMap((line) => (line.startsWith(mark) ? [line.slice(1)] : []));
    const replacements = marked('-')
      .filter(Boolean)
      .map((from) => ({ from, to: '' }));
    const isGone = action === 'Delete';
    return path
      ? [
          {
            path,
            added: marked('+').join('\n'),
            replacements,
            destroys: action !== 'Update',
            deletes: isGone,
          },
        ]
      : [];
  });
}

function writesOf(tool: string, input: unknown): Write[] {
  if (!WRITES.test(tool)) return [];
  const edits = [input, ...listAt(input, 'edits')].map((edit) => ({
    from: stringsAt(edit, ['old_string', 'oldString', 'old_text', 'old_str'])[0],
    to: stringsAt(edit, ['new_string', 'newString', 'new_text', 'new_str', 'diff', 'code_edit'])[0] ?? '',
  }));
  const deletes = /delete/i.test(tool);
  const change = {
    content: stringsAt(input, ['content', 'contents', 'file_text'])[0],
    replacements: edits.flatMap(({ from, to }) => (from ? [{ from, to }] : [])),
    added: edits.flatMap(({ from, to }) => (from ? [] : [to])).join('\n'),
    destroys: deletes,
    deletes,
  };
  const named = stringsAt(input, PATH_KEYS)
    .filter(Boolean)
    .map((path) => ({ path, ...change }));
  const patches = typeof input === 'string' ? [input] : stringsAt(input, PATCH_KEYS);
  return [...named, ...patches.flatMap(patchedIn)];
}

/** The files that a tool call wrote, as it named them. A shell command names none. */
export const filesWrittenBy = (tool: string, input: unknown): string[] =>
  writesOf(tool, input).map(({ path }) => path);

/** A command may also come as a program with its arguments. */
function scriptOf(command: unknown): string {
  if (typeof command === 'string') return command;
  const args = listAt(command, 'args').map((arg) => `'${String(arg).replaceAll("'", `'\\''`)}'`);
  return [...stringsAt(command, ['command']), ...args].join(' ');
}

/** The folder that a shell tool was asked to start in, as it named it. */
export const startFolderOf = (tool: string, input: unknown): string =>
  (SHELLS.test(tool) && stringsAt(input, ['workdir', 'dir_path'])[0]) || '';

export function toolCallOf(tool: string, input: unknown): ToolCall {
  const read = READS.test(tool) ? [input, ...listAt(input, 'files', 'file_paths', 'paths')] : [];
  return {
    scripts: SHELLS.test(tool)
      ? (typeof input === 'string' ? [input] : listAt(input, 'commands', 'command')).map(scriptOf)
      : [],
    isPowerShell: /powershell/i.test(tool) || (process.platform === 'win32' && !/bash/i.test(tool)),
    writes: writesOf(tool, input),
    reads: read.flatMap((each) => (typeof each === 'string' ? [each] : stringsAt(each, PATH_KEYS))),
    asksReader: stringsAt(input, ['subagent_type', 'agent_type', 'agent_name']).includes('memory-reader'),
    records: /memory[-_]bank[-_]+record$|^MCP:record$/.test(tool),
  };
}
