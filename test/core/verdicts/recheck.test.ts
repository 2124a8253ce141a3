import assert from 'node:assert/strict';
import { inEnglish } from '../../../src/core/base/message';
import { changeSince } from '../../../src/core/project/changeSince';
import { countsOf } from '../../../src/core/verdicts/assessment';
import { placeOfNewQuote, placeOfQuote } from '../../../src/core/verdicts/evidence/quotes';
import { touchedBy } from '../../../src/core/verdicts/touched';
import { openProject } from '../../../src/node/project';
import { findingsIn, TECH } from '../../support/expectations';
import { lines } from '../../support/repository';
import { assessmentOf, depot, holds, PORT, record, reportOn, SERVER, serverWith, statusOf } from './verified';

describe('a quote', () => {
  it('is found again whatever the white space, the comma or a comment after it', () => {
    for (const [text, quote] of [
      ['\t\tapp.listen( 8080 )\r\n', 'app.listen(8080);'],
      ['app.listen(\n  8080\n); // start', 'app.listen(8080);'],
      ['{ "vite": "5",\n}', '"vite": "5"'],
      ['// port = 80\nport = 80  # usual', 'port = 80'],
      ['  # port = 80', '# port = 80'],
      ['/**\n * port = 80\n */', '* port = 80'],
      ['/* old */\nport = 80\n/* new */', 'port = 80'],
      ["from = 'src/*'\nport = 80\nto = '**/out'", 'port = 80'],
      ['/*\n  port = 80', 'port = 80'],
    ])
      assert.ok(placeOfQuote(text, quote), text);
  });

  it('is not found where the line has come to mean something else', () => {
    for (const text of [
      'port = 8080',
      'export = 80',
      '/*\r\nport = 80\r\n*/',
      '  {/* was\n  port = 80\n  */}',
      '<!--\nport = 80\n-->',
      'port = 80 * 100',
      '// port = 80',
      'a() # port = 80',
      'port = 80.5',
    ])
      assert.equal(placeOfQuote(text, 'port = 80'), undefined, text);
  });

  it('is widened, when it is recorded, to what will be found again', () => {
    for (const [text, quote, widened] of [
      ['  class Van extends Cart {', 'class Van', 'class Van extends Cart {'],
      ['  // sorts by weight', 'sorts by', '  // sorts by weight'],
      ['{"a":"^18.2.0","b":1}', '"a":"^18', '"a":"^18.2.0"'],
    ]) {
      const { start, end } = placeOfNewQuote(text, quote)!.place;
      assert.equal(text.slice(start, end), widened);
      assert.ok(placeOfQuote(text, widened));
    }
  });
});

describe('rechecking', () => {
  it('follows a line that moves, and a file that is renamed before or after a commit', async () => {
    const project = depot();
    await record(project, holds('port', PORT));
    const moved = `// Starts it.\n${project.read(SERVER)}`;
    const placeNow = async () => {
      const { status, sightings } = await assessmentOf(project, 'port');
      return [status, sightings[0].path, sightings[0].start?.line];
    };
    project.write({ [SERVER]: null, 'api/main.ts': moved });
    assert.deepEqual(await placeNow(), ['verified', 'api/main.ts', 15]);
    project.commit();
    project.commit({ 'api/main.ts': null, 'api/start.ts': moved });
    assert.deepEqual(await placeNow(), ['verified', 'api/start.ts', 15]);
  });

  it('makes a statement due again when any of its evidence breaks, and verified when that is back', async () => {
    const project = depot();
    await record(
      project,
      { on: 'port', verdict: 'wrong', why: 'Not so.', evidence: [{ path: 'src' }, PORT] },
      holds('Parcels', { path: 'src/queue.ts' }),
      { on: 'rate limit', verdict: 'open', evidence: [{ absent: 'RateLimiter' }] },
    );
    project.commit();
    project.write({ [SERVER]: serverWith('app.listen(9090);', 'new RateLimiter();'), 'src/queue.ts': null });
    assert.deepEqual(
      (await findingsIn(project, 'evidence-changed')).map(({ severity, text }) => `${severity} ${text}`),
      [
        'src/server.ts no longer has the line that was cited.',
        'src/queue.ts is gone.',
        'The code now has "RateLimiter".',
      ].map((change) => `info This is due to be verified again. ${change}`),
    );
    assert.deepEqual(await findingsIn(project, 'wrong-statement'), []);
    assert.deepEqual(countsOf((await reportOn(project)).assessments), {
      statements: 3,
      verified: 0,
      wrong: 0,
      due: 3,
    });
    project.git('checkout', '.');
    assert.deepEqual(countsOf((await reportOn(project)).assessments), {
      statements: 3,
      verified: 2,
      wrong: 1,
      due: 0,
    });
  });

  it('neither trusts nor doubts evidence that cannot be read, and says so', async () => {
    const project = depot();
    await record(project, holds('port', PORT));
    project.write({ [SERVER]: Buffer.from([0, 1, 2]) });
    const { notices, findings } = await reportOn(project);
    assert.equal(await statusOf(project, 'port'), 'unchecked');
    assert.ok(!findings.some(({ statement }) => statement));
    assert.match(notices.map(inEnglish).join(), /do not count as verified: 1/);
  });

  it('does not ask about what a rule proves false, or the user has silenced', async () => {
    const project = depot({
      [TECH]: lines(
        '- Parcels wait in `src/queue.ts`.',
        '- Vans are blue. <!-- memory-bank-ignore wrong-statement -->',
      ),
    });
    await record(project, holds('Parcels', { path: 'src/queue.ts' }));
    project.commit({ 'src/queue.ts': null });
    const { assessments, findings } = await reportOn(project);
    assert.deepEqual(
      assessments.map(({ status }) => status),
      ['refuted', 'new'],
    );
    assert.deepEqual(
      findings
        .filter(({ line, file, isWholeFile }) => file === TECH && line === 1 && !isWholeFile)
        .map(({ rule }) => rule),
      ['stale-path'],
    );
  });

  it('names the statements that a change touches, and no others', async () => {
    const project = depot({
      'src/van.ts': lines(
        'export const maxLoad = 40;',
        'export const vanPort = 7070;',
        'export const topSpeed = 90;',
      ),
      [TECH]: lines(
        ...[
          '- The API listens on port 8080.',
          '- Parcels wait in a list.',
          '- `maxLoad` is forty.',
          '- Vans answer on 7070.',
        ],
        ...['- `topSpeed` is ninety.', '- van.ts has the limits.', '- `ParcelQueue` is a class.'],
      ),
    });
    await record(
      project,
      holds('API', PORT),
      holds('Parcels', { path: 'src/queue.ts', quote: 'class ParcelQueue {' }),
    );
    project.commit({ 'src/queue.ts': 'export class ParcelQueue extends List {}\n' });
    project.commit({ [SERVER]: serverWith('app.listen(9090);') });
    project.write({ 'src/van.ts': project.read('src/van.ts').replace('40', '50').replace('7070', '7171') });
    const opened = openProject(project.root);
    const touched = await touchedBy(
      opened,
      (await reportOn(project)).assessments,
      await changeSince(opened, 'HEAD~1'),
    );
    assert.deepEqual(
      touched.map(({ assessment }) => assessment.statement.line),
      [1, 3, 4, 6],
    );
  });
});
