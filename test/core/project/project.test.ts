import assert from 'node:assert/strict';
import childProcess from 'node:child_process';
import { mock } from 'node:test';
import { checkProject, type Report } from '../../../src/core/check/check';
import { openProject } from '../../../src/node/project';
import { TECH } from '../../support/expectations';
import { lines, Repository, source } from '../../support/repository';

const PAGE = lines('# Tech', '', '## Stack', '', '- Sessions are checked in `src/guard.ts`.');

/** What is typed, and the warning that it earns once git has been asked. */
const NAMES = {
  symbol: ['- `startHeating()` heats.', 'stale-symbol'],
  path: ['- Heat is made in `src/heat.ts`.', 'stale-path'],
  dependency: ['- **Express**: serves the pages.', 'stale-dependency'],
};

const rulesOf = ({ findings }: Report) =>
  findings.map(({ rule }) => rule).filter((rule) => /^stale/.test(rule));

async function editing() {
  const repository = new Repository(
    {
      [TECH]: PAGE,
      'package.json': '{"dependencies":{"express":"4.0.0"}}',
      'src/guard.ts': source('guard'),
      'src/heat.ts': `${source('heat')}export function startHeating() {}\n`,
      'src/timer.ts': source('timer'),
      // It looks like a link that git has checked out as text.
      'docs/next.md': 'later.md',
    },
    { 'src/guard.ts': null },
    { 'package.json': '{}\n', 'src/heat.ts': null, 'src/warm.ts': source('heat') },
  );
  let text = PAGE;
  const textOf = (file: string) => (file === repository.path(TECH) ? text : undefined);
  const project = openProject(repository.root, { buffers: { textOf, edit: async () => {} } });
  await checkProject(project);

  /** The check after a keystroke, which must start no process. */
  async function type(line: string) {
    text = `${PAGE}${line}\n`;
    const starts = (['spawn', 'spawnSync', 'execFile'] as const).map((name) =>
      mock.method(childProcess, name),
    );
    const report = await project.withoutGit(checkProject).finally(() => mock.restoreAll());
    assert.deepEqual(
      starts.flatMap((start) => start.mock.calls.map((call) => call.arguments[1])),
      [],
    );
    return report;
  }
  return { project, type };
}

describe('a check without git, as after a keystroke', () => {
  it('is whole for prose, and for names that the listing settles', async () => {
    const { project, type } = await editing();
    const report = await type('- Time is kept in `src/timer.ts`, [for now](../docs/next.md#soon).');
    assert.deepEqual(report?.findings, (await checkProject(project)).findings);
  });

  for (const [kind, [line, rule]] of Object.entries(NAMES)) {
    it(`gives no result for a new ${kind}, and leaves it to the next full check`, async () => {
      const { project, type } = await editing();
      for (let length = 1; length < line.length; length += 1) await type(line.slice(0, length));
      assert.ok(!(await type(line)));
      const whole = await checkProject(project);
      assert.deepEqual(rulesOf(whole), ['stale-path', rule]);
      assert.deepEqual((await type(line))?.findings, whole.findings);
    });
  }
});
