import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { findSecrets } from '../../../../src/core/base/secrets/secrets';
import { expectFindings, TECH } from '../../../support/expectations';
import { lines } from '../../../support/repository';

// Secrets are put together at run time, so that no scanner finds one in this file.
const bytes = (seed: string) => createHash('shake256', { outputLength: 400 }).update(seed).digest();
const noise = (length: number, seed = 'a') =>
  bytes(seed).toString('base64').replace(/[+/=]/g, '').slice(0, length);
const hex = (length: number) => bytes('hex').toString('hex').slice(0, length);
const encoded = (claims: object) => Buffer.from(JSON.stringify(claims)).toString('base64url');
const webToken = (claims: object) => `${encoded({ alg: 'HS256' })}.${encoded(claims)}.${noise(43)}`;
const edge = (word: string) => `-----${word} RSA PRIVATE ${'KEY'}-----`;
const valuesIn = (text: string) => findSecrets(text).map(({ range }) => text.slice(range.start, range.end));

describe('secret', () => {
  it('marks the value, in records too, and never repeats it', async () => {
    const { findings } = await expectFindings('secret', {
      bank: {
        [TECH]: lines(
          '# Tech',
          '',
          `- Database: postgres://desk:«${noise(16)}»@db.internal/desk`,
          '```',
          `API_KEY=«${noise(32)}»`,
          '```',
        ),
        'memory-bank/tasks/deploy.md': `Pushed with «ghp_${noise(36)}».\r\n\r\n«${edge('BEGIN')}\r\n${noise(64)}\r\n${noise(20)}\r\n${edge('END')}»\r\nDone.\r\n`,
      },
    });
    assert.ok(!JSON.stringify(findings).includes(noise(6)));
    assert.ok(
      findings.every(({ severity, fixes }) => severity === 'error' && fixes.length === 1 && !fixes[0].safe),
    );
  });

  it('names the issuer of a token, once', () => {
    const tokens = {
      AWS: `AKIA${noise(80)
        .toUpperCase()
        .replace(/[0189]/g, '')
        .slice(0, 16)}`,
      Anthropic: `sk-ant-api03-${noise(95)}`,
      GitLab: `glpat-${noise(20)}`,
      Google: `AIza${noise(35)}`,
      JWT: webToken({ role: 'service_role' }),
      OpenAI: `sk-proj-${noise(120)}`,
      Slack: `xoxb-${'2093847561'}-${noise(24)}`,
      Stripe: `sk_live_${noise(24)}`,
      Telegram: `${'7093847561'}:AA${noise(33)}`,
    };
    for (const [issuer, token] of Object.entries(tokens))
      assert.deepEqual(findSecrets(`API_KEY=${token}`), [
        { range: { start: 8, end: 8 + token.length }, kind: 'token', issuer },
      ]);
  });

  for (const [before, value, after] of [
    ['- **Password:** `', noise(14), '`'],
    ['- **Password**: ', `Harbour${'!'}2031`, '.'],
    ['パスワード: ', `km${'0917'}4482`, ''],
    ['sshpass -p ', `Kettle${'77'}Boil`, ' ssh db'],
    ['password: ', `Zx9(${noise(9)}`, ''],
    ['Пароль: ', noise(12), ''],
    ['密码：', noise(12), '。'],
    ['"clientSecret": "', noise(40), '",'],
    ['JWT_SECRET=', hex(64), ''],
    ['| API key | ', noise(32), ' |'],
    ['https://api.parcel.io/v1?api_key=', noise(32), '&page=2'],
    ['Server=db;Pwd=', noise(16), ';'],
    ['Authorization: Bearer ', noise(40), ''],
    ['redis://:', noise(20), '@localhost:6379'],
    ['mysql://desk:', `Harbour${'@'}2031`, '@db.parcel.io/desk'],
    ['"key": "', `${edge('BEGIN')}\\n${noise(64)}\\n${edge('END')}`, '\\n"'],
    ['', `${edge('BEGIN')}\n${noise(64)}`, '\n\nThe rest is in the vault.'],
  ])
    it(`finds the value in ${JSON.stringify(`${before}…${after}`)}`, () =>
      assert.deepEqual(valuesIn(before + value + after), [value]));

  const password = noise(14, 'b');
  for (const place of [
    '| Service | User | Password |\n|--|--|--|\n| db | desk | § |\n| cache | desk | see the vault |',
    'Host | **Admin password (staging)**\r\n--- | ---\r\ndb | `§`\r\n',
    '> | Note | Password | Host |\n> |-|-|-|\n> | a \\| b | **§** (rotate it) | db |',
    '| 環境 | パスワード |\n|-|-|\n| 本番 | § |',
    '| Name | Purpose | Value |\n|-|-|-|\n| `DB_PASSWORD` | For the database | § |',
    '|\u00A0User\u00A0|\u00A0Password\u00A0|\n|-|-|\n| desk | § |',
    'パスワード:\u3000§',
    'mysql\u00A0-u\u00A0desk\u00A0-p§',
    'user,password,host\ndesk,§,db',
    'user;password\r\nguest;\r\ndesk;§\r\n',
    '`mysql -u desk -p§ shop`',
    "mysqldump -h db \\\n  -u desk -p'§' shop",
    'curl -s -u desk:§ https://api.parcel.io',
    'curl https://api.parcel.io --user "desk:§"',
    'sshpass -p § ssh desk@db',
    'docker login -u desk -p § registry.parcel.io',
    'echo "§" | docker login -u desk --password-stdin',
    'redis-cli -h cache -a § ping',
    'mongosh --username desk --password § shop',
    'wget --http-password=§ https://parcel.io',
    'sqlcmd -S db -U sa -P "§"',
    'ldapsearch -D cn=desk -w §',
    'smbclient //files/share -U desk%§',
    'sqlplus desk/§',
    'htpasswd -bc .htpasswd desk §',
    'openssl pkcs12 -export -passout pass:§',
    'keytool -list -storepass §',
    "CREATE USER desk IDENTIFIED BY '§';",
    'CREATE USER desk\n  IDENTIFIED BY §;',
    "ALTER ROLE desk WITH PASSWORD '§';",
    'ConvertTo-SecureString "§" -AsPlainText',
    'ENV DB_PASSWORD §',
    '<password>§</password>',
    'The password is §.',
    'The password for the staging database is `§`, as of May.',
    'Password (staging): §',
    'パスワードは§です。',
    '- **Credentials:** desk / §',
  ])
    it(`finds the password in ${JSON.stringify(place)}`, () =>
      assert.deepEqual(valuesIn(place.replace('§', password)), [password]));

  it('finds a key in a column and in an option, and all of a quoted password', () => {
    for (const place of ['| Service | API key |\n|-|-|\n| maps | § |', 'vercel deploy --token §'])
      assert.deepEqual(valuesIn(place.replace('§', noise(32))), [noise(32)]);
    assert.deepEqual(valuesIn(`password: "${noise(9)};a,1"`), [`${noise(9)};a,1`]);
  });

  it('leaves descriptions, variables and other options alone', () => {
    for (const text of [
      '| User | Password |\n|-|-|\n| a | ${DB_PASSWORD} |\n| b | <your-password> |\n| c | in 1Password |\n| d | Argon2id |\n| e | admin123 |',
      `| Build | Password |\n|-|-|\n| ${password} | none |`,
      `| User | Password hash |\n|-|-|\n| a | ${password} |`,
      `| User | Password |\n|-|-|\n| a | none |\n\n| Job | Id |\n|-|-|\n| a | ${password} |`,
      `| Task | Commit |\n|-|-|\n| Reset password | ${hex(8)} |`,
      'mysql -u root -p shop_v2_2024a1',
      'mysql -u root -p"$MYSQL_PWD" -P3306',
      'docker run -p 127.0.0.1:8080:80 mysql',
      `docker login -u desk --password-stdin; mkdir -p ${password}`,
      'curl -u "$USER:$TOKEN" https://api.parcel.io',
      'curl -u user:password https://api.parcel.io',
      'sshpass -p <password> ssh db',
      'psql --password --host db1.eu2.parcel.io',
      `Fixed the password ${hex(8)} broke.`,
      'Moved the password to e2e/a11y2fa.ts',
      'Reset password AUTH-20314',
      'const {\n  password,\n  consent2024,\n} = form;',
      'Each row is identified by `sku_2024`, and the leak was identified by CodeQL2024.',
      'cargo test login -p auth2_core',
      'Test the login flow with pytest -p no:cacheprovider2',
      'The library that checks the password is next-auth@5',
      'The password is hashed with bcrypt, and the secret is base64-encoded.',
    ])
      assert.deepEqual(valuesIn(text), [], text);
  });

  it('finds nearly every generated key', () => {
    const keys = Array.from({ length: 500 }, (_, seed) => noise(32, String(seed)));
    assert.ok(keys.filter((key) => findSecrets(`api_key: ${key}`).length === 1).length >= 490);
  });

  it('leaves stand-ins, defaults and public identifiers alone', () => {
    for (const text of [
      'API_KEY=your_api_key_here_2024',
      'password: ${DB_PASSWORD_2}',
      'password: $DB_PASS2024',
      'apiKey: process.env.S3_V2_API_KEY',
      'password = getPass2Fa(user)',
      'password: <db-pass-2024>',
      'postgres://postgres:postgres@localhost:5432/desk',
      'postgres://desk:desk2024@db:5432/desk',
      'mongodb://user:password@cluster0.parcel.io',
      'https://x-access-token:${TOKEN}@github.com/a/b',
      'https://parcel.io:8443/@team',
      'Login: admin, password: admin123',
      'Password: Parcel123!',
      'Password: P@ssw0rd!',
      'Password: PBKDF2-SHA256',
      'password: VARCHAR(255)',
      `AKIAIOSFODNN7${'EXAMPLE'}`,
      `ghp_${'x'.repeat(36)}`,
      `API_KEY=${noise(20)}...`,
      `password_hash: ${hex(64)}`,
      `password: $2b$10$${noise(53)}`,
      `Fixed in ${hex(40)}; token: ${hex(40)}`,
      `api_key: ${hex(8)}-${hex(4)}-${hex(4)}-${hex(4)}-${hex(12)}`,
      `USDC_TOKEN=0x${hex(40)}`,
      `NEXT_PUBLIC_API_KEY=${noise(32)}`,
      `STRIPE_API_KEY=pk_live_${noise(24)}`,
      `firebaseConfig = { apiKey: "AIza${noise(35)}" }`,
      `API_KEY=${webToken({ role: 'anon' })}`,
      'secret: parcel-desk-prod-tls-v2',
      `${edge('BEGIN')}\n...\n${edge('END')}`,
    ])
      assert.deepEqual(valuesIn(text), [], text);
  });

  it('gets through a megabyte of near misses', () => {
    const named = [
      'password=',
      'secret ',
      'password for ',
      '| password ',
      '| password |\n',
      'curl ',
      'echo ',
    ];
    for (const piece of ['a', '://a:', 'eyJ', 'sk-proj-', 'Bearer ', edge('BEGIN'), ...named])
      assert.deepEqual(findSecrets(piece.repeat(1e6 / piece.length)), [], piece);
  });
});
