import { message, type Message } from '../message';
import type { Files } from '../ports';
import { extensionOf, foldersAbove } from '../text/paths';
import { editsBetween } from './editsBetween';
import { hashOf } from './managedBlock';
import type { Changes } from './plan';

const FORMAT = 1;
const STAMP = /^\S+ memory-bank:generated v=(\d+) hash=([0-9a-f]+)(?: -->)?$/m;

/** How each kind of file opens and closes a comment. Any other takes `#`. */
const COMMENTS: Record<string, [string, string]> = {
  md: ['<!-- ', ' -->'],
  js: ['// ', ''],
  cmd: ['@rem ', ''],
};

/** A file that is ours from its first line to its last. */
export interface GeneratedFile {
  path: string;
  text: string;
  executable?: boolean;
}

/** `foreign` is a file of that name that we did not write. */
export type Ownership = 'intact' | 'edited' | 'newer' | 'foreign';

export function ownershipOf(text: string): Ownership {
  const [stamp, format, hash] = STAMP.exec(text) ?? [];
  if (stamp === undefined) return 'foreign';
  if (Number(format) > FORMAT) return 'newer';
  return hash === hashOf(text.replace(stamp, '')) ? 'intact' : 'edited';
}

/** The stamp comes last, since front matter and a shebang must come first. */
export function stamped({ path, text }: GeneratedFile): string {
  const [open, close] = COMMENTS[extensionOf(path)] ?? ['# ', ''];
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const stamp = `${open}memory-bank:generated v=${FORMAT} hash=${hashOf(text)}${close}`;
  return [text.trimEnd(), '', stamp, ''].join(ending);
}

/** Creates the file, or refreshes it unless someone has edited it. */
export async function planGeneratedFile(files: Files, file: GeneratedFile): Promise<Changes> {
  const { path, executable } = file;
  const blocked = await blockedFolder(files, path);
  if (blocked)
    return leftAlone(message('{0} is not a folder that can be used, so {1} is not written.', blocked, path));
  const content = await files.read(path);
  if (content.kind === 'unreadable') return leftAlone(content.reason);
  const text = stamped(file);
  if (content.kind === 'missing') return { changes: [{ kind: 'create', path, text, executable }], notes: [] };

  const ownership = ownershipOf(content.text);
  if (ownership !== 'intact') return leftAlone(explainOwnership(path, ownership));
  if (hashOf(content.text) === hashOf(text)) return { changes: [], notes: [] };
  const wanted = content.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
  const edits = editsBetween(content.text, wanted);
  return { changes: [{ kind: 'edit', path, expected: content.text, edits }], notes: [] };
}

/** Deletes the file only if all of it is still ours. */
export async function planGeneratedFileRemoval(files: Files, path: string): Promise<Changes> {
  const content = await files.read(path);
  const ownership = content.kind === 'text' ? ownershipOf(content.text) : 'foreign';
  if (content.kind !== 'text' || ownership === 'foreign') return { changes: [], notes: [] };
  if (ownership !== 'intact') return leftAlone(explainOwnership(path, ownership));
  return { changes: [{ kind: 'delete', path, expected: content.text }], notes: [] };
}

/** A file, or a link out of the project, that stands where the path needs a folder. */
export async function blockedFolder(files: Files, path: string): Promise<string | undefined> {
  for (const folder of foldersAbove(path).reverse()) {
    if ((await files.kindOf(folder)) !== 'folder' && (await files.read(folder)).kind !== 'missing')
      return folder;
  }
  return undefined;
}

function explainOwnership(path: string, ownership: Exclude<Ownership, 'intact'>): Message {
  switch (ownership) {
    case 'edited':
      return message('{0} was edited, so it is left alone. For a fresh one, delete it.', path);
    case 'newer':
      return message('{0} comes from a newer Memory Bank Keeper, so it is left alone.', path);
    case 'foreign':
      return message('{0} is already there and is not ours, so it is left alone.', path);
  }
}

function leftAlone(note: Message): Changes {
  return { changes: [], notes: [note] };
}
