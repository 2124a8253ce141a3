import assert from 'node:assert/strict';
import type { Reply, Turn } from '../../src/core/upkeep/verify/conversation';
import { Sitting } from '../../src/core/upkeep/verify/sitting';
import { readDue } from '../../src/workflows/verify';
import { verifyWithModel, type Progress } from '../../src/workflows/verifyWithModel';
import type { Folder } from '../support/repository';
import { answerTo, idsIn, portProject } from '../support/verifying';
import { escape, Escape, scriptedUser } from './scriptedUser';

const textOf = (turn: Turn) =>
  turn.role === 'tools' ? turn.results.map(({ text }) => text).join() : turn.text;
const calling = (name: string, input: object): Reply => ({ text: '', calls: [{ id: 'call', name, input }] });
const dueIn = async (project: Folder) => (await readDue(scriptedUser(project))).queue.length;

/** `respond` gets the text of each turn so far. Returns those of each request. */
async function run(project: Folder, respond: (turns: string[]) => Reply | string, room = 300_000) {
  const requests: string[][] = [];
  const progress: Progress[] = [];
  const reply = async (turns: readonly Turn[]) => {
    requests.push(turns.map(textOf));
    const said = respond(turns.map(textOf));
    return typeof said === 'string' ? { text: said, calls: [] } : said;
  };
  await verifyWithModel(scriptedUser(project), { room, reply }, new Sitting(), (each) => progress.push(each));
  return { requests, progress };
}

describe('verifying with a bare model', () => {
  it('goes through every batch, with what the tools show as evidence', async () => {
    const project = portProject(70);
    const { progress } = await run(project, ([brief, , found]) =>
      found ? answerTo(brief, /server\.ts:2: (.*)/.exec(found)![1]) : calling('search', { text: 'listen' }),
    );
    const { queue, report } = await readDue(scriptedUser(project));
    assert.deepEqual([queue.length, progress.at(-1)], [0, { total: 71, asked: 71, settled: 71 }]);
    assert.equal(report.findings.filter(({ rule }) => rule === 'wrong-statement').length, 1);
  });

  it('lets the model correct a broken answer, and then a refused verdict', async () => {
    const project = portProject(1);
    const { requests } = await run(project, ([brief, ...later]) =>
      later.length === 0
        ? answerTo(brief).slice(0, -9)
        : answerTo(brief, later.length === 2 ? 'server.open(9999, never);' : undefined),
    );
    assert.match(requests[1].at(-1)!, /not valid JSON/);
    assert.match(requests[2].at(-1)!, /^Refused[^]*server\.open/);
    assert.deepEqual([requests.length, await dueIn(project)], [3, 0]);
  });

  it('leaves due what the model never settles, and goes on to the rest', async () => {
    const project = portProject(70);
    const { requests } = await run(project, ([brief]) => answerTo(brief.replace(/\[\w+\] The kettle/, '')));
    assert.match(requests[1].at(-1)!, /^These have no verdict yet: \w{10}$/);
    assert.deepEqual([requests.length, await dueIn(project)], [4, 1]);
  });

  it('gives up on a model that only talks, or only calls tools', async () => {
    const project = portProject(200);
    assert.equal((await run(project, () => 'I cannot help with that.')).requests.length, 6);
    const { requests } = await run(project, () => calling('read', { path: 'src' }));
    assert.ok(requests.length < 60);
    assert.match(requests.at(-1)!.at(-1)!, /Answer now/);
  });

  it("stays within a small model's window", async () => {
    const project = portProject(70, { 'src/long.ts': 'brew();\n'.repeat(5000) });
    const { requests } = await run(
      project,
      (turns) =>
        /Answer now/.test(turns.at(-1)!) ? answerTo(turns[0]) : calling('read', { path: 'src/long.ts' }),
      24_000,
    );
    assert.ok(requests.every((turns) => turns.join('').length <= 24_000));
    assert.equal(await dueIn(project), 0);
  });

  it('keeps the batches that came before a stop', async () => {
    const project = portProject(70);
    let first: string | undefined;
    await assert.rejects(
      run(project, ([brief]) => (first ? escape() : answerTo((first = brief)))),
      Escape,
    );
    assert.equal(await dueIn(project), 71 - idsIn(first!).length);
  });
});
