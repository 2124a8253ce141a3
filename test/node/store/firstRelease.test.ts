import assert from 'node:assert/strict';
import { sha256Of } from '../../../src/core/base/sha256';
import { keepLosses, restoreVersion, versionsOf } from '../../../src/node/losses/keptVersions';
import { onlyCopiesOf } from '../../../src/node/losses/purge';
import { restoreFolder } from '../../../src/node/losses/restoreTogether';
import { undoLast } from '../../../src/node/writing/undo';
import { Repository } from '../../support/repository';
import { BANK, BRIEF, EXTRA, lossesIn, PROGRESS, progress, watched } from '../support/banks';

const STORE = '.git/memory-bank-keeper/af63bd4c8601b7df';
const RULES = '# Rules\n';
const [WHOLE, CUT] = [progress(20), progress(2)];

const id = (text: string) => sha256Of(Buffer.from(text));

/** The files as version 0.1.0 left them, after it wrote rules and then saw one page cut and another deleted. */
function projectOfFirstRelease() {
  const repo = new Repository(BANK);
  const time = '2026-03-04T09:30:00.000Z';
  const entry = (kind: string, template: string, files: object[], more = {}) =>
    JSON.stringify({ kind, time, title: { template, args: [] }, state: 'done', files, folders: [], ...more });
  const change = (path: string, before: string | null, after: string | null) => ({
    path,
    before: before && id(before),
    after: after && id(after),
  });
  const watch = (path: string, text: string | null, loss?: object) => ({
    latest: text && id(text),
    time,
    committed: repo.git('rev-parse', `HEAD:${path}`).trim(),
    chosen: false,
    loss,
  });
  const watches = {
    [BRIEF]: watch(BRIEF, BANK[BRIEF]),
    [PROGRESS]: watch(PROGRESS, CUT, {
      reason: { template: '{0} lost {1}% of its text. "mb restore" brings it back.', args: [PROGRESS, 89] },
      before: id(WHOLE),
      after: id(CUT),
      onlyCopy: true,
    }),
    [EXTRA]: watch(EXTRA, null, {
      reason: { template: '{0} was deleted. "mb restore" brings it back.', args: [EXTRA] },
      before: id(BANK[EXTRA]),
      after: null,
      onlyCopy: false,
    }),
  };
  const first = Object.entries({ ...BANK, [PROGRESS]: WHOLE }).map(([path, text]) =>
    change(path, null, text),
  );
  const journal = [
    entry('seen', 'Found on disk', first, { byUser: false }),
    entry('plan', 'Write agent rules', [change('AGENTS.md', null, RULES)]),
    entry('seen', 'Found on disk', [change(PROGRESS, WHOLE, CUT), change(EXTRA, BANK[EXTRA], null)], {
      byUser: false,
    }),
    entry('guard', 'Loss guard', [], { pinned: true, watches }),
  ];
  const copies = [BANK[BRIEF], BANK[EXTRA], WHOLE, CUT, RULES];
  return repo.write({
    'AGENTS.md': RULES,
    [PROGRESS]: CUT,
    [EXTRA]: null,
    [`${STORE}/format.json`]: '{"version":1}',
    ...Object.fromEntries(journal.map((text, at) => [`${STORE}/journal/0000000${at + 1}.json`, text])),
    ...Object.fromEntries(copies.map((text) => [`${STORE}/objects/${id(text)}`, text])),
  });
}

describe('a store that the first release wrote', () => {
  it('keeps its open losses, and restores and undoes all that it holds', async () => {
    const repo = projectOfFirstRelease();
    const losses = [`${PROGRESS} lost 89% of its text`, `${EXTRA} was deleted`];
    assert.deepEqual(await lossesIn(repo), losses);
    await watched(repo);
    assert.deepEqual(await lossesIn(repo), losses);
    assert.deepEqual(await onlyCopiesOf(repo.root), [PROGRESS]);

    await restoreFolder(repo.root, 'memory-bank');
    assert.deepEqual([repo.read(PROGRESS), repo.read(EXTRA)], [WHOLE, BANK[EXTRA]]);
    assert.deepEqual(await lossesIn(repo), []);
    await undoLast(repo.root);
    await undoLast(repo.root);
    assert.deepEqual([repo.read(PROGRESS), repo.has('AGENTS.md')], [CUT, false]);
  });

  it('keeps its history when a loss is accepted', async () => {
    const repo = projectOfFirstRelease();
    assert.deepEqual(await keepLosses(repo.root, [PROGRESS]), [PROGRESS]);
    assert.ok((await versionsOf(repo.root, PROGRESS)).some((version) => version.id === id(WHOLE)));
    await restoreVersion(repo.root, PROGRESS, id(WHOLE));
    assert.equal(repo.read(PROGRESS), WHOLE);
  });
});
