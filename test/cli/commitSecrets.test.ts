import assert from 'node:assert/strict';
import fs from 'node:fs';
import { commitBank, pendingCommit } from '../../src/node/git/commit';
import { agentProject, SECRET } from '../support/agentProject';
import { mb } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import type { FileSet } from '../support/repository';

const LINE = `TOKEN=${SECRET}\n`;

/** With one harmless change to commit. */
function projectWith(files: FileSet = {}) {
  const project = agentProject();
  project.git('config', 'user.name', 'Dev');
  project.git('config', 'user.email', 'dev@example.invalid');
  project.write({ [ACTIVE]: `${project.read(ACTIVE)}\nThe spout pours.\n`, ...files });
  const state = () => [project.git('rev-parse', 'HEAD'), project.git('status', '--porcelain')];
  return { project, state };
}

describe('mb commit, and secrets', () => {
  const shiftJisPassword = Buffer.from('83708358838f815b8368', 'hex');
  const hidingPlaces: Record<string, FileSet> = {
    'a file that is not Markdown': { 'memory-bank/.env': LINE },
    'a page over the size limit': { 'memory-bank/log.md': `${'Boiled.\n'.repeat(200_000)}${LINE}` },
    'UTF-16 with a mark': { 'memory-bank/a.txt': Buffer.from(`\uFEFF${LINE}`, 'utf16le') },
    'UTF-16 without a mark': { 'memory-bank/a.md': Buffer.from(`é ${LINE}`, 'utf16le').swap16() },
    Shift_JIS: {
      'memory-bank/a.md': Buffer.concat([shiftJisPassword, Buffer.from(`: ${SECRET.slice(4, 18)}`)]),
    },
    'a binary file': { 'memory-bank/a.db': Buffer.from(`\x89\x01\0 ${LINE}`, 'latin1') },
    "a file's name": { [`memory-bank/${SECRET}.md`]: '# Token\n' },
    'a page, with the rule off': {
      '.memorybank.json': '{ "rules": { "secret": "off" } }',
      'memory-bank/a.md': LINE,
    },
  };
  for (const [place, files] of Object.entries(hidingPlaces))
    it(`commits nothing with a secret in ${place}`, async () => {
      const { project, state } = projectWith(files);
      const before = state();
      const { status, stderr } = await mb(project.root, 'commit', '--yes');
      assert.equal(status, 1);
      assert.match(stderr, /^mb: Nothing was committed\. memory-bank\/.*This looks like/);
      assert.deepEqual(state(), before);
    });

  it('leaves out what it cannot search, and takes other text and a marked line', async () => {
    const { project } = projectWith({
      'memory-bank/keys.zip': Buffer.from([0x50, 0x4b, 3, 4, 0x9c]),
      'memory-bank/café.txt': Buffer.from('Café\n', 'latin1'),
      'memory-bank/sample.md': `${SECRET} <!-- memory-bank-ignore secret -->\n`,
    });
    assert.match((await mb(project.root, 'commit', '--yes')).stdout, /keys\.zip is left out[^]*Committed/);
    assert.equal(project.git('status', '--porcelain'), '?? memory-bank/keys.zip');
    assert.match((await mb(project.root, 'commit', '--yes')).stdout, /^[^\n]*keys\.zip is left out[^\n]*\n$/);
  });

  it('refuses a file that changed, or came back, while the question was open', async () => {
    for (const text of ['Edited.\n', null]) {
      const { project, state } = projectWith({ [ACTIVE]: text });
      const pending = await pendingCommit(project.root);
      project.write({ [ACTIVE]: LINE });
      const before = state();
      await assert.rejects(commitBank(project.root, pending), /has changed since it was checked/);
      assert.deepEqual(state(), before);
    }
  });

  it('takes the commit back when a secret got in at the last moment', async () => {
    const { project, state } = projectWith({ 'memory-bank/new.md': '# New\n', 'notes.txt': 'two\n' });
    project.git('add', 'notes.txt');
    const script = `#!/bin/sh\necho ${SECRET} >> ${ACTIVE}\ngit add ${ACTIVE}\n`;
    fs.writeFileSync(project.path('.git/hooks/pre-commit'), script, { mode: 0o755 });
    const before = state();
    assert.match((await mb(project.root, 'commit', '--yes')).stderr, /Nothing was committed.*access token/);
    assert.deepEqual(state(), before);
    assert.match(project.read(ACTIVE), /The spout pours/);
  });
});
