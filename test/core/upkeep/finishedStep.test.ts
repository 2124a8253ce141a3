import assert from 'node:assert/strict';
import { inEnglish } from '../../../src/core/base/message';
import { checkProject } from '../../../src/core/check/check';
import { planMoveToWhatWorks } from '../../../src/core/upkeep/finishedStep/move';
import { openProject } from '../../../src/node/project';
import { carryOut } from '../../../src/workflows/carryOut';
import { undo } from '../../../src/workflows/undo';
import { ACTIVE, PROGRESS } from '../../editor/projects';
import { contentsOf, lines, type FileSet } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';
import { depot, PORT, record, statusOf } from '../verdicts/verified';

const steps = (...rows: string[]) => lines('# Active', '', '## Next steps', '', ...rows);
const works = (...rows: string[]) => lines('# Progress', '', '## What Works', '', ...rows);

/** The plan for the step that speaks of listening, once an agent has found it built. */
async function planned(files: FileSet, verdict = 'done') {
  const folder = depot(files);
  await record(folder, { on: 'Listen', verdict, why: 'It listens.', evidence: [PORT] });
  const project = openProject(folder.root);
  const report = await checkProject(project);
  const finding = report.findings.find(({ rule }) => rule === 'wrong-statement');
  assert.ok(finding);
  return { folder, plan: await planMoveToWhatWorks(project, report, finding) };
}

async function moved(files: FileSet) {
  const { folder, plan } = await planned(files);
  assert.ok(plan);
  await carryOut(scriptedUser(folder), plan);
  return [ACTIVE, PROGRESS].filter((file) => folder.has(file)).map((file) => folder.read(file));
}

