// What a check says once a merge has kept, dropped or changed the work of a branch.
import assert from 'node:assert/strict';
import { ACTIVE, findingsIn, PATTERNS } from '../../support/expectations';
import { lines, Repository, source, type FileSet } from '../../support/repository';

const [OURS, THEIRS, MERGED] = ['2026-02-10', '2026-03-10', '2026-04-10'];
const notes = (...entries: string[]) => lines('# Active', '', ...entries.map((entry) => `- ${entry}`));
const saying = (line: string): FileSet => ({ [PATTERNS]: lines('# Patterns', '', `- ${line}`) });

interface Story {
  bank?: FileSet;
  base?: FileSet;
  ours?: FileSet;
  /** One commit each. */
  theirs?: FileSet[];
  /** Written before the merge is committed. */
  resolution?: FileSet;
}

function merged({
  bank = { [ACTIVE]: notes('Shelf booking') },
  base,
  ours = {},
  theirs = [{}],
  resolution = {},
}: Story) {
  const repository = new Repository();
  const start = { '.memorybank.json': '{ "behindAfterCommits": 2 }', 'src/lid.ts': source('lid') };
  repository.commit({ ...start, ...bank, ...base }, 'Start', '2026-01-10');
  repository.git('checkout', '-qb', 'other');
  for (const files of theirs) repository.commit(files, 'Theirs', THEIRS);
  repository.git('checkout', '-q', 'main');
  repository.commit(ours, 'Ours', OURS);
  try {
    repository.git('merge', '-q', '--no-ff', '--no-commit', 'other');
  } catch {
    assert.notEqual(repository.git('ls-files', '--unmerged'), '');
  }
  repository.commit(resolution, 'Merge', MERGED);
  assert.equal(repository.git('rev-list', '--merges', '--count', 'HEAD'), '1');
  return repository;
}

/** Without commit ids, and with a mark where the fix is safe. */
async function said(repository: Repository, rule: string) {
  return (await findingsIn(repository, rule)).map(
    ({ text, fixes }) =>
      text.replace(/,? in \w{7} /, ' ') + (fixes.some(({ safe }) => safe) ? ' [safe]' : ''),
  );
}

const CODE: FileSet[] = ['a', 'b', 'c'].map((name) => ({ [`src/${name}.ts`]: source(name) }));
const behindBy = (count: number, day: string) => [
  `The code has changed in ${count} commits since this file was last reviewed (${day}).`,
];

describe("after a merge, a page's age", () => {
  const [mine, other] = [notes('We tune the lid sensor.'), notes('Three new modules heat the chamber.')];

  it('does not go by notes that the merge threw away, also after a later tick', async () => {
    const kept = notes('[ ] We tune the lid sensor.');
    const repository = merged({
      ours: { [ACTIVE]: kept },
      theirs: [...CODE, { [ACTIVE]: other }],
      resolution: { [ACTIVE]: kept },
    });
    assert.deepEqual(await said(repository, 'behind-code'), behindBy(3, OURS));
    repository.commit({ [ACTIVE]: kept.replace('[ ]', '[x]') });
    assert.deepEqual(await said(repository, 'behind-code'), behindBy(3, OURS));
  });

  it('goes by notes that were written in the merge', async () => {
    const repository = merged({ theirs: CODE, resolution: { [ACTIVE]: other } });
    assert.deepEqual(await said(repository, 'behind-code'), []);
    for (const name of ['d', 'e']) repository.commit({ [`src/${name}.ts`]: '' });
    assert.deepEqual(await said(repository, 'behind-code'), behindBy(2, MERGED));
  });

  it('does not go by a merge that only puts two texts together', async () => {
    const repository = merged({
      ours: { [ACTIVE]: mine },
      theirs: [{ [ACTIVE]: other }, ...CODE],
      resolution: { [ACTIVE]: notes('We tune the lid sensor.', 'Three new modules heat the chamber.') },
    });
    assert.deepEqual(await said(repository, 'behind-code'), behindBy(3, THEIRS));
  });

  it('runs from the merge that brought its bank', async () => {
    const repository = merged({ bank: {}, resolution: { [ACTIVE]: mine } });
    for (const files of CODE) repository.commit(files);
    assert.deepEqual(await said(repository, 'behind-code'), behindBy(3, MERGED));
  });

  it('goes by what one branch wrote while the other moved the page', async () => {
    const moved = 'memory-bank/active-context.md';
    const grown = notes('Shelf booking', 'Three new modules heat the chamber.');
    const repository = merged({
      ours: { [ACTIVE]: null, [moved]: notes('Shelf booking') },
      theirs: [...CODE, { [ACTIVE]: grown }],
    });
    assert.equal(repository.read(moved), grown);
    assert.deepEqual(await said(repository, 'behind-code'), []);
  });
});

