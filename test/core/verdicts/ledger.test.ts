import assert from 'node:assert/strict';
import fc from 'fast-check';
import { inEnglish } from '../../../src/core/base/message';
import { ledgerFileOf, lineOf, parseLedgerFile } from '../../../src/core/verdicts/ledger/format';
import { LEDGER } from '../../../src/core/verdicts/places';
import { undoLast } from '../../../src/node/writing/undo';
import { ACTIVE, TECH } from '../../support/expectations';
import { runs } from '../../support/properties';
import { contentsOf, lines, Repository } from '../../support/repository';
import { assessmentOf, depot, holds, ledgerFiles, PORT, record, reportOn, statusOf } from './verified';

const wrong = (why: string) => ({ on: 'port', verdict: 'wrong', why, evidence: [PORT] });

describe('the ledger', () => {
  it('merges two branches that each replace the same verdicts, and the newest counts', async () => {
    const project = depot();
    const why =
      'The server starts on another port than the page says, as the call in its start function shows. '.repeat(
        3,
      );
    await record(project, wrong(`${why}0`));
    project.commit();
    project.git('branch', 'other');
    await record(project, wrong(`${why}1`), { on: 'Parcels', verdict: 'skip' });
    project.commit();
    project.git('checkout', '-q', 'other');
    await record(project, wrong(`${why}2`));
    project.commit();
    project.git('merge', '--no-edit', 'main');
    assert.equal((await assessmentOf(project, 'port')).entry?.why, `${why}2`);
    assert.equal(await statusOf(project, 'Parcels'), 'skipped');
  });

  it('never has a file that git takes for the rename of another', () => {
    const sizes = fc.array(fc.integer({ min: 0, max: 3000 }), { minLength: 1, maxLength: 8 });
    const samples = fc.sample(sizes, runs(17, 40));
    const filesAt = (time: string) =>
      samples.map((own, at) => {
        const rows = own.map((size, row) => {
          const replacement = Array.from({ length: size / 6 }, (_, word) => `語${row * word}`).join(' ');
          return lineOf({ time, id: '0123456789', verdict: 'skip', replacement });
        });
        return [`${time.slice(0, 4)}-${at}`, ledgerFileOf(rows, time.slice(0, 10))] as const;
      });
    const [old, fresh] = [filesAt('2025-01-01T00:00:00.000Z'), filesAt('2026-01-01T00:00:00.000Z')];
    const project = new Repository(
      Object.fromEntries(old),
      Object.fromEntries([...old.map(([name]) => [name, null]), ...fresh]),
    );
    assert.equal(project.git('diff', '--name-only', '-M', '--diff-filter=R', 'HEAD~1'), '');
  });

  it('drops a file once all its verdicts are replaced or their statements gone, and edits none', async () => {
    const project = depot();
    await record(project, { on: 'Parcels', verdict: 'skip' }, wrong('First.'));
    const [first] = ledgerFiles(project);
    const text = project.read(first);
    for (const why of ['Second.', 'Third.', 'Fourth.']) await record(project, wrong(why));
    assert.deepEqual([ledgerFiles(project).length, project.read(first)], [2, text]);
    project.write({ [TECH]: '- The API listens on port 8080.\n' });
    await record(project, wrong('Fifth.'));
    assert.deepEqual([ledgerFiles(project).length, project.has(first)], [1, false]);
  });

  it('keeps the verdicts of a page that cannot be read just now', async () => {
    const project = depot();
    await record(project, holds('port', PORT));
    project.write({ [TECH]: Buffer.from([0xff, 0, 0]) });
    await record(project, { on: 'rate limit', verdict: 'skip' });
    project.git('checkout', TECH);
    assert.equal(await statusOf(project, 'port'), 'verified');
  });

  it('keeps the verdicts of a page that has lost its content', async () => {
    const project = depot();
    await record(project, holds('port', PORT));
    project.write({ [TECH]: '' });
    await record(project, { on: 'rate limit', verdict: 'skip' });
    project.git('checkout', TECH);
    assert.equal(await statusOf(project, 'port'), 'verified');
  });

  for (const [name, files, verdict] of [
    ['an ignored file', { '.gitignore': 'src/server.ts\n' }, holds('port', PORT)],
    [
      'an ignored file that is cited along with an absent name',
      { '.gitignore': 'src/server.ts\n' },
      holds('port', { ...PORT, absent: 'portRange' }),
    ],
    ['an encrypted file', { '.gitattributes': 'src/server.ts filter=crypt\n' }, holds('port', PORT)],
    ['an ignored page', { '.gitignore': `${TECH}\n` }, holds('port', PORT)],
    ['an encrypted page', { '.gitattributes': `${TECH} filter=crypt\n` }, holds('port', PORT)],
  ] as const)
    it(`keeps a verdict on ${name} out of the project, where it counts and can be undone`, async () => {
      const project = depot(files);
      const before = contentsOf(project);
      assert.equal((await record(project, verdict)).local, 1);
      assert.deepEqual([contentsOf(project), await statusOf(project, 'port')], [before, 'verified']);
      await undoLast(project.root);
      assert.equal(await statusOf(project, 'port'), 'new');
    });

  it('keeps a local verdict on a statement that only another branch has', async () => {
    const project = depot({ '.gitignore': 'local.ini\n', 'local.ini': 'workers = 12\n' });
    project.git('checkout', '-q', '-b', 'other');
    project.commit({ [TECH]: `${project.read(TECH)}- Twelve workers sort them.\n` });
    await record(project, holds('workers', { path: 'local.ini', quote: 'workers = 12' }));
    project.git('checkout', '-q', 'main');
    await record(project, holds('port', PORT));
    project.git('checkout', '-q', 'other');
    assert.equal(await statusOf(project, 'workers'), 'verified');
  });

  it('keeps for teammates a verdict that only a local one replaces', async () => {
    const project = depot({ '.gitignore': 'local.ini\n', 'local.ini': 'port = 8080\n' });
    await record(project, wrong('Shared.'));
    await record(project, holds('port', { path: 'local.ini', quote: 'port = 8080' }));
    assert.deepEqual([await statusOf(project, 'port'), ledgerFiles(project).length], ['verified', 1]);
  });

  it('reads format 1 as a teammate wrote it, with any line ending', async () => {
    const project = depot();
    const { id } = (await assessmentOf(project, 'port')).statement;
    const entry = `{"time":"2026-01-02T03:04:05.006Z","id":"${id}","verdict":"holds","evidence":[{"path":"src/server.ts","quote":"app.listen(8080);"}],"later":1}`;
    project.write({
      [`${LEDGER}/a.jsonl`]: `\uFEFF{"version":1}\r\n${entry}\r\n{"padding":"a a"}\r\n`,
      [`${LEDGER}/.DS_Store`]: 'x',
    });
    assert.deepEqual([await statusOf(project, 'port'), (await reportOn(project)).notices], ['verified', []]);
  });

  it('trusts no line that recording would have refused for its form', () => {
    const sound = { time: '2026-01-02T03:04:05.006Z', id: '0123456789', verdict: 'holds', evidence: [PORT] };
    const unsound = [
      ...[
        { time: 'now' },
        { time: '2026-99-02T03:04:05.006Z' },
        { id: 7 },
        { verdict: 'toString' },
        { verdict: 'wrong' },
      ],
      ...[{ why: 'x'.repeat(401) }, { evidence: 'all' }, { evidence: [] }],
      ...[{ path: '../a' }, { path: '/etc/a' }, { path: 'a', quote: '}' }, { absent: 'a\nb' }, null].map(
        (each) => ({ evidence: [each] }),
      ),
    ];
    for (const change of unsound) {
      const text = lines('{"version":1}', JSON.stringify({ ...sound, ...change }), JSON.stringify(sound));
      assert.deepEqual(parseLedgerFile(text), { entries: [sound], fault: 'damaged' }, JSON.stringify(change));
    }
  });

  it('names a damaged or newer file and never deletes it, and takes no page for evidence', async () => {
    const project = depot();
    const { id } = (await assessmentOf(project, 'port')).statement;
    const circular = { time: '2026-01-02T03:04:05.006Z', id, verdict: 'holds', evidence: [{ path: ACTIVE }] };
    project.write({
      [`${LEDGER}/a.jsonl`]: '<<<<<<< HEAD\n',
      [`${LEDGER}/b.jsonl`]: '{"version":2}\n',
      [`${LEDGER}/c.jsonl`]: lines('{"version":1}', JSON.stringify(circular)),
    });
    assert.equal(await statusOf(project, 'port'), 'evidence-changed');
    await record(project, holds('port', PORT));
    assert.match(
      (await reportOn(project)).notices.map(inEnglish).join(),
      /a\.jsonl is damaged.*A newer .*b\.jsonl/,
    );
  });

  for (const [name, ahead] of [
    ['hours', 5 * 3_600_000],
    ['years', 1e12],
  ] as const)
    it(`lets a new verdict replace one from a clock that is ${name} ahead`, async () => {
      const project = depot();
      const { id } = (await assessmentOf(project, 'port')).statement;
      const early = lineOf({ time: new Date(Date.now() + ahead).toISOString(), id, verdict: 'skip' });
      project.write({ [`${LEDGER}/z.jsonl`]: ledgerFileOf([early], 'z') });
      await record(project, holds('port', PORT));
      assert.equal(await statusOf(project, 'port'), 'verified');
    });
});
