import type { FileContent, Files } from '../ports';

/** For one pass in which many readers ask for the same few files. */
export function readingOnce(files: Files): Files {
  const contents = new Map<string, Promise<FileContent>>();
  return {
    list: (folder) => files.list(folder),
    kindOf: (path) => files.kindOf(path),
    realPath: files.realPath,
    read(path) {
      const content = contents.get(path) ?? files.read(path);
      contents.set(path, content);
      return content;
    },
  };
}
