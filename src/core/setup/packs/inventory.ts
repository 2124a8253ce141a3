import { OWN_FOLDER } from '../../agents/stub';
import { message, refusal, UserError } from '../../base/message';
import type { Files } from '../../base/ports';
import { lineEndingOf } from '../../base/range';
import { textIn } from '../../base/textIn';
import type { Created } from '../../changes/created';
import type { Draft } from '../../changes/draft';
import { valueAt } from '../../changes/jsonEdits';
import type { Receipt } from '../../changes/parts';
import type { PackOptions } from './catalogue';

export const INVENTORY_FILE = `${OWN_FOLDER}/packs.json`;

const VERSION = 1;

export interface Installation {
  pack: string;
  /** Absent for a pack that serves the whole project. */
  agent?: string;
  options?: PackOptions;
  parts: Receipt[];
}

/** Which packs are installed, as docs/stored-formats.md describes it. */
export interface Inventory {
  version: number;
  installed: Installation[];
  created: Created;
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = <T>(value: T[] | undefined, test: (item: T) => boolean): boolean =>
  Array.isArray(value) && value.every((item) => item && test(item));

const isReceipt = (part: Receipt): boolean =>
  isText(part.path) &&
  ('hash' in part ? isListOf(part.at, isText) : ['file', 'lines', 'script'].includes(part.kind));

export async function readInventory(files: Files): Promise<Inventory> {
  if (!(await files.kindOf(INVENTORY_FILE))) return { version: VERSION, installed: [], created: [] };
  const inventory = valueAt((await textIn(files, INVENTORY_FILE)) ?? '', []) as Inventory | undefined;
  if (inventory && inventory.version > VERSION)
    throw refusal(message('{0} comes from a newer Memory Bank Keeper. Update this one.', INVENTORY_FILE));
  const isWhole =
    isListOf(inventory?.created, (keys) => isListOf(keys, isText)) &&
    isListOf(
      inventory?.installed,
      ({ pack, agent, parts }) => isText(pack) && isText(agent ?? '') && isListOf(parts, isReceipt),
    );
  if (inventory && isWhole) return inventory;
  throw new UserError(
    message('{0} is damaged. Restore it from git, or delete it and add the packs again.', INVENTORY_FILE),
  );
}

/** False too where the inventory cannot be read. */
export async function isInstalled(files: Files, name: string): Promise<boolean> {
  return (
    (await readInventory(files).catch(() => undefined))?.installed.some(({ pack }) => pack === name) ?? false
  );
}

export async function writeInventory(draft: Draft, inventory: Inventory): Promise<void> {
  const present = await textIn(draft, INVENTORY_FILE);
  if (inventory.installed.length === 0) return draft.write(INVENTORY_FILE, undefined);
  const paths = inventory.installed.flatMap(({ parts }) => parts.map(({ path }) => path));
  const kept = { ...inventory, created: inventory.created.filter(([path = '']) => paths.includes(path)) };
  // The project's formatter may have laid the file out anew.
  if (JSON.stringify(valueAt(present ?? '', [])) === JSON.stringify(kept)) return;
  const text = `${JSON.stringify(kept, null, 2)}\n`;
  await draft.write(INVENTORY_FILE, text.replaceAll('\n', lineEndingOf(present ?? '')));
}
