import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { applyEdits } from '../../../src/core/base/edits';
import { message, UserError } from '../../../src/core/base/message';
import type { ChangePlan, FileChange } from '../../../src/core/changes/plan';
import type { Buffers } from '../../../src/node/files/buffers';

export const planOf = (...changes: FileChange[]): ChangePlan => ({
  title: message('Test'),
  changes,
  notes: [],
});
export const create = (path: string, text: string): FileChange => ({ kind: 'create', path, text });
export const remove = (path: string, expected: string): FileChange => ({ kind: 'delete', path, expected });

export function append(path: string, expected: string, text: string): FileChange {
  return { kind: 'edit', path, expected, edits: [{ start: expected.length, end: expected.length, text }] };
}

export function replace(path: string, expected: string, old: string, text: string): FileChange {
  const start = expected.indexOf(old);
  return { kind: 'edit', path, expected, edits: [{ start, end: start + old.length, text }] };
}

export function fails(work: Promise<unknown>, reason: RegExp, kind: UserError['kind'] = 'refused') {
  return assert.rejects(work, (error) => {
    assert.ok(error instanceof UserError, String(error));
    assert.match(error.message, reason);
    assert.equal(error.kind, kind);
    return true;
  });
}

/** Every folder, link and file outside .git, with modes and bytes. */
export function contentsOf(root: string, folder = ''): Record<string, string> {
  const contents: Record<string, string> = {};
  for (const name of fs.readdirSync(path.join(root, folder))) {
    if (name === '.git') continue;
    const entry = path.posix.join(folder, name);
    const file = path.join(root, entry);
    const stats = fs.lstatSync(file);
    if (stats.isSymbolicLink()) contents[entry] = `-> ${fs.readlinkSync(file)}`;
    else if (stats.isDirectory()) Object.assign(contents, { [entry]: 'folder' }, contentsOf(root, entry));
    else contents[entry] = `${stats.mode.toString(8)} ${fs.readFileSync(file, 'hex')}`;
  }
  return contents;
}

export function buffersOf(texts: Map<string, string>): Buffers {
  return {
    textOf: (file) => texts.get(file),
    edit: async (file, edits) => void texts.set(file, applyEdits(texts.get(file)!, edits)),
  };
}

export const ENCODINGS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

/** For modes, FIFOs and symbolic links, which Windows lacks or keeps for administrators. */
export const itOnPosix = process.platform === 'win32' ? it.skip : it;
