import assert from 'node:assert/strict';
import { inEnglish } from '../../src/core/base/message';
import { batchOf } from '../../src/core/upkeep/verify/batch';
import { ANSWER_FILE } from '../../src/core/verdicts/places';
import { keepAnswerOutOfGit, takeAnswer } from '../../src/workflows/answerFile';
import { readDue } from '../../src/workflows/verify';
import { mb } from '../support/cli';
import { answerTo, portProject } from '../support/verifying';
import { scriptedUser } from './scriptedUser';

const IGNORE = '.memory-bank-keeper/.gitignore';

async function asked() {
  const project = portProject(2);
  const user = scriptedUser(project);
  const due = await readDue(user);
  return {
    project,
    user,
    answer: answerTo((await batchOf(due.project, due.queue, { delivery: 'editor' }))!.brief),
  };
}

describe('the answer file', () => {
  it('is recorded and removed, and undo does not bring it back', async () => {
    const { project, user, answer } = await asked();
    project.write({ [ANSWER_FILE]: `\uFEFF${answer}\r\n` });
    await takeAnswer(user);
    assert.deepEqual([(await readDue(user)).queue.length, project.has(ANSWER_FILE)], [0, false]);
    assert.match(project.git('status', '--porcelain', '-uall'), /^\?\? \.memory-bank-keeper\/verdicts\/\S+$/);
    await mb(project.root, 'undo');
    assert.deepEqual([(await readDue(user)).queue.length, await takeAnswer(user)], [3, undefined]);
  });

  it('stays as it is when it is broken, where git does not see it', async () => {
    const { project, user, answer } = await asked();
    project.write({ [ANSWER_FILE]: answer.slice(0, -5) });
    const taken = await takeAnswer(user);
    assert.ok(taken && 'fault' in taken);
    assert.match(inEnglish(taken.fault), /not valid JSON at line 1/);
    assert.deepEqual(
      [project.read(ANSWER_FILE), project.git('status', '--porcelain')],
      [answer.slice(0, -5), ''],
    );
  });

  it('stays when the agent has written it anew meanwhile', async () => {
    const { project, user, answer } = await asked();
    project.write({ [ANSWER_FILE]: answer });
    await keepAnswerOutOfGit(user);
    await takeAnswer({ ...user, show: () => void project.write({ [ANSWER_FILE]: '[]' }) });
    assert.equal(project.read(ANSWER_FILE), '[]');
  });

  it("is added once to the user's own ignore file", async () => {
    const project = portProject(0, { [IGNORE]: '# Mine\r\n*.log' });
    for (let run = 0; run < 2; run++) await keepAnswerOutOfGit(scriptedUser(project));
    assert.equal(project.read(IGNORE), '# Mine\r\n*.log\r\n/answer.json\r\n');
  });
});
