import fs from 'node:fs';

/** Undefined for text that is damaged. The caller checks the shape. */
export function parsedJson<T>(text: string): T | undefined {
  try {
    return (JSON.parse(text) as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined for a file that is missing or damaged. */
export function readJson<T>(file: string): T | undefined {
  try {
    return parsedJson(fs.readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}
