import { message, type Message } from '../message';
import { extensionOf } from '../text/paths';
import { textIn, type Draft } from './draft';
import { hashOf } from './managedBlock';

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

/** Creates the file, or refreshes it unless someone has edited it. False when no file of ours can be there. */
export async function putGeneratedFile(draft: Draft, file: GeneratedFile): Promise<boolean> {
  const obstacle = await draft.obstacleTo(file.path);
  if (obstacle) {
    draft.note(obstacle);
    return false;
  }
  const [present, text] = [await textIn(draft, file.path), stamped(file)];
  const ownership = present === undefined ? 'intact' : ownershipOf(present);
  if (ownership !== 'intact') draft.note(explainOwnership(file.path, ownership));
  else if (present === undefined) await draft.write(file.path, text, file.executable);
  else if (hashOf(present) !== hashOf(text))
    await draft.write(file.path, present.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  return ownership !== 'foreign';
}

/** Deletes the file only if all of it is still ours. False when a file of ours stays. */
export async function removeGeneratedFile(draft: Draft, path: string): Promise<boolean> {
  const ownership = ownershipOf((await textIn(draft, path)) ?? '');
  if (ownership === 'intact') await draft.write(path, undefined);
  else if (ownership !== 'foreign') draft.note(explainOwnership(path, ownership));
  return ownership === 'intact' || ownership === 'foreign';
}

function explainOwnership(path: string, ownership: Exclude<Ownership, 'intact'>): Message {
  switch (ownership) {
    case 'edited':
      return message('{0} was edited, so it is left alone.', path);
    case 'newer':
      return message('{0} comes from a newer Memory Bank Keeper, so it is left alone.', path);
    case 'foreign':
      return message('{0} is already there and is not ours, so it is left alone.', path);
  }
}
