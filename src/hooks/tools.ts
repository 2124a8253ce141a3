import { dig } from './event';

/** Agents name their tools differently, but each one that writes a file says so in its name. */
const WRITES = /write|edit|patch|replace|create|delete/i;
const PATH_KEYS = ['file_path', 'filePath', 'path', 'target_file', 'notebook_path', 'absolutePath'];
const PATCH_KEYS = ['patchText', 'patch', 'input'];

/** The files that a tool call wrote, as it named them. A shell command names none. */
export function filesWrittenBy(tool: string, input: unknown): string[] {
  if (!WRITES.test(tool)) return [];
  const strings = (keys: string[]): string[] =>
    keys
      .map((key) => dig(input, key))
      .filter((value): value is string => typeof value === 'string' && value !== '');
  const patched = strings(PATCH_KEYS).flatMap(
    (patch) => patch.match(/(?<=^\*\*\* (?:Add|Update|Delete) File: ).+/gm) ?? [],
  );
  return [...strings(PATH_KEYS), ...patched];
}
