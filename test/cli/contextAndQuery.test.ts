import assert from 'node:assert/strict';
import { mb } from '../support/cli';
import { Folder, lines, Repository } from '../support/repository';

describe('mb context, mb query and mb show', () => {
  let repo: Repository;
  before(() => {
    const topics = Array.from({ length: 200 }, (_, at) => `## Topic ${at}\n\n${'認証 😀 '.repeat(30)}\n`);
    repo = new Repository({
      'src/cart.ts': '',
      'memory-bank/activeContext.md': lines('# Active', '## Current Focus', 'Checkout.'),
      'memory-bank/systemPatterns.md': lines(
        ...topics,
        '## Basket',
        '### Totals',
        '`src/cart.ts` adds them up.',
        'word '.repeat(100),
      ),
    });
  });

  it('prints at most 10,000 characters, or the budget', async () => {
    const { status, stdout } = await mb(repo.root, 'context');
    assert.equal(status, 0);
    assert.ok(stdout.length > 9000 && stdout.length <= 10_000, String(stdout.length));
    const small = (await mb(repo.root, 'context', '--budget', '300')).stdout;
    assert.ok(small.length <= 300);
    assert.match(small, /Checkout\./);
    const unlisted = Number(/(\d+) more/.exec(small)?.[1]);
    assert.equal(small.match(/:\d+ Topic/g)!.length + unlisted, 201);
  });

  it('prints at most 4,000 characters for a task, or the budget', async () => {
    const contextFor = async (...flags: string[]) =>
      (await mb(repo.root, 'context', '--task', 'Who adds up the total?', ...flags)).stdout;
    const [usual, large] = [await contextFor(), await contextFor('--budget', '8000')];
    assert.ok(usual.length > 3000 && usual.length <= 4000, String(usual.length));
    assert.ok(large.length > 7000 && large.length <= 8000, String(large.length));
    for (const text of [usual, large]) assert.match(text, /adds them up[^]*Checkout\./);
  });

  it('shows a section by a path from the working folder or in full, and by unquoted words', async () => {
    for (const words of [
      ['../memory-bank/activeContext.md#current-focus'],
      [`${repo.path('memory-bank/activeContext.md')}#current-focus`],
      ['active#Current', 'Focus'],
    ])
      assert.equal(
        (await mb(repo.path('src'), 'show', ...words)).stdout,
        lines(
          '<memory-bank>',
          '[memory-bank/activeContext.md:2]',
          '## Current Focus',
          'Checkout.',
          '</memory-bank>',
        ),
      );
  });

  it('quotes an address that a shell would take apart', async () => {
    const { root } = new Folder({ 'memory-bank/progress.md': '', "memory-bank/Al's $(notes).md": 'Tea.' });
    const address = /mb show '([^']*)'$/m.exec((await mb(root, 'query', 'tea')).stdout)![1];
    assert.match((await mb(root, 'show', address)).stdout, /^Tea\.$/m);
  });

  it('takes --for from the working folder, from the root or in full', async () => {
    assert.doesNotMatch((await mb(repo.root, 'context')).stdout, /adds them up/);
    for (const path of ['cart.ts', 'src\\cart.ts', repo.path('src/cart.ts')])
      assert.match((await mb(repo.path('src'), 'context', '--for', path)).stdout, /adds them up/);
  });

  it('prints the place, headings and line of each hit, and exits with 0 without one', async () => {
    assert.equal(
      (await mb(repo.root, 'query', 'cart', 'adds')).stdout,
      lines(
        'memory-bank/systemPatterns.md:803  Basket > Totals',
        '    `src/cart.ts` adds them up.',
        '    mb show memory-bank/systemPatterns.md#totals',
      ),
    );
    assert.match((await mb(repo.root, 'query', '証', '--limit', '3')).stdout, /^197 more/m);
    assert.deepEqual(await mb(repo.root, 'query', 'zebra'), {
      status: 0,
      stdout: 'No section matches.\n',
      stderr: '',
    });
  });

  it('exits with 2 on a wrong call or without a bank', async () => {
    const empty = new Folder().root;
    for (const [cwd, ...args] of [
      [repo.root, 'context', '--budget', '10k'],
      [repo.root, 'context', '--for', '../elsewhere.ts'],
      [repo.root, 'query'],
      [repo.root, 'show', 'src/cart.ts'],
      [empty, 'show', 'a'],
      [empty, 'context'],
      [empty, 'query', 'a'],
    ]) {
      const { status, stdout } = await mb(cwd, ...args);
      assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    }
  });
});
