import { OWN_FOLDER } from '../../agents/stub';
import { indexBy } from '../../base/grouping';
import { message, refusal, UserError } from '../../base/message';
import { extensionOf, folderOf } from '../../base/paths';
import type { Files } from '../../base/ports';
import { lineEndingOf } from '../../base/range';
import { textIn } from '../../base/textIn';
import { noteCreated, wasCreated, type Created } from '../../changes/created';
import type { Draft } from '../../changes/draft';
import { valueAt } from '../../changes/jsonEdits';
import type { Receipt } from '../../changes/parts';
import type { PackOptions } from './catalogue';

/** Each installation has a file of its own here, so that two branches can each add a pack. */
export const INVENTORY_FOLDER = `${OWN_FOLDER}/packs`;

/** It may list several, which stay in it. */
const COMMON_FILE = `${INVENTORY_FOLDER}.json`;

export const isInventoryFile = (path: string): boolean =>
  path === COMMON_FILE || (folderOf(path) === INVENTORY_FOLDER && extensionOf(path) === 'json');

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

async function readFile(files: Files, path: string): Promise<Inventory> {
  const inventory = valueAt((await textIn(files, path)) ?? '', []) as Inventory | undefined;
  if (inventory && inventory.version > VERSION)
    throw refusal(message('{0} comes from a newer Memory Bank Keeper. Update this one.', path));
  const isWhole =
    isListOf(inventory?.created, (keys) => isListOf(keys, isText)) &&
    isListOf(
      inventory?.installed,
      ({ pack, agent, parts }) => isText(pack) && isText(agent ?? '') && isListOf(parts, isReceipt),
    );
  if (inventory && isWhole) return inventory;
  throw new UserError(
    message('{0} is damaged. Restore it from git, or delete it and install the add-ons again.', path),
  );
}

async function readFiles(files: Files): Promise<Map<string, Inventory>> {
  const own = (await files.list(INVENTORY_FOLDER)).map(({ name }) => `${INVENTORY_FOLDER}/${name}`);
  const read = new Map<string, Inventory>();
  for (const path of [COMMON_FILE, ...own.filter(isInventoryFile).sort()])
    if (await files.kindOf(path)) read.set(path, await readFile(files, path));
  return read;
}

const nameOf = ({ pack, agent }: Installation): string =>
  [pack, agent ?? []].flat().map(encodeURIComponent).join('.');

export async function readInventory(files: Files): Promise<Inventory> {
  const all = [...(await readFiles(files)).values()];
  const installed = new Map(all.flatMap((each) => each.installed).map((each) => [nameOf(each), each]));
  const created: Created = [];
  for (const place of all.flatMap((each) => each.created)) noteCreated(created, ...place);
  return { version: VERSION, installed: [...installed.values()], created };
}

/** False too where the inventory cannot be read. */
export async function isInstalled(files: Files, name: string): Promise<boolean> {
  return (
    (await readInventory(files).catch(() => undefined))?.installed.some(({ pack }) => pack === name) ?? false
  );
}

/** Whether the part lies in that file, object or list. */
function liesIn(place: string[], part: Receipt): boolean {
  const way = [part.path, ...('at' in part ? part.at : [])];
  return place.every((key, depth) => key === way[depth]);
}

async function writeFile(
  draft: Draft,
  path: string,
  installed: Installation[],
  made: Created,
): Promise<void> {
  if (installed.length === 0) return draft.write(path, undefined);
  const parts = installed.flatMap((each) => each.parts);
  const created = made.filter((place) => parts.some((part) => liesIn(place, part)));
  const present = (await textIn(draft, path)) ?? '';
  const stored = valueAt(present, []) as Inventory | undefined;
  // The project's formatter may have laid the file out anew.
  const isAsStored =
    JSON.stringify(stored?.installed) === JSON.stringify(installed) &&
    created.every((place) => wasCreated(stored?.created ?? [], ...place));
  if (isAsStored) return;
  const text = `${JSON.stringify({ version: VERSION, installed, created }, null, 2)}\n`;
  await draft.write(path, text.replaceAll('\n', lineEndingOf(present)));
}

export async function writeInventory(draft: Draft, { installed, created }: Inventory): Promise<void> {
  const present = await readFiles(draft);
  const homes = new Map(
    [...present].flatMap(([path, file]) => file.installed.map((each) => [nameOf(each), path])),
  );
  const byFile = indexBy(
    installed,
    (each) => homes.get(nameOf(each)) ?? `${INVENTORY_FOLDER}/${nameOf(each)}.json`,
  );
  for (const path of new Set([...present.keys(), ...byFile.keys()]))
    await writeFile(draft, path, byFile.get(path) ?? [], created);
}
