import assert from 'node:assert/strict';
import fs from 'node:fs';
import { verdictsOfAnswer } from '../../../src/core/verdicts/recording/answer';
import { undoLast } from '../../../src/node/writing/undo';
import { confirmStatements } from '../../../src/workflows/verify';
import { SECRET } from '../../support/agentProject';
import { PROGRESS, TECH } from '../../support/expectations';
import { assertNoSecret, IN_COLUMN } from '../../support/plantedSecrets';
import { contentsOf, Folder, lines } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';
import { assessmentOf, depot, holds, ledgerFiles, PORT, record, SERVER, statusOf } from './verified';

describe('an answer', () => {
  const verdict = { id: '0123456789', verdict: 'skip' };
  const json = JSON.stringify({ verdicts: [verdict] }, null, 2);

  it('is read as models send it', () => {
    for (const answer of [
      json,
      json.replaceAll('\n', '\r\n'),
      `Here it is [1 of 2]:\n\n\`\`\`json\n${json}\n\`\`\`\n\nI looked at {two} files.`,
      `I saw:\n\`\`\`ts\nconst a = {};\n\`\`\`\n~~~\n${json}\n~~~`,
      `Done: ${JSON.stringify({ verdicts: [verdict] })}`,
      JSON.stringify([verdict]),
      JSON.stringify(verdict),
      '{"verdicts": [ // the only one\n{"id":"0123456789","verdict":"skip",},]}',
    ])
      assert.deepEqual(JSON.parse(JSON.stringify(verdictsOfAnswer(answer))), [verdict], answer);
  });

  it('is thrown out whole when it is broken or huge', () => {
    const errors: [string, RegExp][] = [
      ['', /no list of "verdicts"/],
      ['All of it is right.', /no list of "verdicts"/],
      ['{"verdicts": "all"}', /no list of "verdicts"/],
      [json.slice(0, -8), /not valid JSON at line 6/],
      [`\`\`\`\n${json}\n\`\`\`\n\`\`\`\n${json.slice(0, -8)}\n\`\`\``, /not valid JSON/],
      [`{"verdicts":${'['.repeat(100_000)}}`, /no list of "verdicts"/],
      ['~'.repeat(2_000_000), /no list of "verdicts"/],
      [' '.repeat(3_000_000), /over the limit/],
      [JSON.stringify(Array(5001).fill(verdict)), /over the limit/],
    ];
    for (const [answer, error] of errors) assert.throws(() => verdictsOfAnswer(answer), error);
  });
});