describe('moving a finished step', () => {
  it('takes it from one page to the other, and one undo brings it back', async () => {
    const { folder, plan } = await planned({
      [ACTIVE]: steps('- [ ] Listen on a port', '- [ ] Add a rate limit'),
      [PROGRESS]: works('- Parcels queue.'),
    });
    const before = contentsOf(folder);
    assert.equal(inEnglish(plan!.title), 'Move to "What Works"');
    assert.deepEqual(
      plan!.changes.map((change) => change.kind === 'edit' && change.movedFrom),
      [undefined, [ACTIVE]],
    );
    await carryOut(scriptedUser(folder), plan!);
    assert.equal(folder.read(ACTIVE), steps('- [ ] Add a rate limit'));
    assert.equal(folder.read(PROGRESS), works('- Parcels queue.', '- Listen on a port'));
    assert.equal(await statusOf(folder, 'Listen'), 'new');
    await undo(scriptedUser(folder, { answers: [true] }));
    assert.deepEqual(contentsOf(folder), before);
  });

  it("follows the style of the list that it joins, and each file's line endings", async () => {
    for (const [step, last, added] of [
      ['- Listen', '* [x] Queue', '* [x] Listen'],
      ['- [ ] Listen', '1. ✅ Queue', '2. ✅ Listen'],
      ['- 🚧 **Listen**', '- Queue ✔️', '- **Listen** ✔️'],
      ['- Listen ⏳', '- [ ] Queue', '- [x] Listen'],
    ]) {
      const crlf = (...rows: string[]) => `\ufeff${works(...rows).replaceAll('\n', '\r\n')}`;
      const [, progress] = await moved({ [ACTIVE]: steps(step), [PROGRESS]: crlf(last) });
      assert.equal(progress, crlf(last, added));
    }
  });

  it('takes the nested lines along, and closes the gap in the numbers', async () => {
    const nested = ['- by TCP', '\t- and TLS', '', '```make', 'run:', '\tnode .', '```'];
    const within = (indent: string) => nested.map((row) => row && indent + row);
    const [active, progress] = await moved({
      [ACTIVE]: steps(
        '1. Sort',
        '',
        '2. Listen',
        ...within('   '),
        '',
        '3. Weigh',
        '   1. Tare',
        '',
        '4. Ship',
      ),
      [PROGRESS]: works('- Queue'),
    });
    assert.equal(active, steps('1. Sort', '', '2. Weigh', '   1. Tare', '', '3. Ship'));
    assert.equal(progress, works('- Queue', '- Listen', ...within('  ')));
  });

  it('keeps the depth of lines that are nested by tabs', async () => {
    const [, progress] = await moved({
      [ACTIVE]: steps('- Listen', '\t- by TCP', '\t\t- and TLS'),
      [PROGRESS]: works('- Queue'),
    });
    assert.equal(progress, works('- Queue', '- Listen', '    - by TCP', '    \t- and TLS'));
  });

  it('moves within a page, and does not repeat what the list says', async () => {
    const page = (done: string[], open: string[]) =>
      lines('## Left to build', '', ...open, '', '## What Works', '', ...done);
    for (const done of [['- Queue'], ['- Queue', '- Listen']])
      assert.equal(
        (await moved({ [PROGRESS]: page(done, ['- Listen', '- Weigh']) }))[1],
        page(['- Queue', '- Listen'], ['- Weigh']),
      );
  });

  it('knows the list by other names, and takes no log entry or open work for it', async () => {
    const others = [
      '## Not working',
      '',
      '- Scales',
      '',
      '## 2025-03-02',
      '',
      '### Completed',
      '',
      '- Labels',
    ];
    const after = async (...rows: string[]) =>
      (await moved({ [ACTIVE]: steps('- [ ] Listen'), [PROGRESS]: lines(...rows) }))[1];
    const features = ['', '## ✅ Completed Features', '', '- Queue'];
    assert.equal(await after(...others, ...features), lines(...others, ...features, '- Listen'));
    assert.equal(await after(...others), lines(...others, '', '## What Works', '', '- [x] Listen'));
  });

  it('stays on its page in a bank with no progress file', async () => {
    assert.deepEqual(await moved({ [ACTIVE]: steps('- Listen', '- Weigh') }), [
      steps('- Weigh', '', '## What Works', '', '- Listen'),
    ]);
  });

  it('is offered for a step that a rule finds done', async () => {
    const project = openProject(depot({ [ACTIVE]: steps('- [ ] Create `src/queue.ts`') }).root);
    const report = await checkProject(project);
    const finding = report.findings.find(({ rule }) => rule === 'done-next-step');
    assert.ok(await planMoveToWhatWorks(project, report, finding!));
  });

  it('is not offered where it would take more than the step, or break something', async () => {
    for (const rows of [
      ['> - Listen'],
      ['Listen on a port.'],
      [`- Listen on a port. Then ${'weigh and sort the parcels, '.repeat(20)}and ship them.`],
      ['<!-- memory-bank-ignore stale-path -->', '- Listen', '- Weigh'],
      ['<!-- USER_BLOCK_START -->', '', '- Listen', '', '<!-- USER_BLOCK_END -->'],
      ['- Listen, as [above](#active)'],
      ['- Listen[^1]', '', '[^1]: By TCP.'],
    ]) {
      const { plan } = await planned({ [ACTIVE]: steps(...rows), [PROGRESS]: works('- Queue') });
      assert.equal(plan, undefined, rows[0]);
    }
    assert.equal((await planned({ [PROGRESS]: works('- [ ] Listen', '- Queue') })).plan, undefined);
    assert.equal((await planned({ [ACTIVE]: steps('- Listen') }, 'wrong')).plan, undefined);
  });

  it('is refused where it would put an ignored page into git', async () => {
    const { folder, plan } = await planned({
      '.gitignore': 'activeContext.md\n',
      [ACTIVE]: steps('- Listen'),
      [PROGRESS]: works('- Queue'),
    });
    await assert.rejects(carryOut(scriptedUser(folder), plan!), /ignore/);
    assert.equal(folder.read(ACTIVE), steps('- Listen'));
  });
});
