import { OWN_FOLDER } from '../../agents/stub';
import { message, UserError } from '../../base/message';
import type { Files } from '../../base/ports';
import { lineEndingOf } from '../../base/range';
import { textIn } from '../../base/textIn';
import type { Created } from '../../changes/created';
import type { Draft } from '../../changes/draft';
import { valueAt } from '../../changes/jsonEdits';
import type { Receipt } from '../../changes/parts';
import type { PackOptions } from './catalogue';

export const LEDGER_FILE = `${OWN_FOLDER}/packs.json`;

const VERSION = 1;

export interface Installation {
  pack: string;
  /** Absent for a pack that serves the whole project. */
  agent?: string;
  options?: PackOptions;
  parts: Receipt[];
}

/** Which packs are installed, as docs/stored-formats.md describes it. */
export interface Ledger {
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

export async function readLedger(files: Files): Promise<Ledger> {
  if (!(await files.kindOf(LEDGER_FILE))) return { version: VERSION, installed: [], created: [] };
  const ledger = valueAt((await textIn(files, LEDGER_FILE)) ?? '', []) as Ledger | undefined;
  if (ledger && ledger.version > VERSION)
    throw new UserError(
      message('{0} comes from a newer Memory Bank Keeper. Update this one.', LEDGER_FILE),
      'refused',
    );
  const isWhole =
    isListOf(ledger?.created, (keys) => isListOf(keys, isText)) &&
    isListOf(
      ledger?.installed,
      ({ pack, agent, parts }) => isText(pack) && isText(agent ?? '') && isListOf(parts, isReceipt),
    );
  if (ledger && isWhole) return ledger;
  throw new UserError(
    message('{0} is damaged. Restore it from git, or delete it and add the packs again.', LEDGER_FILE),
  );
}

/** False too where the ledger cannot be read. */
export async function isInstalled(files: Files, name: string): Promise<boolean> {
  return (
    (await readLedger(files).catch(() => undefined))?.installed.some(({ pack }) => pack === name) ?? false
  );
}

export async function writeLedger(draft: Draft, ledger: Ledger): Promise<void> {
  const present = await textIn(draft, LEDGER_FILE);
  if (ledger.installed.length === 0) return draft.write(LEDGER_FILE, undefined);
  const paths = ledger.installed.flatMap(({ parts }) => parts.map(({ path }) => path));
  const kept = { ...ledger, created: ledger.created.filter(([path = '']) => paths.includes(path)) };
  // The project's formatter may have laid the file out anew.
  if (JSON.stringify(valueAt(present ?? '', [])) === JSON.stringify(kept)) return;
  const text = `${JSON.stringify(kept, null, 2)}\n`;
  await draft.write(LEDGER_FILE, text.replaceAll('\n', lineEndingOf(present ?? '')));
}
