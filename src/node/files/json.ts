import fs from 'node:fs';
import { attempt } from './systemErrors';

/** Undefined for text that is damaged. The caller checks the shape. */
export function parsedJson<T>(text: string): T | undefined {
  try {
    return (JSON.parse(text) as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Empty for a file that cannot be read. */
const textOfFile = (file: string): string => attempt(() => fs.readFileSync(file, 'utf8')) ?? '';

/** Undefined for a file that is missing or damaged. */
export const readJson = <T>(file: string): T | undefined => parsedJson(textOfFile(file));

/** A value a line, without the damaged ones. */
export const readJsonLines = <T>(file: string): T[] =>
  textOfFile(file)
    .split('\n')
    .flatMap((row) => parsedJson<T>(row) ?? []);