describe('recording', () => {
  it('takes "done" and "open" for nothing that is listed as built', async () => {
    const project = depot({
      [PROGRESS]: lines(
        ...['# Progress', '## ✅ What works', '### Desk', '- Weighing', '- [ ] Stamping'],
        ...['## Current focus', '- Labelling', '- [x] Sealing'],
      ),
    });
    const done = (on: string) => ({ on, verdict: 'done', why: 'It is built.', evidence: [PORT] });
    const open = (on: string) => ({ on, verdict: 'open', evidence: [{ absent: 'scales' }] });
    for (const verdictOn of [done, open]) {
      const { accepted, refused } = await record(project, verdictOn('Weighing'), verdictOn('Sealing'));
      assert.deepEqual(
        [accepted, refused.map(({ reason }) => /listed as built/.test(reason))],
        [[], [true, true]],
      );
      assert.deepEqual((await record(project, verdictOn('Stamping'), verdictOn('Labelling'))).refused, []);
    }
  });

  it('refuses each verdict that does not stand up, says why, and writes nothing', async () => {
    const outside = new Folder({ 'other.ts': 'app.listen(8080);' });
    const project = depot({
      'README.md': 'The port is 8080.\n',
      '.clinerules/ports.txt': 'The port is 8080.\n',
      'src/keys.ts': lines(`const token = '${SECRET}';`, `const password = '${IN_COLUMN}'; // for the desk`),
      'demo/queue.ts': '',
      'src/old.ts': lines('/*', PORT.quote, '*/'),
      'src/rateLimit/index.ts': '// TODO: throttling\n',
    });
    fs.symlinkSync(outside.path('other.ts'), project.path('src/out.ts'));
    fs.symlinkSync(project.path(TECH), project.path('src/page.ts'));
    const citing = (path: string, quote = PORT.quote) => holds('port', { path, quote });
    const absent = (name: string) => ({ on: 'rate limit', verdict: 'open', evidence: [{ absent: name }] });
    const wrong = { on: 'port', verdict: 'wrong', why: 'It is another.', evidence: [PORT] };
    const cases: [Parameters<typeof record>[1], RegExp][] = [
      [holds('ffffffffff', PORT), /Unknown id/],
      [{ on: 'port', verdict: 'true' }, /one of: holds, wrong/],
      [{ on: 'port', verdict: 'confirmed' }, /one of: holds, wrong/],
      [{ on: 'port', verdict: 'constructor' }, /one of: holds, wrong/],
      [holds('port'), /needs evidence/],
      [{ ...wrong, why: ' ' }, /needs "why"/],
      [{ ...wrong, why: 7 }, /"why" must be a string/],
      [{ ...wrong, evidence: [{ path: SERVER }] }, /needs a quote/],
      [{ ...wrong, verdict: 'unsupported' }, /needs an "absent" name/],
      [{ ...wrong, why: `It is ${SECRET}` }, /"why" holds a secret/],
      [{ ...wrong, replacement: `Use ${SECRET}` }, /"replacement" holds a secret/],
      [{ ...wrong, replacement: 'Port \u202e0808' }, /invisible/],
      [holds('port', ...Array(11).fill(PORT)), /at most 10/],
      [holds('port', { quote: PORT.quote }), /Each piece of evidence/],
      [citing('depot/SRC/queue.ts'), /Did you mean src\/queue.ts/],
      [citing('src/old.ts'), /commented out in src\/old.ts/],
      [citing(SERVER, 'app.listen(3000);'), /not in src\/server.ts/],
      [citing(SERVER, 'app.listen(80'), /not in src\/server.ts/],
      [citing('src/queue.ts'), /not in src\/queue.ts/],
      ...['}', 'export const', 'app', '8080'].map((quote): (typeof cases)[0] => [
        citing(SERVER, quote),
        /trivial/,
      ]),
      [citing(SERVER, 'route '.repeat(200)), /over 500/],
      [citing('server.ts'), /Did you mean src\/server.ts/],
      [citing('src/none.ts'), /does not exist/],
      [citing('src'), /cannot be quoted/],
      ...['../other.ts', 'src/../../other.ts', outside.path('other.ts'), 'C:\\other.ts', 'src/out.ts'].map(
        (path): (typeof cases)[0] => [citing(path), /outside the project/],
      ),
      ...[TECH, 'memory-bank', 'AGENTS.md', '.clinerules/ports.txt', 'src/page.ts', '.git/config', '.'].map(
        (path): (typeof cases)[0] => [holds('port', { path }), /is no evidence/],
      ),
      [citing('README.md', 'The port is 8080.'), /is documentation/],
      [citing('src/keys.ts', `const token = '${SECRET}';`), /holds a secret/],
      [citing('src/keys.ts', `'${IN_COLUMN}'`), /holds a secret/],
      [citing('src/keys.ts', 'const password ='), /holds a secret/],
      [absent('parcelqueue'), /present in src\/queue.ts/],
      [absent('Throttling'), /present in src\/rateLimit\/index.ts/],
      [absent('RateLimit'), /present in src\/rateLimit\/index.ts/],
      [absent('README.md'), /present in README.md/],
      [absent('x'), /one name/],
    ];
    const { accepted, plan } = await record(project);
    assert.deepEqual([accepted, plan.changes], [[], []]);
    const { refused } = await record(
      project,
      ...cases.filter(([{ verdict }]) => verdict !== 'open').map(([each]) => each),
    );
    for (const [each] of cases.filter(([{ verdict }]) => verdict === 'open'))
      refused.push(...(await record(project, each)).refused);
    assert.equal(refused.length, cases.length);
    cases.forEach(([each, reason], at) => assert.match(refused[at].reason, reason, JSON.stringify(each)));
    assertNoSecret(JSON.stringify(refused), 'a refusal');
    assert.deepEqual(ledgerFiles(project), []);
  });

  it('accepts evidence as models really give it', async () => {
    const project = depot({ 'deps.txt': 'fake-redis\nredis\n' });
    const forms = [
      { path: './src/server.ts', quote: '\t\tapp.listen( 8080 )' },
      { path: 'src\\server.ts', quote: '14: app.listen(8080);' },
      { path: project.path(SERVER), quote: '`app.listen(8080);`' },
      { file: 'src/server.ts:14', quote: 'function start() {\r\n    app.listen(8080);' },
      { path: 'src/', quote: null },
      { path: 'deps.txt', quote: 'redis' },
    ];
    const { refused } = await record(
      project,
      { ...holds('port', ...forms), verdict: ' Holds', why: null },
      { on: 'rate limit', verdict: 'open', absent: '`RateLimiter`' },
      { on: 'Parcels', verdict: 'holds', evidence: { path: 'src/queue.ts', quote: 'class ParcelQueue' } },
    );
    assert.deepEqual(refused, []);
    const { status, sightings } = await assessmentOf(project, 'port');
    assert.deepEqual(
      [status, sightings.map(({ start }) => start?.line)],
      ['verified', [14, 14, 14, 13, undefined, 1]],
    );
    assert.deepEqual(
      [await statusOf(project, 'rate limit'), await statusOf(project, 'Parcels')],
      ['verified', 'verified'],
    );
  });

  it('keeps the good ones beside a refused one, changes nothing the second time, and is undone exactly', async () => {
    const project = depot();
    const before = contentsOf(project);
    const verdicts = [holds('port', PORT), holds('Parcels', { path: 'gone.ts' })];
    const { accepted, refused } = await record(project, ...verdicts);
    assert.deepEqual([accepted.length, refused.length, ledgerFiles(project).length], [1, 1, 1]);
    assert.deepEqual((await record(project, ...verdicts)).plan.changes, []);
    await undoLast(project.root);
    assert.deepEqual(contentsOf(project), before);
  });

  it('lets two writers replace the same verdict at once', async () => {
    const project = depot();
    await record(project, { on: 'port', verdict: 'skip' });
    await Promise.all([
      record(project, holds('port', PORT)),
      record(project, holds('port', { path: SERVER })),
    ]);
    assert.equal(await statusOf(project, 'port'), 'verified');
  });

  it('works without git', async () => {
    const project = new Folder({
      [SERVER]: 'app.listen(8080);\n',
      [TECH]: '- The port is 8080.\n- There is no cache.\n',
      'memory-bank/progress.md': '',
    });
    await record(project, holds('port', PORT), holds('no cache', { absent: 'redis' }));
    assert.deepEqual(
      [await statusOf(project, 'port'), await statusOf(project, 'no cache')],
      ['verified', 'verified'],
    );
    project.write({ 'src/cache.ts': 'useRedis();\n' });
    assert.equal(await statusOf(project, 'no cache'), 'evidence-changed');
  });

  it('holds to "This is right" through changes of the code and later verdicts, until the line is reworded', async () => {
    const project = depot();
    const wrong = { on: 'Parcels', verdict: 'wrong', why: 'It is a queue.', evidence: [PORT] };
    await record(project, wrong);
    await confirmStatements(scriptedUser(project), [(await assessmentOf(project, 'Parcels')).statement.id]);
    assert.match((await record(project, wrong)).refused[0].reason, /marked this statement as right/);
    project.commit({ [SERVER]: 'nothing();\n' });
    assert.equal(await statusOf(project, 'Parcels'), 'verified');
    project.write({ [TECH]: '- Parcels wait in a heap.\n' });
    assert.equal(await statusOf(project, 'Parcels'), 'new');
  });
});
