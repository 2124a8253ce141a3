import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/check/check';
import { assessmentOf, depot, holds, PORT, record, SERVER, serverWith } from '../../core/verdicts/verified';
import { GitTrace } from '../../editor/gitTrace';
import { TECH } from '../../support/expectations';
import { lines } from '../../support/repository';
import { labels, named, rowsIn, sidebarOn, under, windowOn } from '../window';

const TOUCHED = 'Touched by code changes';
const PAGE = lines('- The API listens on port 8080.', '- `ParcelQueue` holds **parcels**.', '- It is fast.');
const EDITS = {
  [SERVER]: serverWith('app.listen(9090);'),
  'src/queue.ts': 'export class ParcelQueue extends Set {}\n',
};

const truthOn = async (root: string) => under(await sidebarOn(root), 'True');

async function verifiedDepot() {
  const project = depot({ [TECH]: PAGE });
  await record(project, holds('8080', PORT), {
    on: 'rate limit',
    verdict: 'open',
    evidence: [{ absent: 'throttle' }],
  });
  project.commit();
  return project;
}

describe("the sidebar's rows on statements", () => {
  it('say how much was checked, and lead on while any is due', async () => {
    const project = await verifiedDepot();
    const before = named(await sidebarOn(project.root), 'True');
    assert.equal(before.description, '2 of 4 verified');
    assert.deepEqual(named(before.children, '2 lines are unverified. Verify…').action, {
      command: 'memoryBank.verify',
      on: {},
    });
    await record(
      project,
      { on: 'fast', verdict: 'skip' },
      { on: 'parcels', verdict: 'wrong', why: 'No.', evidence: [PORT] },
    );
    const after = named(await sidebarOn(project.root), 'True');
    assert.deepEqual(
      [after.description, ...labels(after.children)],
      ['1 wrong · 2 of 4 verified', '1 line is wrong. Fix…'],
    );
  });

  it('name what an edit touched, with the way to verify just that', async () => {
    const project = await verifiedDepot();
    assert.ok(!labels(await truthOn(project.root)).includes(TOUCHED));
    const [verify, ...touched] = named(await truthOn(project.write(EDITS).root), TOUCHED).children;
    assert.deepEqual(
      touched.map(({ label, action, tooltip }) => [label, action, tooltip?.split('\n').at(-1)]),
      [
        [
          'The API listens on port 8080.',
          { open: TECH, line: 1 },
          'src/server.ts no longer has the line that was cited.',
        ],
        [
          'ParcelQueue holds parcels.',
          { open: TECH, line: 2 },
          'It names ParcelQueue, which changed in src/queue.ts.',
        ],
      ],
    );
    const ids = [await assessmentOf(project, '8080'), await assessmentOf(project, 'parcels')].map(
      ({ statement }) => statement.id,
    );
    assert.deepEqual(verify.action, { command: 'memoryBank.verify', on: { ids } });
    project.commit();
    assert.deepEqual(labels(named(await truthOn(project.root), TOUCHED).children), [
      'Verify These',
      touched[0].label,
    ]);
  });

  it('leave out a statement that was mended with the code', async () => {
    const project = (await verifiedDepot()).write({ ...EDITS, [TECH]: PAGE.replace('holds', 'is a set of') });
    const { children } = named(await truthOn(project.root), TOUCHED);
    assert.deepEqual(labels(children), ['Verify These', 'The API listens on port 8080.']);
  });

  it('follow typing without a process', async () => {
    const state = await windowOn((await verifiedDepot()).write(EDITS).root);
    await rowsIn(state);
    const [folder] = state.folders;
    const typed = new Map([[TECH, `\n${PAGE.replace('8080', 'ninety')}`]]);
    const trace = new GitTrace();
    try {
      const report = await folder.facts!.withDrafts(typed).withoutGit(checkProject);
      assert.ok(report);
      const rows = await rowsIn({
        ...state,
        folders: [{ ...folder, report, assessments: report.assessments }],
      });
      assert.deepEqual(
        named(under(rows, 'True'), TOUCHED)
          .children.slice(1)
          .map(({ action }) => action),
        [{ open: TECH, line: 3 }],
      );
      assert.deepEqual(trace.ourCalls(), []);
    } finally {
      trace.stop();
    }
  });
});
