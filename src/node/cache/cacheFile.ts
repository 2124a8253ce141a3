// A file that may be lost at any time: a checksum, then one value as `node:v8` serializes it.
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sha256Of } from '../../core/base/sha256';
import { attempt } from '../files/systemErrors';

const CHECKSUM_BYTES = 64;

/** Undefined if it is absent, damaged, or written by a newer Node. */
export function readCacheFile<T>(file: string): T | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const body = bytes.subarray(CHECKSUM_BYTES);
    const isWhole = bytes.toString('latin1', 0, CHECKSUM_BYTES) === sha256Of(body);
    return isWhole ? (deserialize(body) as T) : undefined;
  } catch {
    return undefined;
  }
}

/** `valueAt` gets the time by the disk's clock, which a file server keeps itself. If it gives nothing, nothing is written. */
export function writeCacheFile(file: string, valueAt: (nowMs: number) => object | undefined): void {
  const staged = `${file}.${process.pid}`;
  attempt(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(staged, '', { mode: 0o600, flag: 'wx' });
    const value = valueAt(fs.statSync(staged).mtimeMs);
    if (!value) return;
    const body = serialize(value);
    for (const part of [sha256Of(body), body]) fs.appendFileSync(staged, part);
    fs.renameSync(staged, file);
  });
  attempt(() => fs.unlinkSync(staged));
}
