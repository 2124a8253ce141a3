import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/check/check';
import { updateBrief } from '../../../src/core/upkeep/update/brief';
import { openProject } from '../../../src/node/project';
import { recordVerdicts } from '../../../src/workflows/verify';
import { bankIn, TECH, trueProject } from '../../editor/projects';
import { mb } from '../../support/cli';
import { lines, type Folder } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';

const names = (count: number) =>
  Array.from({ length: count }, (_, at) => `plans/a-rather-long-name-${at}.md`);
const deadLinks = (paths: string[]) => lines('# Tech', '', ...paths.map((path) => `- [Plan](/${path})`));
const namedIn = (brief: string): string[] => brief.match(/plans\/[\w-]+\.md/g) ?? [];

/** As an agent that has only the tool goes through them. */
async function batchesOf(folder: Folder, act?: (brief: string) => void) {
  const briefs: string[] = [];
  let from: string | undefined;
  do {
    const brief = await updateBrief(openProject(folder.root), { pace: 'mcp', from });
    briefs.push(brief);
    act?.(brief);
    from = /`from` set to "(\w+)"/.exec(brief)?.[1];
  } while (from);
  return briefs;
}

describe('the batches of an update', () => {
  const ALL = names(300);
  const crowded = () => trueProject({ [TECH]: deadLinks(ALL), 'plans/now.md': '' });

  for (const [habit, share] of Object.entries({ none: 0, half: 0.5, all: 1 })) {
    it(`name each finding once to an agent that corrects ${habit} of them, and end with verifying`, async () => {
      const project = crowded();
      let left = ALL;
      const briefs = await batchesOf(project, (brief) => {
        const named = namedIn(brief);
        left = left.filter((path) => !named.slice(0, named.length * share).includes(path));
        project.write({ [TECH]: deadLinks(left) });
      });
      assert.deepEqual(briefs.flatMap(namedIn).sort(), ALL.toSorted());
      assert.ok(briefs.length > 2 && briefs.every(({ length }) => length < 8000));
      assert.deepEqual(
        briefs.filter((brief) => brief.includes('verify_batch')),
        briefs.slice(-1),
      );
    });
  }

  it('reach every bank', async () => {
    const dirs = ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}/memory-bank`);
    const project = trueProject(
      ...dirs.map((dir) => ({ ...bankIn(dir), [`${dir}/techContext.md`]: deadLinks(names(1)) })),
    );
    const folders = (await batchesOf(project)).map((brief) => /`(.*?)\/`/.exec(brief)?.[1]);
    assert.deepEqual(folders, dirs);
  });

  it('leave changed evidence to the verify step', async () => {
    const project = trueProject({ 'src/timer.ts': 'export const boilSeconds = 90;\n' });
    const report = () => checkProject(openProject(project.root));
    const { id } = (await report()).assessments.find(({ statement }) =>
      /Boiling/.test(statement.text),
    )!.statement;
    const evidence = [{ path: 'src/timer.ts', quote: 'export const boilSeconds = 90;' }];
    await recordVerdicts(scriptedUser(project), JSON.stringify([{ id, verdict: 'holds', evidence }]));
    project.write({ 'src/timer.ts': 'export const simmer = 5;\n' });
    assert.ok((await report()).findings.some(({ rule }) => rule === 'evidence-changed'));
    assert.doesNotMatch((await batchesOf(project)).join(), /Wrong, and why/);
  });

  it('follow each other on the command line, which refuses a made-up one', async () => {
    const project = crowded();
    const first = (await mb(project.root, 'update', '--prompt')).stdout;
    const call = /`memory-bank-keeper (update [^`]+)`/.exec(first)![1].split(' ');
    const second = namedIn((await mb(project.root, ...call)).stdout);
    assert.ok(second.length > 0 && !second.some((path) => namedIn(first).includes(path)));
    const { status, stderr } = await mb(project.root, 'update', '--from', '2');
    assert.deepEqual([status, /names no batch/.test(stderr)], [2, true]);
  });
});
