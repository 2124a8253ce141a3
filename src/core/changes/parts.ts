// What a pack puts into files, and how each kind of part is put in and taken back.
import { message, type Message } from '../base/message';
import { textIn } from '../base/textIn';
import { putBlock, takeBlock } from './blockInFile';
import { putInScript, takeFromScript } from './blockInScript';
import type { Created } from './created';
import type { Draft } from './draft';
import { putGeneratedFile, removeGeneratedFile, type GeneratedFile } from './generatedFile';
import { putJsonPart, takeJsonPart, type JsonPart, type JsonReceipt } from './jsonParts';
import { findBlock } from './managedBlock';

export type Part =
  | ({ kind: 'file' } & GeneratedFile)
  | JsonPart
  /** A block in a file whose comments start with `#`. It is left out where the user's text holds `unless`. */
  | { kind: 'lines'; path: string; text: string; unless?: string }
  /** A block at the top of a shell script. */
  | { kind: 'script'; path: string; text: string };

export interface Setup {
  parts: Part[];
  /** What the user should know or do. */
  notes?: Message[];
}

/** What is remembered of a part, which is enough to take it back whichever release wrote it. */
export type Receipt = { kind: 'file' | 'lines' | 'script'; path: string } | JsonReceipt;

/** `earlier` are the receipts of the last run. Undefined when the part could not go in. */
export async function putPart(
  draft: Draft,
  part: Part,
  earlier: Receipt[],
  created: Created,
): Promise<Receipt | undefined> {
  const { path } = part;
  if (part.kind === 'file') return (await putGeneratedFile(draft, part)) ? { kind: 'file', path } : undefined;
  if (part.kind === 'script')
    return (await putInScript(draft, path, part.text, created)) ? { kind: 'script', path } : undefined;
  if (part.kind !== 'lines')
    return putJsonPart(
      draft,
      part,
      earlier.filter((receipt) => 'hash' in receipt),
      created,
    );

  const text = (await textIn(draft, path)) ?? '';
  const hasBlock = findBlock(text).state !== 'absent';
  if (part.unless && !hasBlock && text.replace(/["']/g, '').includes(part.unless)) {
    draft.note(message('{0} has a "{1}" of its own, so it is left alone.', path, part.unless));
    return undefined;
  }
  return (await putBlock(draft, path, part.text, { syntax: 'hash' })) || hasBlock
    ? { kind: 'lines', path }
    : undefined;
}

/** False when the part stays, because someone has edited it. */
export function takePart(draft: Draft, receipt: Receipt, created: Created): Promise<boolean> {
  if ('hash' in receipt) return takeJsonPart(draft, receipt, created);
  if (receipt.kind === 'script') return takeFromScript(draft, receipt.path, created);
  return receipt.kind === 'file'
    ? removeGeneratedFile(draft, receipt.path)
    : takeBlock(draft, receipt.path, '');
}

/** Equal for the receipts of one part in two releases. */
export function slotOf(part: Part | Receipt): string {
  return JSON.stringify([part.kind, part.path, 'at' in part ? part.at : []]);
}