describe('after a merge, a path', () => {
  const LID = saying('The lid is driven by `src/lid.ts`.');
  const moveTo = (path: string): FileSet => ({ 'src/lid.ts': null, [path]: source('lid') });
  const folder = (name: string, text: (file: string) => string | null = source): FileSet =>
    Object.fromEntries(['fan', 'flue', 'grate'].map((file) => [`src/${name}/${file}.ts`, text(file)]));

  for (const [what, theirs] of Object.entries({
    edited: { 'src/kiln/fan.ts': `${source('fan')}// Quiet.\n` },
    added: { 'src/kiln/probe.ts': source('probe') },
  }))
    it(`follows a moved folder in which the other branch ${what} a file`, async () => {
      const repository = merged({
        base: { ...folder('kiln'), ...saying('Firing lives in `src/kiln/`.') },
        ours: { ...folder('kiln', () => null), ...folder('oven') },
        theirs: [theirs],
      });
      assert.deepEqual(await said(repository, 'stale-path'), [
        `src/kiln was renamed to src/oven (${OURS}). [safe]`,
      ]);
    });

  it('follows the one of two renames that was kept, and has no safe fix while both are', async () => {
    const story = { base: LID, ours: moveTo('src/cover.ts'), theirs: [moveTo('src/door.ts')] };
    const repository = merged(story);
    assert.match((await said(repository, 'stale-path')).join(), /^src\/lid\.ts was renamed .*\)\.$/);
    repository.commit({ 'src/door.ts': null });
    assert.deepEqual(await said(repository, 'stale-path'), [
      `src/lid.ts was renamed to src/cover.ts (${OURS}). [safe]`,
    ]);
  });

  it('is put down to the merge that renamed it', async () => {
    assert.deepEqual(await said(merged({ base: LID, resolution: moveTo('src/cover.ts') }), 'stale-path'), [
      `src/lid.ts was renamed to src/cover.ts (${MERGED}). [safe]`,
    ]);
  });

  it('is not put down to a deletion that the merge rejected', async () => {
    const edited = `${source('lid')}// Heavy.\n`;
    const repository = merged({
      base: LID,
      ours: { 'src/lid.ts': edited },
      theirs: [{ 'src/lid.ts': null }],
    });
    repository.git('mv', 'src/lid.ts', 'src/cover.ts');
    assert.deepEqual(await said(repository, 'stale-path'), [
      'src/lid.ts was renamed to src/cover.ts (not committed yet). [safe]',
    ]);
  });
});

describe('what a merge dropped', () => {
  it('is reported with no commit, since none removed it', async () => {
    const manifest = (scripts: object) => JSON.stringify({ name: 'kiln', scripts });
    const kept = { 'package.json': manifest({ test: 'mocha' }), 'src/lid.ts': 'export const hinges = 2;\n' };
    const repository = merged({
      base: {
        'package.json': manifest({}),
        'src/door.ts': 'export function openLid() {}\n',
        ...saying('Run `npm run glaze` first. `openLid()` in `src/lid.ts` lets the heat out.'),
      },
      ours: { 'package.json': manifest({ glaze: 'node glaze.js' }), 'src/lid.ts': 'function openLid() {}\n' },
      theirs: [kept],
      resolution: kept,
    });
    assert.deepEqual(await said(repository, 'stale-'), [
      '"glaze" was removed from package.json.',
      'openLid was removed from src/lid.ts. It is defined in src/door.ts.',
    ]);
  });
});
