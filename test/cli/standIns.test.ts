import assert from 'node:assert/strict';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { nodeFiles } from '../../src/node/files/files';
import { applyPlan } from '../../src/node/writing/writer';
import { append, create, fails, planOf, remove } from '../node/support/plans';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { addStandIns } from '../support/linksAsText';
import { Folder, Repository, type FileSet } from '../support/repository';

const NOTES = '# Notes\n\nUse tabs.\n';

const withStandIns = (files: FileSet, links: Record<string, string>) =>
  addStandIns(new Repository({ [ACTIVE]: '# Active\n', ...files }), links);

describe('a link that git has checked out as a text file', () => {
  it('takes rules at its target and a review, and stays as it is', async () => {
    const links = { 'GEMINI.md': 'AGENTS.md', [TECH]: '../docs/tech.md', '.claude/skills': '../skills' };
    const project = withStandIns({ 'AGENTS.md': NOTES, 'docs/tech.md': NOTES, 'skills/a.md': NOTES }, links);
    assert.equal((await mb(project.root, 'rules', '--agent', 'gemini,claude')).status, 0);
    assert.equal((await mb(project.root, 'reviewed', TECH)).status, 0);
    assert.equal(project.read('AGENTS.md').match(/memory-bank:begin/g)?.length, 1);
    assert.ok(project.has('.memory-bank-keeper/reviews'));
    assert.ok(project.has('skills/memory-bank-refresh/SKILL.md'));
    for (const [link, target] of Object.entries(links)) assert.equal(project.read(link), target);
    await mb(project.root, 'undo');
    await mb(project.root, 'undo');
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('is checked by what its target holds now, with a word on what an agent finds', async () => {
    const project = withStandIns(
      { '.gitignore': 'local/\n', 'local/tech.md': NOTES },
      { [TECH]: '../local/tech.md' },
    );
    await pause(300);
    assert.match(
      (await mb(project.root, 'check')).stdout,
      /links out as text files: memory-bank\/techContext\.md/,
    );
    project.write({ 'local/tech.md': `${NOTES}\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n` });
    assert.match((await mb(project.root, 'check')).stdout, /techContext\.md:5:1 .*conflict-marker/);
  });

  it('is guarded and restored by what its target holds', async () => {
    const long = Array.from(
      { length: 40 },
      (_, at) => `- Floor ${at} likes its tea at ${at + 60} degrees.\n`,
    ).join('');
    const project = withStandIns({ 'docs/tech.md': long }, { [TECH]: '../docs/tech.md' });
    await mb(project.root, 'reviewed', ACTIVE);
    project.write({ 'docs/tech.md': '' });
    assert.match((await mb(project.root, 'check')).stdout, /techContext\.md.*content-lost/);
    assert.equal((await mb(project.root, 'restore', TECH)).status, 0);
    assert.deepEqual([project.read('docs/tech.md'), project.read(TECH)], [long, '../docs/tech.md']);
  });

  it('can stand for a folder, and for another link', async () => {
    const project = withStandIns({ 'docs/bank/a.md': NOTES }, { notes: 'docs/bank', again: 'notes' });
    const files = nodeFiles(project.root);
    assert.deepEqual(await files.read('again/a.md'), { kind: 'text', text: NOTES });
    assert.deepEqual(
      (await files.list('')).find(({ name }) => name === 'notes'),
      { name: 'notes', kind: 'folder', link: true },
    );
    await applyPlan(project.root, planOf(create('again/b.md', 'B')));
    assert.equal(project.read('docs/bank/b.md'), 'B');
  });

  it('is not followed out of the project', async () => {
    const outside = new Folder({ 'a.md': NOTES });
    const project = withStandIns({}, { 'a.md': `../${path.basename(outside.root)}/a.md` });
    assert.equal((await nodeFiles(project.root).read('a.md')).kind, 'unreadable');
    await fails(applyPlan(project.root, planOf(append('a.md', NOTES, 'x'))), /leads outside/);
  });

  it('is neither deleted, nor written to when it loops, dangles or holds text', async () => {
    const project = withStandIns(
      { 'a.md': NOTES },
      { 'b.md': 'a.md', 'loop.md': 'loop.md', 'gone.md': 'none.md' },
    );
    await fails(applyPlan(project.root, planOf(remove('b.md', NOTES))), /keeps b\.md as a link/);
    await fails(
      applyPlan(project.root, planOf(append('loop.md', 'loop.md', 'x'))),
      /keeps loop\.md as a link/,
    );
    await fails(applyPlan(project.root, planOf(create('gone.md', 'x'))), /leads nowhere/);
    project.write({ 'b.md': 'a.md\n\nMine.\n' });
    await fails(applyPlan(project.root, planOf(append('b.md', 'a.md\n\nMine.\n', 'x'))), /git restore b\.md/);
  });

  it('is told from a file that only holds a name', async () => {
    const project = withStandIns({ 'a.md': NOTES, 'plain.md': 'a.md' }, { 'b.md': 'a.md' });
    const read = (file: string, git?: boolean) => nodeFiles(project.root, undefined, git).read(file);
    const name = { kind: 'text', text: 'a.md' };
    assert.deepEqual([await read('plain.md'), await read('b.md', false)], [name, name]);
    project.git('config', 'core.symlinks', 'true');
    assert.deepEqual(await read('b.md'), name);
  });
});
