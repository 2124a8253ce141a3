import assert from 'node:assert/strict';
import { findBanks } from '../../../src/core/bank/discovery';
import { SectionIndex } from '../../../src/core/recall/query/query';
import { openProject } from '../../../src/node/project';
import { ACTIVE, TECH } from '../../support/expectations';
import { Folder, lines, type FileSet } from '../../support/repository';
import { depot, holds, PORT, record, reportOn } from '../verdicts/verified';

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
    for (const query of ['how is the cache cleared', '認証の削除'])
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

describe('the ranking', () => {
  const placesOf = async (files: FileSet, text: string) =>
    (await search(files, text)).map(({ address }) => address);

  it('finds a section from a plain question, by the headings above it too', async () => {
    const page = lines(
      ...['## What we do', 'It is what it is, and how we do it is how it was done.'],
      ...['## Uploads', '### Retries', 'Three times.', '## Payments', '### Retries', 'Never.'],
    );
    const [best] = await placesOf({ [ACTIVE]: page }, 'How often is a payment retried?');
    assert.equal(best, `${ACTIVE}#retries-1`);
  });

  for (const [question, answer] of [
    ['Where do we cache things?', 'Caching is in the proxy'],
    ['How was it deployed?', 'Deployment is by hand'],
    ['Which policies are there?', 'One policy'],
    ['Who validates it?', 'Validation is late'],
    ['What was chosen?', 'We choose tea'],
    ['Como as notificações funcionam?', 'Uma notificação'],
    ['Где хранятся заказы?', 'Список заказов'],
    ['認証はどこで行いますか？', 'ユーザー認証を追加した'],
    ['为什么使用连接池？', '数据库连接池'],
  ])
    it(`answers "${question}"`, async () => {
      const [hit] = await search(
        { [ACTIVE]: lines('## One', 'Where it is, これはどこです', '## Two', answer) },
        question,
      );
      assert.equal(hit.text, answer);
    });

  it('prefers the current to an old entry, a record and the archive, unless they match far better', async () => {
    const text = 'Parcels are weighed.';
    const files = {
      'memory-bank/archive/progress.md': lines('## Scales', text, '## Stamps', 'Parcels get a hologram.'),
      'memory-bank/plan.md': lines('## Scales', text),
      'memory-bank/progress.md': lines('## 2024-01-05', text, '## 2024-03-05', text),
      'memory-bank/techContext.md': lines('## Scales', text),
    };
    assert.deepEqual(
      (await placesOf(files, 'Are parcels weighed?')).slice(0, 5),
      [
        'techContext.md#scales',
        'progress.md#2024-03-05',
        'progress.md#2024-01-05',
        'plan.md#scales',
        'archive/progress.md#scales',
      ].map((place) => `memory-bank/${place}`),
    );
    assert.equal(
      (await placesOf(files, 'Do parcels get a hologram?'))[0],
      'memory-bank/archive/progress.md#stamps',
    );
  });

  it('puts what is verified before the unchecked, and what is wrong last', async () => {
    const project = depot({
      [TECH]: lines(
        '## A',
        '- The port is 3000.',
        '## B',
        '- The port is open.',
        '## C',
        '- The port is 8080.',
      ),
    });
    await record(
      project,
      { on: '3000', verdict: 'wrong', why: 'It is 8080.', evidence: [PORT] },
      holds('is 8080', PORT),
    );
    const report = await reportOn(project);
    const hits = new SectionIndex(report.banks, report).search('port');
    assert.deepEqual(
      hits.flatMap(({ headings }) => headings),
      ['C', 'B', 'A'],
    );
  });
});
