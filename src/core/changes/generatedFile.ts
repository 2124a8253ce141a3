import { message, type Message } from '../base/message';
import { extensionOf } from '../base/paths';
import { textIn } from '../base/textIn';
import type { Draft } from './draft';
import { isCurrent, isNewer, STAMP, stampOf, standsFor } from './stamp';

const STAMP_LINE = new RegExp(String.raw`^\S+ memory-bank:generated ${STAMP}(?: -->)?$`, 'm');

/** How each kind of file opens and closes a comment. Any other takes `#`. */
const COMMENTS: Record<string, [string, string]> = {
  md: ['<!-- ', ' -->'],
  js: ['// ', ''],
  cjs: ['// ', ''],
  cmd: ['@rem ', ''],
};

const isMarkdown = (path: string): boolean => extensionOf(path) === 'md';

/** A file that is ours from its first line to its last. */
export interface GeneratedFile {
  path: string;
  text: string;
  executable?: boolean;
}

/** `foreign` is a file of that name that we did not write. */
export type Ownership = 'intact' | 'edited' | 'newer' | 'foreign';

export function ownershipOf(text: string): Ownership {
  const [stamp] = STAMP_LINE.exec(text) ?? [];
  if (stamp === undefined) return 'foreign';
  if (isNewer(stamp)) return 'newer';
  return standsFor(stamp, text.replace(stamp, '')) ? 'intact' : 'edited';
}

/** The stamp comes last, since front matter and a shebang must come first. */
export function stamped({ path, text }: GeneratedFile): string {
  const [open, close] = COMMENTS[extensionOf(path)] ?? ['# ', ''];
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const stamp = `${open}memory-bank:generated ${stampOf(text, isMarkdown(path))}${close}`;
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
  if (present && ownership === 'edited') draft.withhold(file.path, present, text);
  if (ownership !== 'intact')
    draft.skip({
      path: file.path,
      cause: ownership === 'newer' ? 'other' : ownership,
      note: explainOwnership(file.path, ownership),
    });
  else if (present === undefined) await draft.write(file.path, text, file.executable);
  else if (!isCurrent(present, file.text, isMarkdown(file.path)))
    await draft.write(file.path, present.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  if (ownership === 'intact') draft.refreshed.add(draft.realPath(file.path));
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
