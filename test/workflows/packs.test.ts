import assert from 'node:assert/strict';
import { packNamed } from '../../src/core/setup/packs/packs';
import { addPack } from '../../src/workflows/packs';
import { trueProject } from '../editor/projects';
import { contentsOf, Folder } from '../support/repository';
import { escape, Escape, scriptedUser } from './scriptedUser';

describe('the pack workflow, where a pack would not find the tool', () => {
  let home: Folder;
  const { HOME, USERPROFILE } = process.env;
  beforeEach(() => Object.assign(process.env, { HOME: (home = new Folder()).root, USERPROFILE: home.root }));
  afterEach(() => Object.assign(process.env, { HOME, USERPROFILE }));

  it('adds the pack with a warning, and nothing outside the project, when the launcher is declined', async () => {
    const user = scriptedUser(trueProject(), { answers: [false] });
    await addPack(user, packNamed('hooks'), { agents: ['claude'] });
    assert.ok(user.written.includes('.claude/settings.json'));
    assert.match(user.told.join(), /will not find this tool/);
    assert.deepEqual(contentsOf(home), {});
  });

  it('writes nothing after Escape', async () => {
    const project = trueProject();
    const user = scriptedUser(project, { answers: [escape] });
    await assert.rejects(addPack(user, packNamed('hooks'), { agents: ['claude'] }), Escape);
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
