import assert from 'node:assert/strict';
import { check } from '../../src/index';
import { mb } from '../support/cli';
import { ACTIVE, BRIEF, build, PATTERNS, PRODUCT, PROGRESS, TECH } from '../support/expectations';
import { Folder, source } from '../support/repository';
import { markedPages } from '../support/reviews';

const PAGE = '# Patterns\n\n- 😀 `src/guard.ts` checks requests.\n';

function renamed() {
  const bank = Object.fromEntries(
    [BRIEF, PRODUCT, TECH, ACTIVE, PROGRESS].map((file) => [
      file,
      `# Page\n\nAbout ${file.slice(12, -3).toLowerCase()}.\n`,
    ]),
  );
  return build({
    history: [{ 'src/guard.ts': source('guard') }, { 'src/guard.ts': null, 'src/gate.ts': source('guard') }],
    bank: { ...bank, [PATTERNS]: PAGE },
  });
}

describe('mb check', () => {
  it('prints the same findings as text, as JSON and from the library, from any subfolder', async () => {
    const repository = renamed();
    const message = `src/guard.ts was renamed to src/gate.ts in ${repository.git('log', '-1', '--abbrev=7', '--format=%h (%as)')}.`;
    const report = JSON.parse((await mb(repository.path('src'), 'check', '--format', 'json')).stdout);
    assert.deepEqual(
      report.findings.filter(({ rule }) => rule.startsWith('stale')),
      [
        {
          rule: 'stale-path',
          severity: 'warning',
          file: PATTERNS,
          line: 3,
          column: 7,
          endLine: 3,
          endColumn: 19,
          message,
          related: [],
          fixes: [{ title: 'Change src/guard.ts → src/gate.ts', safe: true }],
        },
      ],
    );
    assert.deepEqual(
      [report.version, report.banks[0].dir, report.banks[0].layout],
      [1, 'memory-bank', 'cline'],
    );
    assert.deepEqual(await check(repository.root), report);
    assert.ok(
      (await mb(new Folder().root, 'check', repository.root)).stdout.includes(
        `${PATTERNS}:3:7  warning  ${message}  [stale-path]\n`,
      ),
    );
  });

  it('exits with 1 on an error, and on a warning with --strict', async () => {
    const repository = renamed();
    assert.deepEqual(
      [(await mb(repository.root, 'check')).status, (await mb(repository.root, 'check', '--strict')).status],
      [0, 1],
    );
    assert.equal((await mb(repository.write({ [TECH]: 'Be brief.\u202e\n' }).root, 'check')).status, 1);
  });

  it('exits with 2 and a clear message when it cannot run', async () => {
    const { root } = renamed().write({ '.memorybank.json': '{' });
    for (const [cwd, args, complaint] of [
      [root, ['check'], /not valid JSON/],
      [root, ['check', '--format', 'xml'], /Allowed choices/],
      [root, ['chek'], /Did you mean check/],
      [root, ['check', 'nowhere'], /nowhere is not a folder/],
      [new Folder().root, ['check'], /no memory bank.*mb init/],
    ] as const) {
      const { status, stderr } = await mb(cwd, ...args);
      assert.equal(status, 2, args.join(' '));
      assert.match(stderr, complaint);
      assert.doesNotMatch(stderr, /\n +at /);
    }
  });

  it('says how to get back a bank that was deleted', async () => {
    const repository = renamed().write({ 'memory-bank': null });
    const { status, stderr } = await mb(repository.root, 'check');
    assert.deepEqual(
      [status, stderr],
      [1, 'mb: The memory bank is gone. "mb restore memory-bank" brings it back.\n'],
    );
    await mb(repository.root, 'restore', 'memory-bank');
    assert.equal(repository.git('status', '--porcelain'), '');
  });

  it("given a package's folder, checks and fixes only its bank", async () => {
    const [a, b] = ['a', 'b'].map((name) => `${name}/memory-bank/systemPatterns.md`);
    const repository = renamed().write({ [a]: PAGE, [b]: PAGE });
    const { banks } = JSON.parse(
      (await mb(repository.root, 'check', 'a', '--fix', '--format', 'json')).stdout,
    );
    assert.deepEqual(
      [banks.length, ...[a, b, PATTERNS].map((file) => repository.read(file))],
      [1, PAGE.replace('guard', 'gate'), PAGE, PAGE],
    );
  });

  it('a bank that init made in a package can be undone from anywhere', async () => {
    const repository = renamed();
    assert.match((await mb(repository.root, 'init', 'src')).stdout, /^Created src\/memory-bank\//);
    await mb(repository.root, 'undo');
    assert.equal(repository.git('status', '--porcelain'), '');
  });

  it('--fix previews with --dry-run, applies, keeps JSON clean and can be undone', async () => {
    const repository = renamed();
    assert.match(
      (await mb(repository.root, 'check', '--fix', '--dry-run')).stdout,
      /^\+- 😀 `src\/gate\.ts`/m,
    );
    assert.equal(repository.read(PATTERNS), PAGE);
    const { status, stdout } = await mb(repository.root, 'check', '--fix', '--strict', '--format', 'json');
    assert.deepEqual(
      [status, JSON.parse(stdout).version, repository.read(PATTERNS)],
      [0, 1, PAGE.replace('guard', 'gate')],
    );
    await mb(repository.root, 'undo');
    assert.equal(repository.git('status', '--porcelain'), '');
  });
});

describe('mb update', () => {
  it('without a terminal only shows its plan, unless given --yes', async () => {
    const repository = renamed();
    assert.match((await mb(repository.root, 'update')).stdout, /--yes/);
    assert.equal(repository.read(PATTERNS), PAGE);
    await mb(repository.root, 'update', '--yes');
    assert.match(repository.read(PATTERNS), /gate\.ts/);
  });

  it('--prompt prints only the brief and changes nothing', async () => {
    const repository = renamed();
    assert.match(
      (await mb(repository.root, 'update', '--prompt', '--yes')).stdout,
      /^Update the memory bank/,
    );
    assert.equal(repository.git('status', '--porcelain'), '');
  });
});

describe('mb reviewed', () => {
  it('takes a bare name or a path, and refuses any other file', async () => {
    const repository = renamed();
    assert.equal(
      (await mb(repository.path('src'), 'reviewed', 'progress.md', '../memory-bank/techContext.md')).status,
      0,
    );
    assert.deepEqual(markedPages(repository), [PROGRESS, TECH]);
    assert.equal((await mb(repository.root, 'reviewed', 'src/gate.ts')).status, 2);
  });

  it('refuses a bare name that two banks have', async () => {
    const repository = renamed();
    repository.commit({ [`app/${PROGRESS}`]: '# Progress\n' });
    const { status, stderr } = await mb(repository.path('app'), 'reviewed', 'progress.md');
    assert.deepEqual([status, repository.git('status', '--porcelain')], [2, '']);
    assert.match(stderr, /several files/);
    await mb(repository.path('app'), 'reviewed', PROGRESS);
    assert.deepEqual(markedPages(repository), [`app/${PROGRESS}`]);
  });
});
