// What hooks remember between calls. It is disposable, and this file loads nothing heavy.
import fs from 'node:fs';
import path from 'node:path';
import type { Escape, Announcement } from '../../core/session/announcements';
import { readJson } from '../files/json';
import { attempt } from '../files/systemErrors';
import { locateStore } from '../store/location';

const VERSION = 1;
const KEPT_MS = 30 * 24 * 60 * 60_000;

/** The bank as a session last saw it. */
export interface BankView {
  /** The main bank's; absent where there is none. */
  folder?: string;
  asks: boolean;
  /** By project path: each bank file and folder, and the places where a bank could appear. */
  stamps: Record<string, string>;
  /** The same for the instruction files. An edit to one is checked, but records no work. */
  instructions?: Record<string, string>;
  /** The keys of the faults that were there already, or that the agent has been told of. */
  faults: string[];
  /** No check has run, so `faults` says nothing. */
  isUnchecked?: boolean;
}

/** What a session's work is compared with. */
export interface Outset {
  /** The commit that was checked out. */
  base?: string;
  /** The ids of the bank's statements. Any other is the session's own. */
  known: string[];
}

export interface Session {
  version: number;
  /** Changes before this time are recorded or were not this session's. Zero when its start was not seen. */
  since: number;
  bank?: BankView;
  /** The code files that its tools wrote, for a project without git. */
  edited: string[];
  /** What the user has announced. The name is part of the stored format. */
  statements: Announcement[];
  statedAt?: number;
  escapes: Escape[];
  reminded: ('code' | 'statement')[];
  outset?: Outset;
  /** The statements that changes before this time touch have been looked for. `since` stands in until then. */
  comparedAt?: number;
  /** The ids of the touched statements that it has been told of. */
  told?: string[];
  /** A hash of each piece of the bank that it has been given since it was last compacted. */
  given?: string[];
  /** It was compacted or drops what is said at the start, and gets the bank at the next chance. */
  lacksContext?: boolean;
  /** Sections on its prompts, which wait for the next tool's result. */
  held?: string;
}

/** Beside the snapshots, and as private. */
export function hookFolderOf(root: string): string {
  return `${locateStore(root, true).folder}.hooks`;
}

export function sessionFileOf(root: string, id: string): string {
  return path.join(hookFolderOf(root), `session-${id.replace(/[^\w-]/g, '_').slice(-100)}.json`);
}

export function readSession(root: string, id: string): Session | undefined {
  const session = readJson<Session>(sessionFileOf(root, id));
  return session?.version === VERSION ? session : undefined;
}

export function newSession(since: number): Session {
  return { version: VERSION, since, edited: [], statements: [], escapes: [], reminded: [] };
}

/** Makes its folder, and clears out old sessions when this one is new. */
export function readySessionFile(root: string, id: string): string {
  const file = sessionFileOf(root, id);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!fs.existsSync(file)) forgetOldSessions(path.dirname(file));
  return file;
}

export function writeSession(root: string, id: string, session: Session): void {
  const file = readySessionFile(root, id);
  // The hooks of parallel tool calls run at once, and none may read half a file.
  fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(session), { mode: 0o600 });
  fs.renameSync(`${file}.${process.pid}`, file);
}

/** True the first time in a project. */
export function isFirstTime(root: string, occasion: string): boolean {
  const folder = hookFolderOf(root);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return attempt(() => (fs.writeFileSync(path.join(folder, occasion), '', { flag: 'wx' }), true)) ?? false;
}

function forgetOldSessions(folder: string): void {
  for (const name of fs.readdirSync(folder).filter((each) => each.startsWith('session-'))) {
    const file = path.join(folder, name);
    attempt(() => Date.now() - fs.statSync(file).mtimeMs > KEPT_MS && fs.unlinkSync(file));
  }
}

export function statsOf(root: string, file: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path.join(root, file), { throwIfNoEntry: false }));
}

/** Differs whenever the file has been written, or a folder's entries have changed. */
export function writeMarkOf(root: string, file: string): string {
  const stats = statsOf(root, file);
  return stats ? `${stats.mtimeMs}:${stats.ctimeMs}:${stats.size}` : '';
}
