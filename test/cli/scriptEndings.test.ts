import assert from 'node:assert/strict';
import { mb } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import { contentsOf, Folder, Repository } from '../support/repository';

describe('hook scripts', () => {
  it('keep LF in a clone that checks text out with CRLF, and take their attributes along when they go', async () => {
    const project = new Repository({ [ACTIVE]: '# Active\n', '.githooks/.gitattributes': '*.png binary\n' });
    project.git('config', 'core.hooksPath', '.githooks');
    const before = contentsOf(project);
    for (const pack of ['hooks', 'guard']) await mb(project.root, 'add', pack, '--agent', 'cline');
    await mb(project.root, 'add', 'git-hooks');
    project.git('config', '--unset', 'core.hooksPath');
    const scriptsOfClone = () => {
      project.commit();
      const clone = new Folder();
      project.git('clone', '-q', '-c', 'core.autocrlf=true', '.', clone.root);
      assert.match(clone.read(ACTIVE), /\r\n/);
      const names = project.git('grep', '-l', '^#!').split('\n');
      for (const name of names) assert.doesNotMatch(clone.read(name), /\r/, name);
      return names;
    };
    for (const name of ['.githooks/pre-push', '.clinerules/hooks/TaskStart'])
      assert.ok(scriptsOfClone().includes(name), name);
    await mb(project.root, 'remove', 'hooks');
    assert.ok(scriptsOfClone().includes('.clinerules/hooks/PreToolUse'));
    for (const pack of ['guard', 'git-hooks']) await mb(project.root, 'remove', pack);
    assert.deepEqual(contentsOf(project), before);
  });
});
