import assert from 'node:assert/strict';
import { depot, holds, PORT, record, SERVER, serverWith } from '../core/verdicts/verified';
import { SECRET } from '../support/agentProject';
import { ACTIVE, TECH } from '../support/expectations';
import { Folder, lines, type FileSet } from '../support/repository';
import { started } from './session';

const MOVED = serverWith('app.listen(9090);');
const QUEUE = 'src/queue.ts';
const PAGE = lines('# Tech', '', '- The API listens on port 8080.', '- `ParcelQueue` has no limit.');

async function verified(files: FileSet = {}) {
  const project = depot({ [TECH]: PAGE, ...files });
  await record(project, holds('port', PORT));
  project.commit();
  return project;
}

const namedIn = (told: string) => told.match(/(?<=^- memory-bank\/)\S+/gm) ?? [];

describe('the statements that the stop hook names', () => {
  it('come once each, as fenced data, also after the one reminder and after a commit', async () => {
    const project = await verified();
    const { agent } = await started(project);
    await agent.write(SERVER, MOVED);
    const first = await agent.stop();
    assert.match(
      first,
      /code changed[^]*```text\n- \S+:3 .* was cited\.\n.*port 8080\.\n```\n\nCorrect those/,
    );
    assert.equal(await agent.stop(), '');
    project.commit({ [SERVER]: `${MOVED}stop();\n`, [QUEUE]: 'export class ParcelQueue extends Bounded {}' });
    assert.deepEqual(namedIn(await agent.stop()), ['techContext.md:4']);
    await agent.write(QUEUE, 'export class ParcelQueue extends Ring {}');
    assert.equal(await agent.stop(), '');
  });

  it('come although the agent has edited the bank, but for those that it mended or wrote', async () => {
    const { agent } = await started(await verified());
    await agent.write(SERVER, MOVED);
    await agent.write(QUEUE, 'export class ParcelQueue extends Bounded {}');
    await agent.write(TECH, `${PAGE.replace('has no limit', 'is bounded')}- \`${SERVER}\` starts it.\n`);
    const told = await agent.stop();
    assert.deepEqual(namedIn(told), ['techContext.md:3']);
    assert.doesNotMatch(told, /the memory bank did not/);
  });

  it("are only those of the session's own work", async () => {
    const { agent } = await started((await verified()).write({ [SERVER]: MOVED }));
    await agent.write('src/other.ts', 'export {};');
    assert.deepEqual(namedIn(await agent.stop()), []);
  });

  it('are bounded, hold no secret, and are proposals where the agent must ask', async () => {
    const many = Array.from(
      { length: 60 },
      (_, at) => `- \`${QUEUE}\` has ${SECRET} ${'and more '.repeat(at)}`,
    );
    const { agent } = await started(
      depot({ [TECH]: lines('# Tech', '', ...many), '.memorybank.json': '{ "writing": "ask" }' }),
    );
    await agent.write(QUEUE, 'export {};');
    const told = await agent.stop();
    assert.match(told, /- and 48 more\n```\n\nPropose a correction/);
    assert.ok(told.length < 10_000 && !told.includes(SECRET));
  });

  it('come without git too', async () => {
    const project = new Folder({ [TECH]: PAGE, [ACTIVE]: '# Active\n', [SERVER]: serverWith(PORT.quote) });
    await record(project, holds('port', PORT));
    const { agent } = await started(project);
    await agent.write(SERVER, MOVED);
    const told = await agent.stop();
    assert.deepEqual(namedIn(told), ['techContext.md:3']);
    assert.doesNotMatch(told, /--since/);
  });
});

describe('a verdict that a session records', () => {
  it('is no change of the code, no update of the bank, and no fault of the next edit', async () => {
    const project = depot();
    const { agent } = await started(project);
    const evidence = [{ path: QUEUE, quote: 'export class ParcelQueue {}' }];
    await record(project, { on: 'Parcels', verdict: 'wrong', why: 'It is a queue.', evidence });
    assert.deepEqual([await agent.shell(), await agent.stop()], ['', '']);
    await agent.write('src/other.ts', 'export {};');
    await record(project, holds('port', PORT));
    assert.match(await agent.stop(), /code changed \(`src\/other\.ts`\), and the memory bank did not/);
    assert.equal(await agent.write(ACTIVE, `${project.read(ACTIVE)}- [ ] Add a label\n`), '');
  });
});
