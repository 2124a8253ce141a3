import assert from 'node:assert/strict';
import fs from 'node:fs';
import { depot, ledgerFiles, PORT, SERVER, serverWith } from '../core/verdicts/verified';
import { mb, runMb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { contentsOf, Folder } from '../support/repository';

const jsonOf = async ({ root }: Folder, ...args: string[]) =>
  JSON.parse((await mb(root, ...args, '--format', 'json')).stdout);
const send = ({ root }: Folder, verdicts: object[], ...args: string[]) =>
  runMb(['verify', '--record', '-', ...args], { cwd: root, input: JSON.stringify({ verdicts }) });

describe('mb verify', () => {
  it('does not pass over a page that it cannot read in silence', async () => {
    const project = depot();
    fs.appendFileSync(project.path(TECH), Buffer.from([0xe9]));
    assert.match((await mb(project.root, 'verify', TECH)).stdout, /techContext\.md cannot be read/);
  });

  it('lists what is due and prints a brief, and writes nothing', async () => {
    const project = depot();
    const before = contentsOf(project);
    const { version, counts, due } = await jsonOf(project, 'verify');
    assert.deepEqual([version, counts], [1, { statements: 3, verified: 0, wrong: 0, due: 3 }]);
    const { id, ...second } = due[1];
    assert.deepEqual(second, {
      file: TECH,
      line: 3,
      endLine: 3,
      text: 'The API listens on port 8080.',
      reason: 'new',
    });
    assert.ok((await mb(project.root, 'verify')).stdout.includes(`[${id}] The API listens`));
    assert.deepEqual(
      (await jsonOf(project, 'verify', 'activeContext')).due.map(({ file }) => file),
      [ACTIVE],
    );
    assert.deepEqual(contentsOf(project), before);
  });

  it('records the good verdicts, names the refused ones, and then check says how much was checked', async () => {
    const project = depot();
    assert.match((await mb(project.root, 'check')).stdout, /0 of 3 statements verified, 3 due\. "mb verify"/);
    const [step, port, list] = (await jsonOf(project, 'verify')).due.map(({ id }) => id);
    const wrong = {
      id: list,
      verdict: 'wrong',
      why: 'It is a queue.',
      evidence: [{ path: 'src/queue.ts', quote: 'class ParcelQueue' }],
    };
    const verdicts = [{ id: port, verdict: 'holds', evidence: [PORT] }, wrong, { id: step, verdict: 'open' }];
    await send(project, verdicts, '--dry-run');
    assert.deepEqual(ledgerFiles(project), []);
    const first = await send(project, verdicts);
    assert.equal(first.status, 1);
    assert.match(first.stdout, new RegExp(`It is a queue[^]*2 recorded, 1 refused[^]*${step}: "open" needs`));
    assert.equal((await send(project, [{ id: step, verdict: 'skip' }])).status, 0);
    assert.match(
      (await mb(project.root, 'verify')).stdout,
      /^Nothing is due\. 1 of 3 statements verified, 1 wrong, 1 not settled by code\.$/m,
    );
    assert.equal((await mb(project.root, 'check', '--strict')).status, 1);

    assert.match(
      (await mb(project.root, 'verify', '--confirm', 'techContext.md:4')).stdout,
      /right: Parcels wait/,
    );
    project.write({ [SERVER]: serverWith('app.listen(9090);') });
    assert.deepEqual((await jsonOf(project, 'check')).verification, {
      statements: 3,
      verified: 1,
      wrong: 0,
      due: 1,
    });
    assert.equal((await jsonOf(project, 'verify')).due[0].reason, 'evidence-changed');
  });

  it('reads an answer as PowerShell saves it', async () => {
    const project = depot();
    const [{ id }] = (await jsonOf(project, 'verify')).due;
    const answer = new Folder({
      'a.json': Buffer.from(`\uFEFF{"verdicts":[{"id":"${id}","verdict":"skip"}]}\r\n`, 'utf16le'),
    });
    assert.equal((await jsonOf(project, 'verify', '--record', answer.path('a.json'))).recorded, 1);
  });

  it('exits with 2 on a wrong call or a broken answer, and changes nothing', async () => {
    const project = depot({
      'cut.json': '{"verdicts":[{"id":',
      'huge.json': ' '.repeat(3_000_000),
      'bin.json': Buffer.from([0xff]),
    });
    const before = contentsOf(project);
    for (const [args, error] of [
      [['--record', 'cut.json'], /not valid JSON/],
      [['--record', 'huge.json'], /over the limit/],
      [['--record', 'bin.json'], /not UTF-8/],
      [['--record', 'none.json'], /no such file/],
      [['--confirm', 'techContext.md'], /Name a page and a line/],
      [['--confirm', 'techContext.md:1'], /no statement at/],
      [['nowhere.md'], /not a readable file/],
    ] as const) {
      const { status, stderr } = await mb(project.root, 'verify', ...args);
      assert.deepEqual([status, error.test(stderr)], [2, true], stderr);
    }
    assert.deepEqual(contentsOf(project), before);
    assert.equal((await mb(new Folder().root, 'verify')).status, 2);
  });
});
