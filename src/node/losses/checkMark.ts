// A check takes no snapshot, so it notes beside the store how far it has read the reflog.
import fs from 'node:fs';
import path from 'node:path';
import type { ReflogMark } from '../../core/base/ports';
import { realRootOf } from '../files/boundary';
import { readJson } from '../files/json';
import { attempt } from '../files/systemErrors';
import { checkMarkFileOf } from '../store/location';

const FORMAT_VERSION = 1;

export function asMark(mark: Partial<ReflogMark> | undefined): ReflogMark | undefined {
  const { entry, seconds } = mark ?? {};
  return typeof entry === 'string' && typeof seconds === 'number' ? { entry, seconds } : undefined;
}

export function readCheckMark(root: string): ReflogMark | undefined {
  const file = checkMarkFileOf(realRootOf(root));
  const stored = file ? readJson<ReflogMark & { version: number }>(file) : undefined;
  return stored?.version === FORMAT_VERSION ? asMark(stored) : undefined;
}

export function writeCheckMark(root: string, mark: ReflogMark): void {
  const file = checkMarkFileOf(realRootOf(root));
  if (!file || readCheckMark(root)?.entry === mark.entry) return;
  const staged = `${file}.${process.pid}`;
  attempt(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(staged, JSON.stringify({ version: FORMAT_VERSION, ...mark }), {
      mode: 0o600,
      flag: 'wx',
    });
    fs.renameSync(staged, file);
  });
}
