import assert from 'node:assert/strict';
import { findBanks } from '../../../src/core/bank/discovery';
import { SectionIndex } from '../../../src/core/recall/query/query';
import { openProject } from '../../../src/node/project';
import { Folder, lines, type FileSet } from '../../support/repository';

const ACTIVE = 'memory-bank/activeContext.md';

const banksIn = ({ root }: Folder) => findBanks(openProject(root, { git: false }));
const search = async (files: FileSet, text: string) =>
  new SectionIndex(await banksIn(new Folder(files))).search(text);

describe('SectionIndex', () => {
  it('ranks by tag, heading and body, with the archive last and a tagged page once', async () => {
    const files = {
      [ACTIVE]: lines(
        '# Active',
        '## Work',
        'Other.',
        'We use auth here.',
        '## Auth',
        'By cookie.',
        '### Detail',
        'None.',
      ),
      'memory-bank/techContext.md': `\uFEFF${lines('---', 'tags:', '  - env/tools', '  - auth/session', '---', '# Tech', '## One', 'Expiry.', '## Two', 'b')}`,
      'memory-bank/archive/old.md': lines('# Auth', 'auth auth'),
    };
    assert.deepEqual(
      (await search(files, 'AUTH')).map(
        ({ file, line, headings, text }) => `${file}:${line} ${headings.join('>')} ${text}`,
      ),
      [
        'memory-bank/techContext.md:4 Tech - auth/session',
        `${ACTIVE}:5 Auth By cookie.`,
        `${ACTIVE}:4 Work We use auth here.`,
        'memory-bank/archive/old.md:2 Auth auth auth',
      ],
    );
    const [hit] = await search(files, 'auth/session expiry');
    assert.deepEqual([hit.headings, hit.partial], [['One'], false]);
  });

  for (const [query, line] of [
    ['architec', 'The Architecture'],
    ['tokens', 'One token'],
    ['session', 'Call `getSessionToken()`'],
    ['getsessiontoken', 'Call `getSessionToken()`'],
    ['sessionToken', 'Set SESSION_TOKEN'],
    ['GitHub', 'on github'],
    ['cart.ts', 'See src/shop/cart.ts'],
    ['c#', 'Written in C#'],
    ['ａｐｉ', 'RESTのAPIを使う'],
    ['サーバー', 'ｻｰﾊﾞｰを起動'],
    ['認証', 'ユーザー認証を追加した'],
    ['鍵', '秘密鍵を保存'],
    ['数据库', '使用数据库连接池'],
    ['인증', '사용자 인증을 추가'],
    ['АВТОРИЗАЦИЯ', 'Модуль авторизации'],
    ['отчет', 'Новый отчёт'],
    ['configuracao', 'A configuração'],
  ]) {
    it(`finds "${line}" by ${query}`, async () => {
      const hits = await search(
        { [ACTIVE]: lines('## One', 'Filler 証明 確認 cart', '## Two', 'Filler', line) },
        query,
      );
      assert.deepEqual(
        hits.map((hit) => [hit.line, hit.text, hit.partial]),
        [[5, line, false]],
      );
    });
  }

  it('falls back on some of the words, and finds nothing for none', async () => {
    const files = { [ACTIVE]: lines('## One', 'The cache 認証設定') };
    for (const query of ['how is the cache cleared', '認証の設定'])
      assert.deepEqual(
        (await search(files, query)).map(({ partial }) => partial),
        [true],
      );
    for (const query of ['zebra', '', '.*(', 'constructor']) assert.deepEqual(await search(files, query), []);
  });

  it('neither finds nor prints a secret, and cuts a long line around the match', async () => {
    const value = 'Zk3Qw9Rt7Yb2Nm5Vc8Xd1Lp4Hs6Jf0GaTe9U';
    const files = {
      [ACTIVE]: lines('## One', `${'word '.repeat(200)}deploy with ghp_${value} ${'word '.repeat(200)}`),
    };
    const [{ text }] = await search(files, 'deploy');
    assert.match(text, /^….{50}deploy with \[secret\].{50,100}…$/);
    assert.deepEqual(await search(files, value), []);
  });
});

describe('SectionIndex', () => {
  it('follows changed, new and deleted pages', async () => {
    const folder = new Folder({
      [ACTIVE]: 'apple\n',
      'memory-bank/a.md': 'apple\n',
      'memory-bank/b.md': 'apple\n',
    });
    const index = new SectionIndex(await banksIn(folder));
    assert.equal(index.search('app', 2).length, 2);
    folder.write({ [ACTIVE]: 'pear\n', 'memory-bank/a.md': null, 'memory-bank/c.md': 'apple\n' });
    index.update(await banksIn(folder));
    assert.deepEqual(
      index.search('apple').map(({ file }) => file),
      ['memory-bank/b.md', 'memory-bank/c.md'],
    );
    assert.deepEqual(
      index.search('pear').map(({ file }) => file),
      [ACTIVE],
    );
  });
});
