import type { FileContent, Files } from '../base/ports';

const KEPT_CHARACTERS = 5_000_000;

/** For one pass in which many readers ask for the same files. Past a few megabytes, further files are not kept. */
export function readingOnce(files: Files): Files {
  const contents = new Map<string, Promise<FileContent>>();
  let characters = 0;

  async function read(path: string): Promise<FileContent> {
    const content = await files.read(path);
    if (content.kind !== 'text') return content;
    if (characters + content.text.length > KEPT_CHARACTERS) contents.delete(path);
    else characters += content.text.length;
    return content;
  }

  return {
    ...files,
    read(path) {
      const content = contents.get(path) ?? read(path);
      contents.set(path, content);
      return content;
    },
  };
}
