import assert from 'node:assert/strict';
import { Sitting } from '../../../src/core/upkeep/verify/sitting';
import { readDue } from '../../../src/workflows/verify';
import { portProject } from '../../support/verifying';
import { scriptedUser } from '../../workflows/scriptedUser';

describe('a sitting', () => {
  it('hands a refusal back once with its reason, and puts what stays unsettled last, within the room', async () => {
    const { project, queue } = await readDue(scriptedUser(portProject(150)));
    const sitting = new Sitting();
    async function ask() {
      const batch = (await sitting.nextBatch(project, queue, { delivery: 'editor', room: 6000 }))!;
      assert.ok(batch.brief.length <= 6000);
      sitting.pass(batch.ids);
      return batch;
    }
    const first = await ask();
    const refused = first.ids[3];
    sitting.noteRefusals([{ id: refused, reason: 'That line is not in the file.' }]);
    const second = await ask();
    assert.deepEqual(
      second.ids.filter((id) => first.ids.includes(id)),
      [refused],
    );
    assert.match(second.brief, new RegExp(`\\[${refused}\\] .*\\n.*refused: That line is not in the file`));
    assert.ok(!(await ask()).ids.includes(refused));
  });
});
