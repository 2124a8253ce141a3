import type { TextEdit } from '../../core/base/edits';

/** The editor's open documents. Unsaved text is read and edited in place of the file under it. */
export interface Buffers {
  /** Undefined unless the document has unsaved changes. */
  textOf(absolutePath: string): string | undefined;
  /** Offsets are into `textOf`. Rejects when the editor declines the edit. */
  edit(absolutePath: string, edits: TextEdit[]): Promise<void>;
}

export interface UnsavedText {
  /** The path under which the editor knows the document. */
  file: string;
  text: string;
}

/** A file can be open under several paths when links lead to it. */
export function unsavedText(buffers: Buffers | undefined, paths: string[]): UnsavedText | undefined {
  for (const file of new Set(paths)) {
    const text = buffers?.textOf(file);
    if (text !== undefined) return { file, text };
  }
  return undefined;
}
