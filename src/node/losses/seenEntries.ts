// The journal's entries for changes that were not our plans.
import { message, type Message } from '../../core/base/message';
import { damageOf } from '../../core/losses/damage';
import type { FileRecord, Operation } from '../store/operation';
import type { Store } from '../store/store';
import { textFrom } from './snapshots';

/** The user's saves of one file within this time are one version, or auto-save would flush the history. */
const TYPING_SPELL_MS = 5 * 60_000;

/** The editor does not say who made an edit, so neither does the history. */
export const savedInEditor = (): Message => message('Saved in the editor');

function entryOf(title: Message, files: FileRecord[]): Operation {
  return { kind: 'seen', time: new Date().toISOString(), title, state: 'done', files, folders: [] };
}

/** The newest entry that names the file, if it names no other. */
function lastEntryFor(
  store: Store,
  path: string,
): { id: number; operation: Operation; record: FileRecord } | undefined {
  for (const { id, operation } of store.newestFirst()) {
    const record = operation?.files.find((file) => file.path === path);
    if (operation && record) return operation.files.length === 1 ? { id, operation, record } : undefined;
  }
  return undefined;
}

function dropsText(store: Store, { path, before, after }: FileRecord): boolean {
  const [was, is] = [before, after].map((id) => (id ? store.load(id) : undefined));
  return !was || !is || damageOf({ path, before: textFrom(was), after: textFrom(is) }) !== undefined;
}

export async function addFound(store: Store, files: FileRecord[]): Promise<void> {
  if (files.length > 0) await store.append(entryOf(message('Found on disk'), files));
}

export async function addChosen(store: Store, files: FileRecord[]): Promise<void> {
  const [file, other] = files;
  if (!file) return;
  const last = other ? undefined : lastEntryFor(store, file.path);
  const isSpell = last?.operation.byUser && Date.now() - Date.parse(last.operation.time) < TYPING_SPELL_MS;
  // The version that is folded away may be the only one that holds what was just deleted.
  if (isSpell && !dropsText(store, file))
    await store.update(last.id, { ...last.operation, files: [{ ...file, before: last.record.before }] });
  else await store.append({ ...entryOf(savedInEditor(), files), byUser: true });
}

/** The saves of one streamed edit all have the same `before`, and the last one replaces those that are half-written. */
export async function addStreamed(store: Store, file: FileRecord): Promise<void> {
  const last = lastEntryFor(store, file.path);
  await store.append({ ...entryOf(savedInEditor(), [file]), isStreamed: true });
  if (last?.operation.isStreamed && last.record.before === file.before) store.forget(last.id);
}
