import fs from 'node:fs';
import path from 'node:path';
import { withoutSecrets } from '../../core/base/secrets/mask';
import { readJsonLines } from '../files/json';
import { hookFolderOf } from './state';

const LARGEST_BYTES = 256 * 1024;

interface LogEntry {
  time: string;
  /** `debug` is written only with MEMORY_BANK_DEBUG. */
  level: 'error' | 'debug';
  /** The agent and the event. */
  hook: string;
  text: string;
}

export function hookLogOf(root: string): string {
  return path.join(hookFolderOf(root), 'log.jsonl');
}

/** Never throws, since a hook must not fail for its log. */
export function logHook(root: string, entry: Omit<LogEntry, 'time'>): void {
  try {
    const file = hookLogOf(root);
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_BYTES)
      fs.renameSync(file, `${file}.old`);
    const row = { time: new Date().toISOString(), ...entry, text: withoutSecrets(entry.text) };
    fs.appendFileSync(file, `${JSON.stringify(row)}\n`, { mode: 0o600 });
  } catch {
    // There is nowhere left to say so.
  }
}

/** Those of the last week, oldest first. */
export function hookFailures(root: string): LogEntry[] {
  const weekAgo = new Date(Date.now() - 7 * 24 * 60 * 60_000).toISOString();
  return readJsonLines<LogEntry>(hookLogOf(root)).filter(
    ({ level, time }) => level === 'error' && time > weekAgo,
  );
}
