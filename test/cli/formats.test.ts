import assert from 'node:assert/strict';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import summaries from '../../templates/rule-summaries.json';
import schema from '../fixtures/sarif-2.1.0.schema.json';
import { agentProject, STALE_LINE, TRUE_LINE } from '../support/agentProject';
import { mb } from '../support/cli';
import { TECH } from '../support/expectations';
import { lines, Repository, source } from '../support/repository';

const ODD_NAME = 'memory-bank/setup 技術, 5% #1.md';

describe('mb check --format', () => {
  const project = () => agentProject({ [ODD_NAME]: lines('# Notes', '', STALE_LINE) });

  it('sarif is valid against the 2.1.0 schema', async () => {
    const log = JSON.parse((await mb(project().root, 'check', '--format', 'sarif')).stdout);
    const validate = addFormats(new Ajv({ strict: false })).compile(schema);
    assert.ok(validate(log), JSON.stringify(validate.errors));
    const [{ results, tool }] = log.runs;
    const stale = results.find(({ ruleId }) => ruleId === 'stale-path');
    const { artifactLocation, region } = stale.locations[0].physicalLocation;
    assert.deepEqual(
      [decodeURIComponent(artifactLocation.uri), region.startLine, tool.driver.rules[stale.ruleIndex].id],
      [ODD_NAME, 3, 'stale-path'],
    );
    for (const { id, shortDescription, fullDescription, help } of tool.driver.rules)
      for (const { text } of [shortDescription, fullDescription, help])
        assert.ok(text.startsWith(summaries[id]), id);
    stale.level = 'info';
    assert.ok(!validate(log));
  });

  it('github says in its tenth annotation of a level how many follow, and gives their places in the log', async () => {
    const markers = Array.from({ length: 12 }, (_, at) => `<<<<<<< a\n${at}\n=======\nb\n>>>>>>> b\n`);
    const { root } = agentProject(
      Object.fromEntries(markers.map((text, at) => [`memory-bank/n${at}.md`, text])),
    );
    for (const command of ['check', 'doctor']) {
      const errors = (await mb(root, command, '--format', 'github')).stdout.match(/^::error .*/gm)!;
      assert.equal(errors.length, 13);
      assert.match(errors[9], /^::error title=Memory Bank::3 more of this level/);
      assert.match(errors[12], /::memory-bank\/n\d+\.md:1 .*\[conflict-marker\]$/);
    }
  });

  it('github escapes names, and gives paths from the top of the repository', async () => {
    assert.match(
      (await mb(project().root, 'check', '--format', 'github')).stdout,
      /^::warning file=memory-bank\/setup 技術%2C 5%25 #1\.md,line=3,endLine=3,col=\d+,endColumn=\d+,title=stale-path::src\/guard\.ts /m,
    );
    const nested = new Repository({ 'app/.memorybank.json': '{}', [`app/${TECH}`]: '# Tech\n' });
    assert.match(
      (await mb(nested.path('app'), 'check', '--format', 'github')).stdout,
      /^::warning file=app\/memory-bank\//m,
    );
  });
});

describe('mb check --since', () => {
  const messages = async (root: string, ref: string) =>
    JSON.parse((await mb(root, 'check', '--since', ref, '--format', 'json')).stdout).findings.map(
      ({ message }) => message.split(' ')[0],
    );

  it('reports what the code or the bank made stale since, and not what only moved', async () => {
    const old = lines(
      '# Tech',
      '',
      STALE_LINE,
      TRUE_LINE,
      '- Run `npm run brew`.',
      '- `pourGently()` tips it.',
    );
    const project = agentProject({
      [TECH]: old,
      'package.json': '{ "scripts": { "brew": "x" } }',
      'src/pour.ts': 'export function pourGently() {}\n',
    });
    const base = project.git('rev-parse', 'HEAD');
    assert.equal((await mb(project.root, 'check', '--strict')).status, 1);
    assert.equal((await mb(project.root, 'check', '--strict', '--since', base)).status, 0);

    project.commit({
      [TECH]: old.replace('\n', '\n\nIt is steel.\n'),
      'src/timer.ts': null,
      'src/clock.ts': source('timer'),
    });
    assert.deepEqual(await messages(project.root, base), ['src/timer.ts']);
    const second = project.commit({
      'package.json': '{ "scripts": {} }',
      'src/pour.ts': 'export function tip() {}\n',
    });
    assert.equal((await messages(project.root, 'HEAD~1')).length, 2);
    project.write({ [TECH]: `${project.read(TECH)}- See also \`src/guard.ts\`.\n` });
    assert.deepEqual(await messages(project.root, second), ['src/guard.ts']);
  });

  it('names a commit that git does not know', async () => {
    for (const ref of ['nowhere', '--all']) {
      const { status, stderr } = await mb(agentProject().root, 'check', `--since=${ref}`);
      assert.equal(status, 2);
      assert.match(stderr, /Git knows no commit/);
    }
  });
});
