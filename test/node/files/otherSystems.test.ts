// Windows paths and disks that ignore case, wherever the tests run.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { inEnglish } from '../../../src/core/base/message';
import { checkProject } from '../../../src/core/check/check';
import { Project } from '../../../src/core/project/project';
import { planInit } from '../../../src/core/setup/init/init';
import { nodeWorkspace } from '../../../src/node/workspace';
import { ACTIVE, TECH } from '../../support/expectations';
import { lines, Repository, source, type Folder } from '../../support/repository';

/** The real module, with Node's own rules for Windows paths. */
function onWindows(file: string) {
  const [{ text }] = buildSync({
    entryPoints: [path.join(__dirname, '../../../src', file)],
    bundle: true,
    platform: 'node',
    write: false,
  }).outputFiles;
  const module = { exports: {} as Record<string, (...args: string[]) => unknown> };
  const require = (name: string) => (name === 'node:path' ? path.win32 : createRequire(__filename)(name));
  runInNewContext(text, { module, require, process: { platform: 'win32' } });
  return module.exports;
}

describe('on Windows, a project path', () => {
  const { spellingOf, isWithin } = onWindows('node/files/boundary.ts');

  it('is spelt below a drive or a share', () => {
    assert.equal(spellingOf('C:\\work\\app', 'memory-bank/a b.md'), 'C:\\work\\app\\memory-bank\\a b.md');
    assert.equal(spellingOf('\\\\server\\share\\app', 'a/../b.md'), '\\\\server\\share\\app\\b.md');
  });

  it('cannot leave the project or name a stream', () => {
    for (const file of [
      '..\\key.md',
      'a\\..\\..\\key.md',
      'D:key.md',
      'C:/key.md',
      '//server/share',
      'a.md:hidden',
    ])
      assert.equal(spellingOf('C:\\work\\app', file), undefined, file);
    assert.deepEqual(
      ['C:\\work\\app\\a.md', 'C:\\work\\app2\\a.md', 'D:\\work\\app\\a.md'].map((file) =>
        isWithin('C:\\work\\app', file),
      ),
      [true, false, false],
    );
    assert.ok(isWithin('C:\\', 'C:\\a.md'));
  });
});

/** Answers to any spelling, as NTFS and APFS do. */
function ignoringCase({ root }: Folder) {
  const { files, ...workspace } = nodeWorkspace(root);
  const names = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'));
  const stored = (file: string) => names.find((name) => name.toLowerCase() === file.toLowerCase()) ?? file;
  return new Project({
    ...workspace,
    files: {
      read: (file) => files.read(stored(file)),
      list: (folder) => files.list(stored(folder)),
      kindOf: (file) => files.kindOf(stored(file)),
      realPath: (file) => files.realPath!(stored(file)),
    },
  });
}

describe('on a disk that ignores case', () => {
  it('a path in the wrong case is reported as it is on Linux', async () => {
    const project = new Repository({
      [ACTIVE]: '# Active\n',
      [TECH]: lines('# Tech', '', '- `src/Guard.ts` checks sessions.', '- `src/timer.ts` times them.'),
      'src/guard.ts': source('guard'),
      'src/timer.ts': source('timer'),
    });
    const { findings } = await checkProject(ignoringCase(project));
    const stale = findings.filter(({ rule }) => rule === 'stale-path');
    assert.deepEqual(
      stale.map(({ line }) => line),
      [3],
    );
    assert.match(inEnglish(stale[0].message), /src\/guard\.ts/);
  });

  it('init writes over no page that is spelt differently', async () => {
    const project = new Repository({
      'Memory-Bank/ProjectBrief.md': '# Mine\n',
      'Memory-Bank/PROGRESS.md': '# Mine\n',
    });
    const { changes } = await planInit(ignoringCase(project), {});
    const pages = changes.map((change) => change.path).filter((file) => /^memory-bank\//i.test(file));
    assert.equal(pages.length, 4);
    for (const page of pages) assert.match(page, /^Memory-Bank\/(?!projectbrief|progress)/i);
  });
});
