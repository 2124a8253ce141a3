import type { Files } from './ports';

/** Undefined for a file that is missing or unreadable. */
export async function textIn(files: Files, path: string): Promise<string | undefined> {
  const content = await files.read(path);
  return content.kind === 'text' ? content.text : undefined;
}
