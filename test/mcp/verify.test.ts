import assert from 'node:assert/strict';
import fs from 'node:fs';
import { assessmentOf, depot, ledgerFiles, PORT, SERVER, serverWith } from '../core/verdicts/verified';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { Folder, lines } from '../support/repository';
import { call, client, connect, toolNames } from './client';

const idOf = async (project: Folder, words: string) => (await assessmentOf(project, words)).statement.id;

describe('verifying through MCP', () => {
  afterEach(() => client.close());

  it('names a page that it cannot read', async () => {
    const project = depot();
    fs.appendFileSync(project.path(TECH), Buffer.from([0xe9]));
    await connect(project);
    assert.match(await call('verify_batch', { pages: [TECH] }), /techContext\.md cannot be read/);
  });

  it('gives a batch, refuses a bad verdict alone, takes its correction and shows the result', async () => {
    const project = depot();
    const [port, list, limit] = await Promise.all(
      ['port', 'Parcels', 'limit'].map((on) => idOf(project, on)),
    );
    await connect(project);
    assert.match(await call('check'), /0 of 3 statements verified, 3 due\. `verify_batch`/);
    assert.match(await call('verify_batch'), new RegExp(`\\[${port}\\][^]*\`verify_record\``));
    const wrong = (quote: string) => ({
      id: list,
      verdict: 'wrong',
      why: 'It is a queue.',
      evidence: [{ path: 'src/queue.ts', quote }],
    });
    const first = await call('verify_record', {
      verdicts: [
        { id: port, verdict: 'holds', why: null, evidence: PORT },
        wrong('export class ParcelStack {}'),
        { id: limit, verdict: 'perhaps' },
        7,
      ],
    });
    assert.match(first, new RegExp(`^Verdicts: 1 recorded, 3 refused[^]*${list}: [^]*${limit}: [^]*#4: `));
    const second = await call('verify_record', {
      verdicts: [wrong('export class ParcelQueue {}'), { id: limit, verdict: 'skip' }],
    });
    for (const answer of [second, await call('check')])
      assert.match(
        answer,
        /techContext\.md:4 warning \[wrong-statement\][^]*1 of 3 statements verified, 1 wrong/,
      );
    assert.match(await call('verify_batch'), /^Nothing is due\. 1 of 3/);
    await mb(project.root, 'undo');
    assert.match(await call('verify_batch'), /^Verify 2 statements/);
  });

  it('shows the shape of a verdict, and takes it in the forms that models send', async () => {
    const project = depot();
    await connect(project);
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'verify_record');
    assert.match(JSON.stringify(tool?.inputSchema), /"type":"array".*"evidence".*"required":\["verdicts"\]/);
    assert.equal(tool?.annotations?.readOnlyHint, false);
    for (const verdicts of ['[{"id":', null, 'All of them hold.', 7])
      assert.match(await call('verify_record', { verdicts }), /^Error: .*Nothing was recorded/);
    assert.deepEqual(ledgerFiles(project), []);
    const one = { id: await idOf(project, 'port'), verdict: 'holds', evidence: [PORT] };
    const [list, whole] = [[one], { verdicts: [one] }];
    for (const verdicts of [JSON.stringify(list), `\`\`\`json\n${JSON.stringify(whole)}\n\`\`\``, whole, one])
      assert.match(await call('verify_record', { verdicts }), /^Verdicts: 1 recorded, 0 refused/);
  });

  it('lets calls that arrive at once take turns', async () => {
    const project = depot();
    const ids = await Promise.all(['port', 'Parcels'].map((on) => idOf(project, on)));
    await connect(project);
    const answers = await Promise.all([
      ...ids.map((id) => call('verify_record', { verdicts: [{ id, verdict: 'skip' }] })),
      call('verify_batch'),
    ]);
    assert.match(answers.join('\n'), /2 due[^]*1 due[^]*Verify 1 statement/);
  });

  it('narrows a batch to pages, or to a change', async () => {
    const project = depot();
    await connect(project);
    assert.match(await call('verify_batch', { pages: ['techContext'], since: '' }), /^Verify 2 statements/);
    assert.match(await call('verify_batch', { pages: [], since: 'HEAD' }), /^Nothing of that is due/);
    project.write({ [SERVER]: serverWith('app.listen(9090);') });
    assert.match(await call('verify_batch', { since: 'HEAD' }), /^Verify 1 statement[^]*port 8080/);
    assert.match(await call('verify_batch', { pages: [SERVER] }), /^Error: .* not a readable file/);
    assert.match(await call('verify_batch', { since: '--all' }), /^Error: Git knows no commit/);
  });

  it('asks for no recording with --read-only', async () => {
    await connect(depot(), '--read-only');
    assert.ok(!(await toolNames()).includes('verify_record'));
    const batch = await call('verify_batch');
    assert.match(batch, /port 8080[^]*read-only/);
    assert.doesNotMatch(batch + JSON.stringify(await client.listTools()), /verify_record|--record/);
  });

  it("verifies a package's own bank with --any-project", async () => {
    const repository = depot({
      [`packages/lid/${TECH}`]: lines('# Tech', '', '- The hinge turns 90 degrees.'),
      [`packages/lid/${ACTIVE}`]: lines('# Active'),
      'packages/lid/hinge.ts': lines('export const angle = 90;'),
    });
    await connect(new Folder(), '--any-project');
    const project = repository.path('packages/lid');
    for (const pages of [undefined, [TECH]])
      assert.match(await call('verify_batch', { project, pages }), /^Verify 1 statement[^]*hinge turns/);
    const evidence = [{ path: 'hinge.ts', quote: 'export const angle = 90;' }];
    const verdicts = [{ id: await idOf(repository, 'hinge'), verdict: 'holds', evidence }];
    assert.match(await call('verify_record', { project, verdicts }), /1 recorded[^]*1 of 1 statements/);
    assert.equal(ledgerFiles(repository).length, 1);
  });
});
