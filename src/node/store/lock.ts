import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { message, refusal } from '../../core/base/message';
import { sha256Of } from '../../core/base/sha256';
import { entryAt, namesIn } from '../files/boundary';
import { attempt, codeOf } from '../files/systemErrors';

const PATIENCE_MS = 15_000;
const STALE_AFTER_MS = 60_000;
const TAKEN = new Set(['ENOTEMPTY', 'EEXIST', 'EPERM']);

export interface Lock {
  /** Shows that the holder is still at work; throws if the lock was given up for stale. */
  renew(): void;
  release(): void;
}

/**
 * The lock is a folder that holds one file, named after its holder. A folder cannot be renamed over or removed
 * while it holds a file, so two processes that clear the same stale lock cannot clear each other's new one.
 */
export async function acquireLock(storeFolder: string, patienceMs = PATIENCE_MS): Promise<Lock> {
  const lock = path.join(storeFolder, 'lock');
  const random = Buffer.from(crypto.getRandomValues(new Uint8Array(6)));
  const holder = `${machineId()}-${process.pid}-${random.toString('hex')}`;
  const deadline = Date.now() + patienceMs;
  while (!tryToTake(lock, holder)) {
    if (clearIfStale(lock) && tryToTake(lock, holder)) break;
    if (Date.now() >= deadline) {
      throw refusal(message('Another Memory Bank command is writing to this project. Try again shortly.'));
    }
    await sleep(5 + Math.random() * 20);
  }
  removeAbandonedBids(storeFolder);
  return { renew: () => renew(path.join(lock, holder)), release: () => clear(lock, [holder]) };
}

/** Whether a writer is at work now. */
export function isLocked(storeFolder: string): boolean {
  const lock = path.join(storeFolder, 'lock');
  return !areStale(lock, namesIn(lock));
}

const areStale = (lock: string, holders: string[]): boolean =>
  holders.every((holder) => hasEnded(holder) || isOld(path.join(lock, holder)));

function tryToTake(lock: string, holder: string): boolean {
  const bid = `${lock}-${holder}`;
  fs.mkdirSync(bid, { mode: 0o700 });
  try {
    fs.writeFileSync(path.join(bid, holder), '', { mode: 0o600 });
    fs.renameSync(bid, lock);
    return true;
  } catch (error) {
    fs.rmSync(bid, { recursive: true, force: true });
    if (TAKEN.has(codeOf(error) ?? '')) return false;
    throw error;
  }
}

function renew(holderFile: string): void {
  try {
    fs.utimesSync(holderFile, new Date(), new Date());
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw refusal(message('This command was paused for so long that another one took over.'));
  }
}

function clearIfStale(lock: string): boolean {
  const holders = namesIn(lock);
  const stale = areStale(lock, holders);
  if (stale) clear(lock, holders);
  return stale;
}

function clear(lock: string, holders: string[]): void {
  for (const holder of holders) attempt(() => fs.unlinkSync(path.join(lock, holder)));
  attempt(() => fs.rmdirSync(lock));
}

function removeAbandonedBids(storeFolder: string): void {
  for (const name of namesIn(storeFolder)) {
    const bid = path.join(storeFolder, name);
    if (name.startsWith('lock-') && isOld(bid)) attempt(() => fs.rmSync(bid, { recursive: true }));
  }
}

function hasEnded(holder: string): boolean {
  const [machine, pid = ''] = holder.split('-');
  if (machine !== machineId() || !/^[1-9]\d*$/.test(pid)) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

function isOld(file: string): boolean {
  const stats = entryAt(file);
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > STALE_AFTER_MS;
}

/** Where a process id means something. WSL and containers can share a host name but not their processes. */
function machineId(): string {
  const namespace = attempt(() => fs.readlinkSync('/proc/self/ns/pid')) ?? process.platform;
  return sha256Of(`${os.hostname()}\0${namespace}`).slice(0, 12);
}
